#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include <jevbridge/core/task/settings.hpp>

namespace jevbridge::browser {

/// The cookie database of the user's own Chromium, which is only ever read.
class CookieJar {
 public:
  /// All that is known of a cookie without its value.
  struct Entry {
    std::int64_t row = 0;
    std::string name;
    std::string domain;
    std::string path;
    /// In epoch seconds; 0 for a session cookie.
    std::int64_t expires = 0;
    bool secure = false;
    bool httpOnly = false;
    std::string sameSite;
  };

  /// Throws an environment error that starts "profile_missing" or "cookie_database_missing".
  explicit CookieJar(const core::Settings& settings);

  /// The cookies that are neither expired nor partitioned, by domain and name.
  std::vector<Entry> entries() const;
  /// Makes `folder` a user data folder that holds these rows, still encrypted, and no others.
  void copy(const std::vector<Entry>& entries, const std::filesystem::path& folder) const;

 private:
  std::filesystem::path profile_;
  std::filesystem::path database_;
};

}  // namespace jevbridge::browser
