#include "inspector/pages.hpp"

#include <sstream>

#include <jevbridge/core/data/base64.hpp>
#include <jevbridge/core/data/random.hpp>
#include <jevbridge/core/data/text_file.hpp>

#include "common/client.hpp"
#include "common/flags.hpp"
#include "common/installation.hpp"

namespace jevbridge::app {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t maxFileBytes = std::size_t{64} << 20;

std::string asset(const std::string& name) {
  return core::readTextFile(bundledFile("inspector/web/" + name), maxFileBytes,
                            core::ErrorKind::environment);
}

/// The modules as one, which needs no imports. Each comes after those that it uses.
std::string joinedModules(const Words& names) {
  std::string script;
  for (const std::string& name : names) script += '\n' + asset(name + ".mjs");
  for (auto at = script.find("\nimport "); at != std::string::npos; at = script.find("\nimport ")) {
    script.erase(at, script.find(';', at) + 1 - at);
  }
  return script;
}

std::string page(const std::string& name, const std::string& style, const Words& modules,
                 const json::value& data) {
  std::string inertData;
  for (const char c : core::jsonText(data)) {
    inertData += c == '<' ? "\\u003c" : std::string_view(&c, 1);
  }
  return fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; )"
                     R"(script-src 'nonce-{0}'; style-src 'nonce-{0}'; connect-src 'self'; )"
                     R"(form-action 'none'; base-uri 'none'">
<title>jevbridge {1}</title>
<link rel="icon" href="data:,">
<style nonce="{0}">{2}{3}</style>
{4}<script type="application/json" id="data">{5}</script>
<script type="module" nonce="{0}">{6}</script>
</html>
)",
                     core::randomHex(32), name, asset("views.css"), style, asset(name + ".html"),
                     inertData, joinedModules(modules));
}

/// In base64, or empty. A log may be a stranger's, so only the screenshots beside it are read.
std::string screenshotOf(const fs::path& auditLog, const fs::path& recorded) {
  const fs::path run = recorded.parent_path().filename();
  const fs::path path = auditLog.parent_path() / "screenshots" / run / recorded.filename();
  std::error_code missing;
  if (run == ".." || !fs::is_regular_file(fs::symlink_status(path, missing))) return "";
  const std::string image = core::readTextFile(path, maxFileBytes, core::ErrorKind::usage);
  return image.starts_with("\xFF\xD8") ? core::toBase64(image) : "";
}

}  // namespace

std::string inspectorPage() {
  return page("inspector", asset("inspector.css"), {"dom", "story", "views", "stage", "inspector"},
              nullptr);
}

std::string reportPage(const fs::path& auditLog) {
  std::istringstream lines(core::readTextFile(auditLog, maxFileBytes, core::ErrorKind::usage));
  json::array records;
  for (std::string line; std::getline(lines, line);) {
    json::error_code damaged;
    json::value parsed = json::parse(line, damaged, {}, {.max_depth = core::maxJsonDepth});
    json::object* record = parsed.if_object();
    if (!record || !record->contains("sequence") || !record->contains("type")) continue;
    if (record->contains("screenshot")) {
      (*record)["image"] = screenshotOf(auditLog, core::stringAt(*record, "screenshot"));
    }
    records.push_back(std::move(parsed));
  }
  if (records.empty()) {
    throw core::usageError(fmt::format(
        "{} is not an audit log; an outcome's auditLogPath names one", auditLog.string()));
  }
  const json::object check = bareClient().ask("audit.verify", {{"path", auditLog.string()}});
  json::object data;
  data["records"] = std::move(records);
  data["problems"] = core::arrayAt(check, "problems");
  return page("report", "", {"dom", "story", "views", "report"}, data);
}

}  // namespace jevbridge::app
