#include "setup/steps_file.hpp"

#include <iconv.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <filesystem>

#include <jevbridge/core/data/text_file.hpp>
#include <jevbridge/core/steps/secret_texts.hpp>
#include <jevbridge/core/text/values.hpp>
#include <jevbridge/core/web/url.hpp>

#include "setup/task_keys.hpp"
#include "setup/task_reader.hpp"

namespace jevbridge::setup {
namespace {

namespace fs = std::filesystem;
using core::usageError;

constexpr std::size_t maxStepsFileBytes = std::size_t{1} << 20;
constexpr std::size_t maxGoalBytes = 65'536;
constexpr std::size_t deepestUse = 16;
/// These are between the engine and the program that calls it.
constexpr std::string_view callersKeys =
    "goal stepsFile sessionId keepSession askApproval untrustedCaller cookieGrant";

std::string fromUtf16(std::string bytes) {
  std::string text(2 * bytes.size(), '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t left = bytes.size();
  std::size_t room = text.size();
  iconv_t decoder = ::iconv_open("UTF-8", "UTF-16");
  ::iconv(decoder, &from, &left, &to, &room);
  ::iconv_close(decoder);
  if (left > 0) throw usageError("the file is not whole UTF-16 text; save it as UTF-8");
  return text.substr(0, text.size() - room);
}

/// A value less the comment after it and the quotes around it.
std::string plainValue(std::string_view written) {
  const auto tokens = core::tokensOf(written, true);
  const auto comment = std::ranges::find_if(tokens, [](const core::Token& token) {
    return token.separates() && core::trimmed(token.source.substr(0, 2)) == "#";
  });
  const core::Tokens value(tokens.begin(), comment);
  if (value.size() == 1 && value[0].kind == core::Token::Kind::quoted) return value[0].text;
  return std::string(core::sourceOf(value));
}

/// `allowRisky` may be written as `allow-risky` or `Allow risky`, and `values` as its flag is.
const TaskKey* taskKeyNamed(std::string_view name) {
  const auto letters = [](std::string_view text) {
    std::string plain = core::asciiLower(text);
    std::erase_if(plain, [](char c) { return !core::isAsciiLetter(c); });
    return plain;
  };
  const auto key = std::ranges::find_if(taskKeys(), [&](const TaskKey& each) {
    return letters(each.key) == letters(name) ||
           letters(each.flag.substr(0, each.flag.find_first_of(" ["))) == letters(name);
  });
  return key == taskKeys().end() ? nullptr : &*key;
}

/// The "key" of a line that has the shape `key: value`; else empty.
std::string_view keyOnLine(std::string_view line) {
  const std::string_view name = core::trimmed(line.substr(0, line.find(':')));
  const bool plain = std::ranges::all_of(
      name, [](char c) { return core::isAsciiLetter(c) || c == '-' || c == '_' || c == ' '; });
  if (!plain || name.empty() || !core::isAsciiLetter(name[0]) || !core::contains(line, ":") ||
      core::hasWords("steps goal task", core::asciiLower(name))) {
    return {};
  }
  // `go to http://host` has that shape too.
  return !core::contains(name, " ") || taskKeyNamed(name) != nullptr ? name : std::string_view();
}

json::value valueOnLine(const TaskKey& key, std::string_view written, const fs::path& folder) {
  constexpr auto usage = core::ErrorKind::usage;
  const std::string text = plainValue(written);
  if (text.empty()) throw usageError(key.key + " has no value");
  const bool structured = key.shape != Shape::text && key.shape != Shape::path;
  if (structured && (written.starts_with('{') || written.starts_with('['))) {
    json::value value = core::parseWrittenJson(written, key.key, usage);
    if (key.shape == Shape::verifiers && value.is_object()) return json::array(1, value);
    return value;
  }
  if (key.key == "extract") {
    const std::string path = folder / text;
    return core::parseWrittenJson(core::readTextFile(path, maxStepsFileBytes, usage), path, usage);
  }
  if (key.shape == Shape::path) return json::value((folder / text).string());
  if (key.shape == Shape::flag || key.shape == Shape::kinds) {
    if (const auto truth = core::truthOf(text)) return *truth;
  }
  if (key.shape == Shape::number) {
    if (const auto number = core::numberOf<double>(text)) return *number;
  }
  if (key.shape == Shape::list) {
    json::array items;
    for (const auto item : core::piecesOf(text, ',')) items.emplace_back(core::trimmed(item));
    return items;
  }
  if (key.shape != Shape::pairs) return json::value(text);
  const std::string pair = core::contains(written, "=\"") ? std::string(written) : text;
  const auto equals = pair.find('=');
  if (equals == std::string::npos)
    throw usageError(fmt::format("write one to a line, as `{}: NAME=TEXT`", key.key));
  json::object members;
  members[core::trimmed(pair.substr(0, equals))] = plainValue(pair.substr(equals + 1));
  return members;
}

/// Adds the members or items of `more`. False if it has none, or `into` is of another shape.
bool addParts(json::value& into, const json::value& more) {
  if (into.is_object() && more.is_object()) {
    for (const auto& member : more.get_object()) into.get_object()[member.key()] = member.value();
  } else if (into.is_array() && more.is_array()) {
    for (const auto& item : more.get_array()) into.get_array().push_back(item);
  } else {
    return false;
  }
  return true;
}

class StepsReader {
 public:
  explicit StepsReader(const std::string& path) : at{path}, places{at} {}

  /// `task` with the file's goal and keys.
  json::object merged(const json::object& task) {
    const Place file = at;
    add(file.file, 0);
    at = {file.file, urlLine_};
    json::object whole = keys_;
    for (const auto& own : task) {
      json::value& value = whole[own.key()];
      const TaskKey key = taskKeyNamed(own.key()) ? *taskKeyNamed(own.key()) : TaskKey();
      // A caller's silence, however it is spelt, lifts none of the file's limits.
      const bool unsaid = own.value().is_null() || own.value() == "" || own.value() == false ||
                          own.value() == json::array();
      const bool adds = key.shape == Shape::pairs || key.shape == Shape::verifiers ||
                        key.key == "secrets" || key.key == "prohibitedDomains";
      if (value.is_null() || !(unsaid || (adds && addParts(value, own.value()))))
        value = own.value();
    }
    whole["url"] = startPage(whole, core::stringAt(task, "url"));
    whole["goal"] = goal_;
    return whole;
  }

  /// The line being read.
  Place at;
  std::vector<Place> places;

 private:
  std::string startPage(const json::object& whole, const std::string& callers) const {
    const core::Task task = readTask(whole);
    core::Inputs values;
    for (const auto& [name, text] : task.values) values.push_back({.name = name, .text = text});
    const std::string written = core::stringAt(keys_, "url");
    const bool isPath = written.starts_with('/');
    if (written.empty() || (!callers.empty() && !isPath)) return callers;
    for (const auto& name : core::placeholdersIn(written)) {
      if (core::findInput(values, name) == nullptr)
        throw usageError(core::noInputNamed(name, values, "value"));
    }
    const std::string url =
        core::expandedUrl(written, values, [](const core::Input& value) { return value.text; });
    const std::string& base = task.baseUrl.empty() ? callers : task.baseUrl;
    if (!base.empty()) return core::resolveUrl(core::startUrl(base), url);
    const fs::path folder = fs::path(at.file).parent_path();
    std::error_code unreadable;
    if (fs::is_regular_file(folder / url.substr(0, url.find_first_of("?#")), unreadable))
      return core::startUrl((folder / url).string());
    if (isPath) throw usageError(fmt::format("{} needs a site: give baseUrl (--base-url)", url));
    return core::startUrl(url);
  }

  std::string load(const std::string& path) {
    std::error_code unreadable;
    if (fs::exists(path, unreadable) && !fs::is_regular_file(path, unreadable))
      throw usageError(path + " is not a file");
    std::string text = core::readTextFile(path, maxStepsFileBytes, core::ErrorKind::usage);
    at = {path};
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) text = fromUtf16(text);
    boost::replace_all(text, "\r\n", "\n");
    std::ranges::replace(text, '\r', '\n');
    for (const auto line : core::piecesOf(text, '\n')) {
      if (core::isUtf8Text(line)) continue;
      at.line = static_cast<int>(core::lineOf(line, text));
      throw usageError("this is not UTF-8 text; save the file as UTF-8");
    }
    return text;
  }

  void takeKey(std::string_view name, std::string_view written) {
    const TaskKey* key = taskKeyNamed(name);
    if (key == nullptr) {
      std::vector<std::string> known;
      for (const TaskKey& each : taskKeys()) known.push_back(each.key);
      throw usageError(fmt::format("\"{}\" is no task key{}", core::shortened(name, 60),
                                   core::suggestion(name, known)));
    }
    if (core::hasWords(callersKeys, key->key)) throw usageError("a file cannot set " + key->key);
    if (open_.size() > 1) {
      throw usageError(fmt::format("a file that is used has only steps; move {} to {}", key->key,
                                   places[0].file));
    }
    const fs::path folder = fs::path(at.file).parent_path();
    json::value value = valueOnLine(*key, written, folder);
    if (key->key == "files" && value.is_object()) {
      for (auto& file : value.get_object()) {
        if (const auto* path = file.value().if_string())
          file.value() = (folder / std::string(*path)).string();
      }
    }
    readTask(json::object{{key->key, value}});
    if (key->key == "url") urlLine_ = at.line;
    if (!keys_.emplace(key->key, value).second && !addParts(keys_[key->key], value))
      throw usageError(key->key + " is given a second time");
  }

  /// Takes the lines of keys, and leaves blanks in their place.
  void takeKeys(std::string& text) {
    for (const auto line : core::piecesOf(text, '\n')) {
      const auto tokens = core::tokensOf(line, true);
      if (std::ranges::all_of(tokens, &core::Token::separates)) continue;
      const std::string_view written = core::sourceOf(tokens);
      const std::string_view name = keyOnLine(written);
      if (name.empty()) return;
      at.line = static_cast<int>(core::lineOf(line, text));
      takeKey(name, core::trimmed(written.substr(written.find(':') + 1)));
      std::fill_n(text.begin() + (line.data() - text.data()), line.size(), ' ');
    }
  }

  core::ParsedGoal parse(std::string_view text) {
    core::ParsedGoal parsed = core::parseGoal(text, true);
    if (parsed.obstacle.empty()) return parsed;
    at.line = 0;
    if (std::ranges::all_of(core::tokensOf(text, true), &core::Token::separates))
      throw usageError("the file has no steps");
    const std::string_view rest = text.substr(parsed.obstacleOffset);
    at.line = static_cast<int>(core::lineOf(rest, text));
    const std::string_view name = keyOnLine(rest.substr(0, rest.find('\n')));
    if (!name.empty() && taskKeyNamed(name) != nullptr)
      throw usageError(fmt::format("the key {} must come before the first step", name));
    // An open quotation takes in the lines below it, and whatever they type.
    std::string why = parsed.obstacle;
    if (const auto end = why.find('\n'); end != std::string::npos)
      why = why.substr(0, end) + "` is not a step: a quotation mark is not closed";
    for (const auto& secret : core::secretTextsOf(text, parsed))
      boost::replace_all(why, secret, "…");
    throw usageError(why);
  }

  void write(std::string_view line, std::size_t depth) {
    (goal_.append(2 * depth, ' ') += line) += '\n';
    if (goal_.size() > maxGoalBytes)
      throw usageError(fmt::format("the steps come to more than {} KiB", maxGoalBytes >> 10));
  }

  /// Writes a file's steps into the goal, a line for a line, under `depth` conditions.
  // NOLINTNEXTLINE(misc-no-recursion): as deep as `deepestUse`.
  void add(const std::string& path, std::size_t depth) {
    std::error_code unreadable;
    const fs::path identity = fs::weakly_canonical(path, unreadable);
    if (std::ranges::count(open_, identity) > 0) throw usageError(path + " ends up using itself");
    if (open_.size() > deepestUse)
      throw usageError(fmt::format("files use each other more than {} deep", deepestUse));
    open_.push_back(identity);
    std::string text = load(path);
    takeKeys(text);
    const core::ParsedGoal parsed = parse(text);
    const auto& steps = parsed.steps;
    const auto tokens = core::tokensOf(text, true);
    std::vector<std::size_t> conditionEnds;
    for (std::size_t next = 0; next < steps.size();) {
      const auto start =
          std::ranges::lower_bound(tokens, text.data() + parsed.offsets[next], {},
                                   [](const core::Token& token) { return token.source.data(); });
      auto end = std::find_if(start, tokens.end(), [](const core::Token& token) {
        return token.separates() && token.text == "\n";
      });
      while ((end - 1)->separates()) --end;
      const std::string_view line = core::sourceOf({start, end});
      at = {path, static_cast<int>(core::lineOf(line, text))};
      std::erase_if(conditionEnds, [&](std::size_t last) { return last < next; });
      const std::size_t indent = depth + conditionEnds.size();
      const std::size_t first = next;
      for (; next < steps.size() && text.data() + parsed.offsets[next] < line.end(); ++next) {
        if (steps[next].governs > 0) conditionEnds.push_back(next + steps[next].governs);
        if (steps[next].verb != core::Verb::use) places.push_back(at);
      }
      const auto own = std::span(steps).subspan(first, next - first);
      if (std::ranges::count(own, core::Verb::use, &core::Step::verb) == 0) {
        write(line, indent);
        continue;
      }
      std::size_t inner = indent;
      for (const core::Step& step : own.first(own.size() - 1)) {
        if (step.number + step.governs != own.back().number)
          throw usageError("`use` needs a line of its own");
        write(step.source + ":", inner++);
      }
      add((fs::path(path).parent_path() / own.back().text).lexically_normal(), inner);
    }
    open_.pop_back();
  }

  std::string goal_;
  json::object keys_;
  int urlLine_ = 0;
  /// The files that are being read, outermost first.
  std::vector<fs::path> open_;
};

}  // namespace

StepsSource readStepsFile(json::object& task) {
  StepsReader reader(core::stringAt(task, "stepsFile"));
  try {
    task = reader.merged(task);
  } catch (const core::Error& fault) {
    return {{reader.at}, fault.what()};
  }
  return {std::move(reader.places)};
}

}  // namespace jevbridge::setup
