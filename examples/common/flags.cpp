#include "common/flags.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "common/terminal.hpp"

namespace jevbridge::app {
namespace {

constexpr std::size_t helpColumn = 32;

bool isPositional(const Flag& flag) {
  return !flag.usage.starts_with('-');
}

bool needsValue(const Flag& flag) {
  return contains(flag.usage, " ");
}

bool mayHaveValue(const Flag& flag) {
  return contains(flag.usage, "[=");
}

void showHelp(const Syntax& syntax) {
  Terminal& out = Terminal::out();
  out.row({}, 0, {{syntax.summary}});
  out.line();
  out.line({{"Usage", Style::bold}});
  for (const auto& usage : syntax.usages) out.line({{"  " + syntax.command + " " + usage}});
  Words groups;
  for (const Flag& flag : syntax.flags) {
    if (std::ranges::count(groups, flag.group) == 0) groups.push_back(flag.group);
  }
  for (const std::string& group : groups) {
    out.line();
    out.line({{group, Style::bold}});
    for (const Flag& flag : syntax.flags) {
      if (flag.group != group) continue;
      out.row({{"  " + flag.name(), Style::accent}, {flag.usage.substr(flag.name().size()) + " "}},
              helpColumn, {{flag.help}, {flag.repeatable ? " (repeatable)" : "", Style::dim}});
    }
  }
  if (syntax.examples.empty()) return;
  out.line();
  out.line({{"Examples", Style::bold}});
  for (const auto& example : syntax.examples) out.line({{"  " + example}});
}

Words flagNames(const Syntax& syntax) {
  Words names;
  for (const Flag& flag : syntax.flags) {
    if (!isPositional(flag)) names.push_back(flag.name());
  }
  return names;
}

/// The stray word may be a key or a password, so it is shown only when it is a flag's name.
[[noreturn]] void refuseStray(const Syntax& syntax, const Words& words, const std::string& stray) {
  if (stray.size() > 1 && stray.starts_with('-')) {
    const std::string name = stray.substr(0, stray.find('='));
    Words bareNames = flagNames(syntax);
    for (std::string& each : bareNames) each.erase(0, 2);
    std::string hint = suggestion(name.substr(name.starts_with("--") ? 2 : 1), bareNames);
    hint = hint.ends_with("?)") ? hint.insert(hint.find('"') + 1, "--") : "";
    if (name.ends_with("key") || contains(name, "secret")) {
      hint = "; keys and secrets come from the environment (see `jevbridge help settings`)";
    }
    throw usageError(fmt::format("unknown flag {}{}", shortened(name, 60), hint));
  }
  const auto position = std::ranges::find(words, stray);
  for (const Flag& flag : syntax.flags) {
    if (position != words.begin() && mayHaveValue(flag) && *std::prev(position) == flag.name()) {
      throw usageError(fmt::format("write {}={}", flag.name(), shortened(stray, 60)));
    }
  }
  throw usageError(
      fmt::format("argument {} belongs to no flag; put quotes around a value that has spaces",
                  position - words.begin() + 1));
}

Words valuesOf(const Flag& flag, Words values, const Words& names) {
  const std::string name = flag.name();
  if (values.size() > 1 && !flag.repeatable) throw usageError(name + " was given more than once");
  for (const std::string& value : values) {
    if (wellFormed(value) != value) throw usageError(name + " is not UTF-8 text");
    if (value.empty() || std::ranges::count(names, value) > 0) {
      throw usageError(fmt::format("{} needs a value: {}", name, flag.usage));
    }
    if (!isPositional(flag) && !needsValue(flag) && !mayHaveValue(flag) && value != "true") {
      throw usageError(name + " takes no value");
    }
  }
  return values;
}

}  // namespace

std::string Arguments::text(std::string_view name) const {
  return has(name) ? all(name).front() : "";
}

Words Arguments::all(std::string_view name) const {
  const auto found = given.find(name);
  return found == given.end() ? Words() : found->second;
}

std::optional<double> Arguments::number(std::string_view name) const {
  if (!has(name)) return std::nullopt;
  const std::string digits = text(name);
  char* end = nullptr;
  const double number = std::strtod(digits.c_str(), &end);
  const bool plain = digits.find_first_not_of("0123456789.eE+-") == std::string::npos;
  if (plain && *end == '\0' && std::isfinite(number)) return number;
  throw usageError(fmt::format("{} must be a number, not \"{}\"", name, shortened(digits, 40)));
}

Arguments parse(const Syntax& syntax, const Words& words) {
  const Words names = flagNames(syntax);
  // CLI11 reads "--allow-risky=" as the bare flag, so an empty shell variable would allow all.
  for (const std::string& name : names) {
    if (std::ranges::count(words, name + "=") > 0) throw usageError(name + "= needs a value");
  }
  CLI::App parser;
  parser.allow_extras();
  for (const Flag& flag : syntax.flags) {
    const bool isSwitch = !isPositional(flag) && !needsValue(flag);
    CLI::Option* option = isSwitch ? parser.add_flag(flag.name()) : parser.add_option(flag.name());
    option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    if (isPositional(flag) && flag.repeatable) option->expected(1, -1)->allow_extra_args();
  }
  try {
    parser.parse(Words(words.rbegin(), words.rend()));
  } catch (const CLI::CallForHelp&) {
    showHelp(syntax);
    throw HelpShown();
  } catch (const CLI::ArgumentMismatch&) {
    throw usageError(words.back() + " needs a value");
  } catch (const CLI::ParseError& error) {
    throw usageError(error.what());
  }
  Arguments arguments;
  for (const Flag& flag : syntax.flags) {
    const Words values = valuesOf(flag, parser.get_option(flag.name())->results(), names);
    if (!values.empty()) arguments.given.emplace(flag.name(), values);
  }
  for (const std::string& stray : parser.remaining()) {
    if (stray != "--") refuseStray(syntax, words, stray);
  }
  return arguments;
}

}  // namespace jevbridge::app
