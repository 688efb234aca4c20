#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "mcp/sessions/session.hpp"

namespace jevbridge::mcp {

using Texts = std::vector<std::string>;

/// Each as "https://example.com", sorted; a usage error for anything but an exact origin.
Texts exactOrigins(const Texts& given);

/// As whom the `browser` tool browses. Only a person's act widens it, and it lasts no longer than
/// the server or the conversation. Every change closes the tabs.
class Access {
 public:
  Access() = default;
  Access(const Access&) = delete;
  Access& operator=(const Access&) = delete;
  ~Access() { discardLogin(); }

  const std::string& profile() const { return profile_; }
  bool loginPending() const { return login_.has_value(); }
  /// The keys with which a browser opens.
  json::object setup() const;
  std::string summary() const;

  /// Whether the imported cookies include these; no `names` means all.
  bool covers(const Texts& origins, const Texts& names) const;
  /// Gives how many cookies that was.
  Async<double> importCookies(Errand& errand, Texts origins, Texts names);
  /// Makes the profile if it is new.
  Async<> selectProfile(Errand& errand, std::string name);
  Async<> changeDisplay(Errand& errand, std::string display);
  /// Opens a window for a person, on the selected profile or else on a temporary one.
  Async<> beginLogin(Errand& errand, std::string url);
  /// A temporary profile is then good for `origins` alone.
  Async<> finishLogin(Errand& errand, Texts origins);
  Async<> revoke(Errand& errand);

  static bool isTemporary(std::string_view profile);

 private:
  Async<> endLogin(Errand& errand);
  void discardLogin();

  std::string profile_;
  std::string grantId_;
  Texts origins_;
  Texts names_;
  std::optional<raw::Run> login_;
  /// The temporary profile, once a login has used it.
  std::filesystem::path loginFolder_;
};

}  // namespace jevbridge::mcp
