#pragma once

#include <string>
#include <vector>

#include <jevbridge/core/task/settings.hpp>

#include "net/guard/gatekeeper.hpp"

namespace jevbridge::run {

/// Something that an untrusted caller asks for beyond what the operator allowed.
struct Overreach {
  /// Completes "May the caller ...?".
  std::string what;
  /// The operator's setting that would allow it.
  std::string setting;
};

/// `start` is where the task's start URL leads.
std::vector<Overreach> overreachOf(const core::Task& task, const core::Settings& settings,
                                   const net::Route& start);

}  // namespace jevbridge::run
