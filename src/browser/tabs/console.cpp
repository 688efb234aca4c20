#include "browser/tabs/console.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace jevbridge::browser {

using core::arrayAt;
using core::objectAt;
using core::stringAt;

namespace {

constexpr std::size_t longestLogged = 8000;
constexpr std::size_t mostLoggedParts = 20;
constexpr std::size_t mostStackFrames = 10;
constexpr std::string_view frameMark = "\n    at ";

/// An object as JSON, bounded, and with what JSON would lose or choke on.
constexpr std::string_view contentOfObject = R"js(function () {
  const seen = new Set();
  let left = 300;
  return JSON.stringify(this, (key, value) => {
    if (--left < 0) return left === -1 ? "…" : undefined;
    if (typeof value === "bigint") return `${value}`;
    if (typeof value === "string") return value.length > 4000 ? `${value.slice(0, 4000)}…` : value;
    if (typeof value !== "object" || value === null) return value;
    if (seen.has(value)) return "(repeated)";
    seen.add(value);
    if (value instanceof Error) return { error: `${value}`, ...value };
    if (value instanceof Response) return { status: value.status, url: value.url };
    if (value instanceof EventTarget || ArrayBuffer.isView(value)) return value.constructor.name;
    if (!(Symbol.iterator in value && ("length" in value || "size" in value))) return value;
    const items = [...value];
    return items.length > 50 ? [...items.slice(0, 50), "…"] : items;
  });
})js";

/// A `Runtime.ObjectPreview` as JSON. Clears `whole` if it leaves something out.
std::string previewText(const json::object& preview, bool& whole) {
  const bool array = stringAt(preview, "subtype") == "array";
  whole = !core::flagAt(preview, "overflow") && !preview.contains("entries");
  std::string text;
  for (const json::value& each : arrayAt(preview, "properties")) {
    const json::object& property = each.as_object();
    const std::string type = stringAt(property, "type");
    std::string value = stringAt(property, "value");
    // Chromium takes the middle out of a long text, and what is left of a secret is not redacted.
    const bool cut = type == "string" && core::contains(value, "…");
    whole &= !cut && type != "accessor" && (type != "object" || value == "null");
    if (type == "string") value = core::jsonText(json::value(cut ? "…" : value));
    if (!text.empty()) text += ',';
    if (!array) text += core::jsonText(json::value(stringAt(property, "name"))) + ':';
    text += value.empty() ? type : value;
  }
  return array ? '[' + text + ']' : '{' + text + '}';
}

/// One frame a line. Those of no file are our own hooks and the browser's.
std::string stackOf(std::string_view thrown, const json::object& trace) {
  std::vector<std::string> frames;
  thrown.remove_prefix(std::min(thrown.find(frameMark), thrown.size()));
  for (const auto line : core::piecesOf(thrown, '\n')) frames.emplace_back(core::trimmed(line));
  const auto hasNoFile = [](const std::string& frame) { return !core::contains(frame, ":/"); };
  std::erase_if(frames, hasNoFile);
  for (const json::value& each : arrayAt(trace, frames.empty() ? "callFrames" : "")) {
    const json::object& frame = each.as_object();
    const std::string name = stringAt(frame, "functionName");
    const std::string place =
        fmt::format("{}:{}:{}", stringAt(frame, "url"), core::numberAt(frame, "lineNumber") + 1,
                    core::numberAt(frame, "columnNumber") + 1);
    frames.push_back(name.empty() ? "at " + place : fmt::format("at {} ({})", name, place));
  }
  std::erase_if(frames, hasNoFile);
  frames.resize(std::min(frames.size(), mostStackFrames));
  return core::shortened(fmt::format("{}", fmt::join(frames, "\n")), longestLogged);
}

}  // namespace

std::string remoteText(const json::object& remote) {
  const auto* value = remote.if_contains("value");
  if (value) return value->is_string() ? std::string(value->get_string()) : core::jsonText(*value);
  return stringAt(remote, remote.contains("description") ? "description" : "type");
}

std::string exceptionText(const json::object& details) {
  std::string text = remoteText(objectAt(details, "exception"));
  if (text.empty()) text = stringAt(details, "text");
  return text.substr(0, text.find(frameMark));
}

ConsoleLine::ConsoleLine(std::string sessionId, const json::object& event, int step)
    : level(stringAt(event, "type")), step(step), sessionId_(std::move(sessionId)) {
  const json::object& details = objectAt(event, "exceptionDetails");
  if (level == "assert") parts_.push_back({"Assertion failed:"});
  if (level == "assert" || !details.empty()) level = "error";
  if (details.contains("exception")) {
    add(objectAt(details, "exception"));
  } else if (!details.empty()) {
    parts_.push_back({stringAt(details, "text")});
  }
  for (const json::value& argument : arrayAt(event, "args")) {
    if (parts_.size() < mostLoggedParts) add(argument.as_object());
  }
  if (level != "error" || !stack.empty()) return;
  stack = stackOf("", objectAt(details.empty() ? event : details, "stackTrace"));
  // A script that does not parse has a place, and no stack.
  if (stack.empty() && details.contains("url"))
    stack = stackOf("", {{"callFrames", json::array(1, details)}});
}

void ConsoleLine::add(const json::object& remote) {
  const std::string subtype = stringAt(remote, "subtype");
  Part part{remoteText(remote)};
  if (subtype == "error") {
    if (stack.empty()) stack = stackOf(part.text, {});
    part.text.resize(std::min(part.text.find(frameMark), part.text.size()));
  } else if (stringAt(remote, "type") == "object" &&
             (subtype.empty() || core::hasWords("array map set proxy", subtype))) {
    bool whole = false;
    if (remote.contains("preview")) part.text = previewText(objectAt(remote, "preview"), whole);
    if (!whole || subtype == "proxy") part.objectId = stringAt(remote, "objectId");
  }
  part.text = core::shortened(part.text, longestLogged);
  parts_.push_back(std::move(part));
}

bool ConsoleLine::abridged() const {
  return std::ranges::any_of(parts_, [](const Part& part) { return !part.objectId.empty(); });
}

std::vector<Reply> ConsoleLine::unfold(Cdp& cdp) {
  std::vector<Reply> replies;
  for (Part& part : parts_) {
    if (!part.objectId.empty() && !part.content) {
      part.content = cdp.send(sessionId_, "Runtime.callFunctionOn",
                              {{"objectId", part.objectId},
                               {"functionDeclaration", contentOfObject},
                               {"returnByValue", true},
                               {"silent", true}});
    }
    if (part.content) replies.push_back(*part.content);
  }
  return replies;
}

std::string ConsoleLine::text() const {
  for (Part& part : parts_) {
    if (!part.content || !part.content->ready()) continue;
    try {
      const std::string content = stringAt(objectAt(part.content->take(), "result"), "value");
      if (content.size() > 2) part.text = core::shortened(content, longestLogged);
    } catch (const core::Error&) {  // NOLINT(bugprone-empty-catch): its document has gone.
    }
    part = {std::move(part.text)};
  }
  if (parts_.empty()) return "";
  std::string line = parts_.front().text;
  auto next = parts_.begin() + 1;
  for (auto at = line.find('%'); at < line.size() - 1 && next != parts_.end();) {
    const char kind = line[at + 1];
    std::size_t length = 1;
    if (core::contains("sdifoOc", std::string_view(&kind, 1))) {
      length = kind == 'c' ? 0 : next->text.size();
      line.replace(at, 2, (next++)->text, 0, length);
    }
    at = line.find('%', at + length);
  }
  for (; next != parts_.end(); ++next) line += (line.empty() ? "" : " ") + next->text;
  return core::shortened(line, longestLogged);
}

}  // namespace jevbridge::browser
