#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace jevbridge::app {

using Words = std::vector<std::string>;

struct Flag {
  /// "--json", "--url URL", "--allow-risky[=KINDS]", or "FILE" for an argument without a flag.
  std::string usage;
  std::string help;
  std::string group = "Options";
  bool repeatable = false;

  std::string name() const { return usage.substr(0, usage.find_first_of(" [")); }
};

/// What a command accepts, and so what its `--help` says.
struct Syntax {
  /// Such as "jevbridge run".
  std::string command;
  /// Each follows `command` on a line of its own.
  Words usages;
  std::string summary;
  std::vector<Flag> flags;
  Words examples;

  void add(const std::vector<Flag>& more) { flags.insert(flags.end(), more.begin(), more.end()); }
};

/// What was given, by the name of each flag. A flag without a value has "true".
struct Arguments {
  std::map<std::string, Words, std::less<>> given;

  bool has(std::string_view name) const { return given.contains(name); }
  /// Empty if it was not given.
  std::string text(std::string_view name) const;
  Words all(std::string_view name) const;
  std::optional<double> number(std::string_view name) const;
};

/// Thrown by `parse` once it has answered `--help`.
struct HelpShown {};

/// An unknown, repeated or incomplete flag is a usage error.
Arguments parse(const Syntax& syntax, const Words& words);

}  // namespace jevbridge::app
