#include "setup/task_reader.hpp"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include <jevbridge/core/data/codec.hpp>
#include <jevbridge/core/data/text_file.hpp>

#include "setup/emulation_reader.hpp"
#include "setup/sources.hpp"
#include "setup/task_keys.hpp"

namespace jevbridge::setup {
namespace {

namespace fs = std::filesystem;
using core::usageError;

constexpr int smallestViewport = 100;
constexpr int largestViewport = 8192;

bool isAmong(const std::vector<std::string>& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

/// Letters and digits, and after the first also `-` and `_`.
bool isPlainName(std::string_view name) {
  const auto isPlain = [](char c) {
    return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || c == '-' || c == '_';
  };
  return std::ranges::all_of(core::asciiLower(name), isPlain) && name.find_first_of("-_") != 0;
}

/// A number or boolean stands for the text that spells it.
void spellOut(json::key_value_pair& member, const std::string& path) {
  if (!member.value().is_number() && !member.value().is_bool()) return;
  const auto text = core::textOfScalar(member.value());
  if (!text) {
    throw usageError(
        fmt::format("{}.{} is a number that cannot be kept as written; put it in quotes", path,
                    core::shortened(member.key(), 60)));
  }
  member.value() = *text;
}

std::string absolutePath(const std::string& path, const std::string& what) {
  if (path.empty() || path.find('\0') != std::string::npos) {
    throw usageError(what + " must be a path");
  }
  return fs::absolute(path).string();
}

void requireReadable(const std::string& path, const std::string& what) {
  std::error_code ignored;
  const auto refuse = [&](std::string_view why) {
    throw usageError(fmt::format("{} names {}, which {}", what, path, why));
  };
  if (!fs::exists(path, ignored)) refuse("does not exist");
  if (!fs::is_regular_file(path, ignored)) refuse("is not a file");
  if (::access(path.c_str(), R_OK) != 0) refuse("may not be read");
}

json::value riskKindsOf(const json::value& value) {
  json::array kinds;
  if (value.is_bool()) {
    if (value.get_bool()) kinds = {"purchase", "delete", "send", "terms", "account", "write"};
  } else if (value.is_string()) {
    const Given listed{"task.allowRisky", core::asciiLower(value.get_string())};
    for (const std::string& kind : listed.list(", ")) kinds.emplace_back(kind);
  } else {
    return value;
  }
  return kinds;
}

json::value viewportOf(std::string_view text) {
  Given size{"task.viewport", core::asciiLower(text), "the task", Origin::caller};
  const auto sides = size.list("x, ");
  if (sides.size() != 2) throw usageError("task.viewport must be WIDTHxHEIGHT, such as 1280x800");
  const auto pixels = [&](const std::string& side) {
    size.text = side;
    return size.wholeNumber(smallestViewport, largestViewport);
  };
  return {{"width", pixels(sides[0])}, {"height", pixels(sides[1])}};
}

void checkVerifier(json::value& source, const std::string& path) {
  auto* members = source.if_object();
  if (!members || !members->contains("type")) {
    throw usageError(path + R"( must be like {"type": "text_contains", "text": "Saved"})");
  }
  const auto type = core::fromJson<core::VerifierType>(members->at("type"), path + ".type");
  const VerifierKind& kind = *std::ranges::find(verifierKinds(), type, &VerifierKind::type);
  std::vector<std::string> known = kind.required;
  known.insert(known.end(), kind.optional.begin(), kind.optional.end());
  const std::string what = fmt::format("{} ({})", path, core::nameOf(type));
  for (auto& member : *members) {
    if (member.key() != "type" && !isAmong(known, member.key())) {
      throw usageError(fmt::format("{} has an unknown key \"{}\"{}", what,
                                   core::shortened(member.key(), 60),
                                   core::suggestion(member.key(), known)));
    }
    if (member.key() == "value" || member.key() == "text") spellOut(member, path);
  }
  // A blank text is on every page, so such a check would verify anything.
  const auto isBlank = [&](const std::string& name) {
    return core::folded(core::stringAt(*members, name)).empty();
  };
  for (const std::string& name : kind.required) {
    const auto* given = members->if_contains(name);
    if (!given || !given->is_string() || (name != "value" && isBlank(name))) {
      throw usageError(fmt::format("{} needs \"{}\", with some text", what, name));
    }
  }
  if (isAmong(kind.optional, "role") && isBlank("role") && isBlank("name")) {
    throw usageError(what + R"( needs "role" or "name")");
  }
  if (core::numberAt(*members, "min", 1) < 1) throw usageError(path + ".min must be at least 1");
}

void checkSize(const TaskKey& key, const json::value& value, const std::string& path) {
  if (!key.most) return;
  const auto limit = [&](std::size_t size, std::string_view unit) {
    if (static_cast<double>(size) <= *key.most) return;
    throw usageError(fmt::format("{} has {} {}; the limit is {}", path, size, unit, *key.most));
  };
  if (key.shape == Shape::number) {
    if (!value.is_number()) return;
    const auto number = value.to_number<double>();
    if (number >= key.least && number <= *key.most) return;
    throw usageError(
        fmt::format("{} must be from {} to {}, not {}", path, key.least, *key.most, number));
  }
  if (value.is_string()) limit(value.get_string().size(), "bytes");
  if (value.is_array()) limit(value.get_array().size(), "items");
  if (value.is_object()) limit(value.get_object().size(), "items");
}

/// Rewrites the other accepted spellings of a value as the one that `core::Task` has.
void normalise(const TaskKey& key, json::value& value, const std::string& path) {
  const std::string text = value.is_string() ? std::string(value.get_string()) : "";
  if (key.shape == Shape::path && !text.empty()) {
    value = absolutePath(text, path);
  } else if (key.shape == Shape::kinds) {
    value = riskKindsOf(value);
  } else if (key.shape == Shape::list && value.is_string()) {
    value = json::array{text};
  } else if (key.shape == Shape::pairs && value.is_object()) {
    for (auto& member : value.get_object()) spellOut(member, path);
  } else if (key.shape == Shape::verifiers && value.is_array()) {
    int index = 0;
    for (auto& each : value.get_array()) checkVerifier(each, fmt::format("{}[{}]", path, index++));
  } else if (key.key == "mode" && value.is_string()) {
    value = core::asciiLower(text) == "pi" ? "agent" : core::asciiLower(text);
  } else if (key.key == "viewport" && value.is_string()) {
    value = viewportOf(text);
  }
}

void checkInputs(core::Task& task) {
  std::set<std::string> names;
  const auto claim = [&](const std::string& name) {
    if (core::trimmed(name).empty()) throw usageError("a value, secret or file has no name");
    if (names.insert(name).second) return;
    throw usageError(fmt::format("\"{}\" is the name of more than one value, secret or file",
                                 core::shortened(name, 60)));
  };
  for (const auto& value : task.values) claim(value.first);
  for (const auto& [name, secret] : task.secrets) {
    claim(name);
    if (secret.value.empty()) throw usageError(fmt::format("task.secrets.{} has no value", name));
  }
  for (auto& [name, path] : task.files) {
    claim(name);
    path = absolutePath(path, "task.files." + name);
    requireReadable(path, "task.files." + name);
  }
}

void checkBrowserKeys(const core::Task& task) {
  if (!task.storageState.empty()) requireReadable(task.storageState, "task.storageState");
  if (!task.caCert.empty()) requireReadable(task.caCert, "task.caCert");
  if (!isPlainName(task.profile)) {
    throw usageError("task.profile must be a name of letters, digits, - and _");
  }
  if (!isPlainName(task.locale)) throw usageError("task.locale must be a tag such as de-CH");
  const auto [least, most] = std::minmax(task.viewport.width, task.viewport.height);
  if (least < smallestViewport || most > largestViewport) {
    throw usageError(fmt::format("task.viewport must be from {} to {} pixels a side",
                                 smallestViewport, largestViewport));
  }
}

}  // namespace

core::Task readTask(const json::value& source) {
  if (!source.is_object()) throw usageError("a task must be a JSON object");
  if (core::jsonText(source).size() > maxTaskBytes) {
    throw usageError(fmt::format("the task is larger than {} MiB", maxTaskBytes >> 20));
  }
  json::value normal = source;
  normaliseEmulation(normal.get_object());
  for (const TaskKey& key : taskKeys()) {
    json::value* value = normal.get_object().if_contains(key.key);
    if (!value) continue;
    const std::string path = "task." + key.key;
    checkSize(key, *value, path);
    normalise(key, *value, path);
  }
  auto task = core::fromJson<core::Task>(normal, "task");
  if (task.extract && !task.extract->is_object()) {
    throw usageError("task.extract must be a JSON Schema, as an object");
  }
  checkInputs(task);
  checkBrowserKeys(task);
  checkEmulation(task);
  std::ranges::replace(task.locale, '_', '-');
  return task;
}

}  // namespace jevbridge::setup
