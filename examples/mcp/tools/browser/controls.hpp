#pragma once

#include <optional>
#include <string>

#include "mcp/tools/browser/access.hpp"

#include "mcp/basics.hpp"

namespace jevbridge::mcp {

inline constexpr std::string_view controlsUri = "browser://app";
inline constexpr std::string_view controlsType = "application/vnd.mcp-native-ui+json";

/// The private `native-ui` screen. The host shows it to a person, and no model can reach it.
class Controls {
 public:
  explicit Controls(Access& access) : access_(access) {}

  json::object view(Errand& errand);
  /// Takes only a control of the current revision, and gives `view` and perhaps `preview`.
  Async<json::object> act(Errand& errand, json::object params);
  /// Ends the current revision.
  void rotate() { revision_ = randomHex(24); }
  void reset();

 private:
  json::array mainControls(Errand& errand);
  json::array loginControls() const;
  json::array siteControls() const;
  Async<std::string> perform(Errand& errand, std::string id, std::string value);
  void edit(const std::string& id, const std::string& value);
  Async<> listSites(Errand& errand);

  Access& access_;
  std::string revision_ = randomHex(24);
  Texts origins_;
  /// Set while the list of sites is shown.
  std::optional<Texts> sites_;
  std::size_t sitesPage_ = 0;
  std::size_t profilesPage_ = 0;
};

}  // namespace jevbridge::mcp
