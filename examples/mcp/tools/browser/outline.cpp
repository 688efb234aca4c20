#include "mcp/tools/browser/outline.hpp"

#include <sstream>

#include "mcp/tools/views.hpp"

namespace jevbridge::mcp {
namespace {

constexpr std::size_t usualLines = 200;
constexpr std::size_t longestText = 1000;
constexpr std::size_t mostBytes = 48'000;
/// How many lines of text may lie between two controls whose names stand in it.
constexpr std::size_t lookAhead = 200;

std::string yamlText(std::string_view text) {
  return jsonText(json::value(text));
}

}  // namespace

void Outline::addControl(const json::object& control, double depth) {
  const std::string role = stringAt(control, "role");
  std::string line = fmt::format("- {} {}", role == "select" ? "combobox" : role,
                                 yamlText(shortened(stringAt(control, "name"), 200)));
  std::istringstream states(stateWords(control));
  for (std::string state; states >> state;) line += " [" + state + "]";
  line += fmt::format(" [ref={}{}]", id(), stringAt(control, "ref"));
  const std::string value = shortened(stringAt(control, "value"), 200);
  const bool nests = depth > 1 && (control.contains("options") || control.contains("href"));
  lines_.push_back(line + (nests ? ":" : value.empty() ? "" : ": " + yamlText(value)));
  if (!nests) return;
  if (control.contains("href")) {
    lines_.push_back("  - /url: " + yamlText(shortened(stringAt(control, "href"), 300)));
  }
  for (const auto& item : arrayAt(control, "options")) {
    const json::object& option = item.as_object();
    lines_.push_back(fmt::format("  - option {}{}",
                                 yamlText(shortened(stringAt(option, "label"), 200)),
                                 flagAt(option, "selected") ? " [selected]" : ""));
  }
}

void Outline::take(const json::object& page, double depth) {
  ++revision_;
  held_ = true;
  lines_.clear();
  heading_ = picked(page, {"url", "title", "dialog", "failure"});
  heading_["tabs"] = tabLines(arrayAt(page, "tabs"));
  const std::string text = stringAt(page, "text");
  const auto blocks = piecesOf(text, '\n');
  std::size_t next = 0;
  const auto addTextUpTo = [&](std::size_t end) {
    for (; next < end; ++next) {
      for (std::string_view rest = blocks[next]; !rest.empty();) {
        const std::string_view part = utf8Prefix(rest, longestText);
        lines_.push_back("- text: " + yamlText(part));
        rest.remove_prefix(part.size());
      }
    }
  };
  // Text and controls both come in reading order, so a control goes where its name next stands.
  for (const auto& item : arrayAt(page, "controls")) {
    const std::string name = stringAt(item.as_object(), "name");
    const std::size_t end = name.empty() ? 0 : std::min(blocks.size(), next + lookAhead);
    for (std::size_t at = next > 0 && blocks[next - 1] != name ? next - 1 : next; at < end; ++at) {
      if (!contains(blocks[at], name)) continue;
      addTextUpTo(blocks[at] == name ? at : at + 1);
      next = at + 1;
      break;
    }
    addControl(item.as_object(), depth);
  }
  addTextUpTo(blocks.size());
}

std::string Outline::engineRef(std::string_view ref) const {
  const auto split = ref.find_first_not_of("0123456789", 1);
  if (held_ && split != std::string_view::npos && ref.substr(0, split) == id()) {
    return std::string(ref.substr(split));
  }
  throw usageError(fmt::format(
      "The ref \"{}\" is stale or unknown. Take a snapshot and use its refs.", shortened(ref, 40)));
}

json::array Outline::withRevision(json::array changes) const {
  for (json::value& line : changes) {
    if (line.as_string().starts_with('[')) line.as_string().insert(1, id());
  }
  return changes;
}

void Outline::require(std::string_view id) const {
  if (!held_ || id != this->id()) throw usageError("That snapshot is stale. Take a new one.");
}

void Outline::addTo(json::object& facts, std::size_t offset, std::optional<double> limit) const {
  if (offset > std::max<std::size_t>(lines_.size(), 1)) {
    throw usageError(fmt::format("The snapshot has only {} lines.", lines_.size()));
  }
  for (const auto& [key, value] : heading_) facts[key] = value;
  facts["snapshotId"] = id();
  const std::size_t room = limit ? mostBytes : roomBeside(facts);
  const std::size_t end =
      std::min<std::size_t>(lines_.size(), offset - 1 + (limit ? std::lround(*limit) : usualLines));
  std::string page;
  std::size_t at = offset - 1;
  for (std::size_t bytes = 0; at < end; ++at) {
    bytes += yamlText(lines_[at]).size();
    if (bytes > room && !page.empty()) break;
    (page += lines_[at]) += '\n';
  }
  facts["page"] = page;
  if (at == lines_.size()) return;
  facts["nextOffset"] = at + 1;
  facts.emplace("next",
                fmt::format("For more, call snapshot with snapshotId={} offset={}.", id(), at + 1));
}

}  // namespace jevbridge::mcp
