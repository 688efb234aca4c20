#pragma once

// What the pages requested and logged, as it may leave a run: bounded, and without credentials.

#include <string>
#include <vector>

#include "run/run.hpp"

namespace jevbridge::run {

/// Those that no earlier call in the session has reported. They are journalled, and noticed.
Async<std::vector<core::Problem>> takeProblems(Run& run);
/// The text of the first of them that is of this kind; else empty.
std::string firstProblem(const Run& run, std::string_view kind);

struct ConsoleQuery {
  std::string search;
  std::size_t limit = 50;
};
BOOST_DESCRIBE_STRUCT(ConsoleQuery, (), (search, limit))

struct RequestsQuery : ConsoleQuery {
  bool failed = false;
};
BOOST_DESCRIBE_STRUCT(RequestsQuery, (ConsoleQuery), (failed))

struct BodyQuery {
  std::string requestId;
  std::size_t offset = 0;
  std::size_t limit = 8000;
};
BOOST_DESCRIBE_STRUCT(BodyQuery, (), (requestId, offset, limit))

Async<json::value> listConsole(Run& run, ConsoleQuery query);
Async<json::value> listRequests(Run& run, RequestsQuery query);
Async<json::value> showRequest(Run& run, BodyQuery query);

}  // namespace jevbridge::run
