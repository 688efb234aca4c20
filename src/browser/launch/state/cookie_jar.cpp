#include "browser/launch/state/cookie_jar.hpp"

#include <sqlite3.h>

#include <jevbridge/core/web/url.hpp>

#include "async/scope.hpp"
#include "browser/launch/executable.hpp"
#include "browser/launch/files.hpp"
#include "os/browsers.hpp"

namespace jevbridge::browser {

namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t largestDatabase = std::uintmax_t{128} << 20;
/// Chromium counts microseconds from 1601.
constexpr std::int64_t secondsBeforeEpoch = 11'644'473'600;

using Row = std::vector<std::string>;

/// A database at `path`, with the user's attached to it as "source".
class Database {
 public:
  Database(const fs::path& path, const fs::path& source) {
    sqlite3* opened = nullptr;
    const int status =
        sqlite3_open_v2(path.c_str(), &opened,
                        SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI, nullptr);
    handle_.reset(opened);
    check(status == SQLITE_OK);
    // As immutable it is read without locks, which a running browser holds, and without a journal.
    run("ATTACH ? AS source", core::fileUrl(source) + "?mode=ro&immutable=1");
  }

  std::vector<Row> run(const std::string& sql, const std::string& parameter = "") const {
    sqlite3_stmt* prepared = nullptr;
    check(sqlite3_prepare_v2(handle_.get(), sql.c_str(), -1, &prepared, nullptr) == SQLITE_OK);
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner(prepared, sqlite3_finalize);
    if (!parameter.empty()) sqlite3_bind_text(prepared, 1, parameter.c_str(), -1, nullptr);
    std::vector<Row> rows;
    int status = SQLITE_OK;
    while ((status = sqlite3_step(prepared)) == SQLITE_ROW) {
      Row& row = rows.emplace_back();
      for (int i = 0; i < sqlite3_column_count(prepared); ++i) {
        const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(prepared, i));
        row.emplace_back(text ? text : "");
      }
    }
    check(status == SQLITE_DONE);
    return rows;
  }

 private:
  void check(bool succeeded) const {
    if (succeeded) return;
    throw core::environmentError(fmt::format("Chromium's cookie database cannot be read: {}.",
                                             sqlite3_errmsg(handle_.get())));
  }

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_{nullptr, sqlite3_close};
};

}  // namespace

CookieJar::CookieJar(const core::Settings& settings) {
  // Only the browser that encrypted a cookie has its key.
  profile_ = os::userDataFolders(findBrowser(settings), settings.environment).front();
  std::error_code missing;
  if (!fs::is_directory(profile_ / "Default", missing)) {
    throw core::environmentError(
        fmt::format("profile_missing: there is no Chromium profile in {}.", profile_.string()));
  }
  database_ = profile_ / "Default/Network/Cookies";
  if (!isFile(database_)) database_ = profile_ / "Default/Cookies";
  if (!isFile(database_)) {
    throw core::environmentError(fmt::format(
        "cookie_database_missing: the Chromium profile in {} has no cookies.", profile_.string()));
  }
  if (fs::file_size(database_, missing) > largestDatabase) {
    throw core::environmentError(fmt::format("{} is larger than 128 MiB.", database_.string()));
  }
}

std::vector<CookieJar::Entry> CookieJar::entries() const {
  const auto rows = Database(":memory:", database_)
                        .run(fmt::format(R"(
      SELECT rowid, name, host_key, path, has_expires * (expires_utc / 1000000 - {}) AS expiry,
             is_secure, is_httponly,
             CASE samesite WHEN 0 THEN 'None' WHEN 1 THEN 'Lax' WHEN 2 THEN 'Strict'
                           ELSE 'Unspecified' END
      FROM source.cookies
      WHERE top_frame_site_key = '' AND (NOT has_expires OR expiry > {})
      ORDER BY host_key, name, path)",
                                         secondsBeforeEpoch, epochMilliseconds() / 1000));
  std::vector<Entry> entries;
  entries.reserve(rows.size());
  for (const Row& row : rows) {
    entries.push_back({std::stoll(row[0]), row[1], row[2], row[3], std::stoll(row[4]),
                       row[5] == "1", row[6] == "1", row[7]});
  }
  return entries;
}

void CookieJar::copy(const std::vector<Entry>& entries, const fs::path& folder) const {
  const fs::path target = folder / database_.lexically_relative(profile_);
  makePrivateFolder(target.parent_path());
  const Database copy(target, database_);
  copy.run("PRAGMA synchronous = OFF");
  for (const Row& row : copy.run("SELECT sql FROM source.sqlite_master WHERE sql NOT NULL")) {
    copy.run(row[0]);
  }
  copy.run("INSERT INTO main.meta SELECT * FROM source.meta");
  for (const Entry& entry : entries) {
    copy.run("INSERT INTO main.cookies SELECT * FROM source.cookies WHERE rowid = ?",
             std::to_string(entry.row));
  }

  const fs::path state = profile_ / "Local State";
  if (!isFile(state)) return;
  const json::value parsed =
      core::parseJson(readFile(state, "Chromium's"), state.string(), core::ErrorKind::environment);
  const json::object key{{"os_crypt", core::objectAt(parsed.as_object(), "os_crypt")}};
  replaceFile(folder / "Local State", core::jsonText(key));
}

}  // namespace jevbridge::browser
