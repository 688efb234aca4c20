#pragma once

#include <memory>

#include "run/guard/boundary.hpp"
#include "run/guard/detours.hpp"
#include "run/guard/name_cache.hpp"

namespace jevbridge::run {

/// A connection that the boundary does not allow.
class Refused : public core::Error {
 public:
  explicit Refused(const std::string& why) : Error(core::ErrorKind::runtime, why) {}
};

net::Destination destinationOf(const core::Url& url);

/// Applies a boundary to what names resolve to.
class Router {
 public:
  Router(const core::Task& task, const core::Settings& settings, const std::string& startUrl,
         std::shared_ptr<NameCache> names);

  const Boundary& boundary() const { return boundary_; }

  /// Where the start page is: its host after mappings, and its address space.
  Async<net::Route> locateStart(Scope& scope);
  /// Throws `Refused`, or `core::Error` for a name that does not exist.
  Async<net::Route> route(Scope& scope, net::Destination destination);

 private:
  /// With every address of the target, and the most public of their spaces.
  Async<net::Route> locate(Scope& scope, net::Destination destination);

  Boundary boundary_;
  Detours detours_;
  std::shared_ptr<NameCache> names_;
};

}  // namespace jevbridge::run
