#include "cli/task_flags.hpp"

#include "common/client.hpp"

namespace jevbridge::app {
namespace {

constexpr std::size_t maxFileBytes = std::size_t{8} << 20;

struct KeyFlag {
  std::string key;
  std::string shape;
  Flag flag;
};

std::vector<KeyFlag> keyFlags() {
  std::vector<KeyFlag> found;
  for (const auto& item : arrayAt(reference(), "task")) {
    const json::object& row = item.as_object();
    if (stringAt(row, "flag").empty()) continue;
    const std::string shape = stringAt(row, "shape");
    const bool repeatable = shape == "list" || shape == "pairs" || shape == "verifiers";
    const Flag flag{stringAt(row, "flag"), stringAt(row, "help"), stringAt(row, "group"),
                    repeatable};
    found.push_back({stringAt(row, "key"), shape, flag});
  }
  return found;
}

json::object objectInFile(const std::string& path) {
  const std::string text = readTextFile(path == "-" ? "/dev/stdin" : path, maxFileBytes, "usage");
  const std::string what = path == "-" ? "standard input" : path;
  json::value parsed = parseWrittenJson(text, what, "usage");
  if (!parsed.is_object()) throw usageError(what + " must hold one JSON object");
  return std::move(parsed.get_object());
}

/// The collection at `key`, which the task file may have started.
json::value& collectionAt(json::object& task, const std::string& key, json::value empty) {
  json::value& member = task[key];
  if (member.is_null()) member = empty;
  if (member.is_string() && empty.is_array()) member = json::array(1, member);
  if (member.kind() == empty.kind()) return member;
  throw usageError(
      fmt::format("\"{}\" in the task file must be an {}", key, to_string(empty.kind()).data()));
}

json::array& arrayIn(json::object& task, const std::string& key) {
  return collectionAt(task, key, json::array()).get_array();
}

void addPairs(json::object& task, const KeyFlag& each, const Words& pairs) {
  json::object given;
  for (const std::string& pair : pairs) {
    const auto equals = pair.find('=');
    const std::string name(trimmed(std::string_view(pair).substr(0, equals)));
    if (equals == std::string::npos || name.empty()) {
      throw usageError(fmt::format("{} must be written {}", each.flag.name(), each.flag.usage));
    }
    if (!given.emplace(name, pair.substr(equals + 1)).second) {
      throw usageError(fmt::format("{} {} was given more than once", each.flag.name(), name));
    }
  }
  json::object& all = collectionAt(task, each.key, json::object()).get_object();
  for (const auto& member : given) all[member.key()] = member.value();
}

void apply(json::object& task, const KeyFlag& each, const Arguments& arguments) {
  const std::string name = each.flag.name();
  const std::string text = arguments.text(name);
  if (each.shape == "number") {
    task[each.key] = *arguments.number(name);
  } else if (each.shape == "flag" || (each.shape == "kinds" && text == "true")) {
    task[each.key] = true;
  } else if (each.shape == "object") {
    task[each.key] = objectInFile(text);
  } else if (each.shape == "pairs") {
    addPairs(task, each, arguments.all(name));
  } else if (each.shape == "list") {
    // Adding to a list of what is allowed would widen it.
    if (each.key == "allowedDomains") task.erase(each.key);
    for (const auto& item : arguments.all(name)) arrayIn(task, each.key).emplace_back(item);
  } else if (each.shape == "verifiers") {
    for (const auto& item : arguments.all(name)) {
      arrayIn(task, each.key).push_back(parseJson(item, name));
    }
  } else {
    task[each.key] = text;
  }
}

void addExpectations(json::object& task, const Arguments& arguments, const std::string& flag,
                     std::string_view type) {
  for (const auto& text : arguments.all(flag)) {
    if (trimmed(text).empty()) throw usageError(flag + " needs some text");
    arrayIn(task, "verifiers").push_back({{"type", type}, {"text", text}});
  }
}

}  // namespace

std::vector<Flag> taskFlags() {
  std::vector<Flag> flags;
  for (const KeyFlag& each : keyFlags()) {
    if (each.key == "verifiers") {
      flags.push_back({"--expect-text TEXT", "the final page shows this", each.flag.group, true});
      flags.push_back({"--expect-url TEXT", "the final URL holds this", each.flag.group, true});
    }
    flags.push_back(each.flag);
    if (each.key == "goal") {
      flags.push_back({"--task FILE", "a task as JSON, or - for standard input; flags override it",
                       each.flag.group});
    }
  }
  return flags;
}

json::object taskFrom(const Arguments& arguments) {
  json::object task;
  if (arguments.has("--task")) task = objectInFile(arguments.text("--task"));
  for (const KeyFlag& each : keyFlags()) {
    if (arguments.has(each.flag.name())) apply(task, each, arguments);
  }
  addExpectations(task, arguments, "--expect-text", "text_contains");
  addExpectations(task, arguments, "--expect-url", "url_contains");
  return task;
}

std::string inUsersTerms(std::string complaint, const Arguments& arguments) {
  const std::string path = complaint.substr(0, complaint.find_first_of(" [.", sizeof "task"));
  for (const KeyFlag& each : keyFlags()) {
    if (path != "task." + each.key || !arguments.has(each.flag.name())) continue;
    const std::size_t pathEnd = complaint.find(' ');
    const std::size_t member = complaint.find('.', path.size());
    const std::size_t rest = member < pathEnd ? member + 1 : pathEnd + 1;
    return each.flag.name() + " " + complaint.substr(rest);
  }
  const bool fromFile =
      arguments.has("--task") && complaint.starts_with("task") && arguments.text("--task") != "-";
  return fromFile ? arguments.text("--task") + ": " + complaint : complaint;
}

}  // namespace jevbridge::app
