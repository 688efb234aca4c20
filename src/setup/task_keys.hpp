#pragma once

#include <boost/describe/class.hpp>
#include <boost/describe/enum.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <jevbridge/core/task/task.hpp>

namespace jevbridge::setup {

inline constexpr int mostSteps = 100'000;
inline constexpr std::int64_t longestMs = 86'400'000;
inline constexpr int mostUsd = 10'000;
inline constexpr std::size_t maxTaskBytes = std::size_t{8} << 20;

/// The shape of a key's value, which also says how its flag is written.
BOOST_DEFINE_FIXED_ENUM_CLASS(Shape, std::uint8_t, text, path, number, flag, list, pairs, object,
                              kinds, verifiers)

struct TaskKey {
  std::string key;
  Shape shape = Shape::text;
  /// As `--help` shows it, with its argument; empty for a key that has none.
  std::string flag;
  std::string help;
  /// The most that a number may be, or the most bytes of a text, or items of a collection.
  std::optional<double> most;
  double least = 0;
  std::string group;
};
BOOST_DESCRIBE_STRUCT(TaskKey, (), (key, shape, flag, help, most, least, group))

struct VerifierKind {
  core::VerifierType type = core::VerifierType::text_contains;
  std::vector<std::string> required;
  std::vector<std::string> optional;
  std::string passes;
};
BOOST_DESCRIBE_STRUCT(VerifierKind, (), (type, required, optional, passes))

const std::vector<TaskKey>& taskKeys();
const std::vector<VerifierKind>& verifierKinds();

}  // namespace jevbridge::setup
