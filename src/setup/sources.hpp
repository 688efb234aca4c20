#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/data/error.hpp>
#include <jevbridge/core/task/task.hpp>

namespace jevbridge::setup {

/// Where a value came from, strongest first.
enum class Origin : std::uint8_t { caller, environment, dotenv, config };

/// A setting's text as someone gave it. Each reader refuses text that is not of its kind.
struct Given {
  /// The variable as it was spelt.
  std::string name;
  std::string text;
  /// Completes "NAME in …".
  std::string source;
  Origin origin = Origin::environment;

  /// A `.env` file may be a stranger's.
  bool trusted() const { return origin != Origin::dotenv; }
  /// "NAME in SOURCE", then `complaint`.
  std::string about(std::string_view complaint) const;
  [[noreturn]] void refuse(std::string_view complaint) const;

  bool flag() const;
  double number(double least, double most) const;
  std::int64_t wholeNumber(std::int64_t least, std::int64_t most) const;
  std::string oneOf(const std::vector<std::string>& choices) const;
  /// A JSON array, or items between any of `separators`.
  std::vector<std::string> list(std::string_view separators = ",; \t\r\n") const;
  /// A JSON object, or a list of NAME=TEXT.
  core::Strings pairs() const;
  /// Text that can stand in an HTTP header.
  std::string credential() const;
};

/// One source's settings, by their names in the table.
using Layer = std::map<std::string, Given, std::less<>>;

/// All the sources, strongest first.
struct Sources {
  enum class Among : std::uint8_t { all, trusted, untrusted };

  std::vector<Layer> layers;

  /// The strongest value of a setting, or null.
  const Given* find(std::string_view name, Among among = Among::all) const;
  /// Each setting's strongest value.
  Layer strongest() const;
};

}  // namespace jevbridge::setup
