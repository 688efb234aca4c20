#pragma once

#include <boost/describe/enum.hpp>
#include <cstdint>
#include <stdexcept>
#include <string>

namespace jevbridge::core {

BOOST_DEFINE_FIXED_ENUM_CLASS(Status, std::uint8_t, completed, unverified, needs_values, ambiguous,
                              blocked, stalled, step_limit, timeout, cost_limit, cancelled,
                              stopped_by_approval, error)

/// Whose problem a failure is: the caller's input, the machine's set-up, or the run itself.
BOOST_DEFINE_FIXED_ENUM_CLASS(ErrorKind, std::uint8_t, usage, environment, runtime)

/// A failure, worded for the user: it names the cause and, where there is one, the fix.
class Error : public std::runtime_error {
 public:
  Error(ErrorKind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  ErrorKind kind() const noexcept { return kind_; }

 private:
  ErrorKind kind_;
};

inline Error usageError(const std::string& message) {
  return {ErrorKind::usage, message};
}
inline Error environmentError(const std::string& message) {
  return {ErrorKind::environment, message};
}
inline Error runtimeError(const std::string& message) {
  return {ErrorKind::runtime, message};
}

/// Ends a run from any depth: a spent budget, a cancellation, a declined approval.
/// It is not an `Error`, so code that recovers from failures lets it pass.
class Stop : public std::runtime_error {
 public:
  Stop(Status status, const std::string& reason) : std::runtime_error(reason), status_(status) {}
  Status status() const noexcept { return status_; }

 private:
  Status status_;
};

}  // namespace jevbridge::core
