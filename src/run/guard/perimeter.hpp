#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <jevbridge/core/task/settings.hpp>

#include "async/scope.hpp"
#include "browser/context.hpp"
#include "browser/window.hpp"
#include "net/guard/gatekeeper.hpp"

namespace jevbridge::run {

/// A session's boundary: what its pages may reach, enforced before a request leaves.
class Perimeter {
 public:
  struct Refusal {
    /// Names the host and the setting.
    std::string text;
    /// A tab was kept from a page, rather than a page from one of its parts.
    bool document = false;
  };

  /// Asks a person whether an untrusted caller may do `what`, such as "open localhost".
  using Consent = std::function<Async<bool>(std::string what)>;

  static std::shared_ptr<Perimeter> create(IoExecutor executor);
  virtual ~Perimeter() = default;

  /// Draws the boundary anew around `startUrl`, or throws `core::Stop` (blocked) and keeps the old
  /// one. Without `consent`, what would need it is refused.
  virtual Async<> set(Scope& scope, const core::Task& task, const core::Settings& settings,
                      std::string startUrl, Consent consent = nullptr) = 0;
  /// What the proxy of the session's context is to ask.
  virtual std::shared_ptr<net::Gatekeeper> gatekeeper() = 0;
  /// Call once, before the first navigation.
  virtual Async<> watch(Scope& scope, std::shared_ptr<browser::Context> context,
                        std::weak_ptr<browser::Window> window) = 0;

  /// Why a tab may not show this URL, nor a frame at it have its controls offered.
  virtual std::optional<std::string> refusal(const std::string& url) const = 0;
  /// Whether the URL is on the start site or allowed by name.
  virtual bool isHome(const std::string& url) const = 0;
  /// `text` with the true cause in place of the one error that Chromium reports for any connection
  /// that its proxy did not make. `url` is what failed to load; it may be left to `text` to name.
  virtual std::string explained(std::string text, const std::string& url = "") const = 0;
  virtual std::vector<Refusal> takeRefusals() = 0;
  virtual void close() = 0;
};

}  // namespace jevbridge::run
