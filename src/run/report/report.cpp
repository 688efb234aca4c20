#include "run/report/report.hpp"

#include <boost/algorithm/string/replace.hpp>

#include <jevbridge/core/data/audit_log.hpp>
#include <jevbridge/core/data/base64.hpp>
#include <jevbridge/core/data/text_file.hpp>

#include "run/journal.hpp"
#include "run/report/report_page.hpp"

namespace jevbridge::run {
namespace {

constexpr std::size_t maxReportedBytes = std::size_t{64} << 20;

/// In base64, or empty. A log may be a stranger's, so only the screenshots beside it are read.
std::string screenshotOf(const std::filesystem::path& log, const std::filesystem::path& recorded) {
  const auto run = recorded.parent_path().filename();
  const auto path = log.parent_path() / "screenshots" / run / recorded.filename();
  std::error_code missing;
  if (run == ".." || !is_regular_file(symlink_status(path, missing))) return "";
  const std::string image = core::readTextFile(path, maxReportedBytes, core::ErrorKind::usage);
  return image.starts_with("\xFF\xD8") ? core::toBase64(image) : "";
}

/// The log's records, with each action as the whole log leaves it.
json::array reportedRecords(const std::filesystem::path& log) {
  const std::string text = core::readTextFile(log, maxReportedBytes, core::ErrorKind::usage);
  core::LogReplay replay;
  json::array records;
  std::map<double, std::size_t> placeOfStep;
  for (const std::string_view line : core::piecesOf(text, '\n')) {
    json::value parsed = replay.take(line);
    json::object* record = parsed.if_object();
    if (!record || !record->contains("sequence") || !record->contains("type")) continue;
    if (record->contains("screenshot")) {
      (*record)["image"] = screenshotOf(log, core::stringAt(*record, "screenshot"));
    }
    const std::string type = core::stringAt(*record, "type");
    const double step = core::numberAt(*record, "step");
    if (type == "execution") placeOfStep[step] = records.size();
    if (type == "execution_phase" && placeOfStep.contains(step)) {
      json::object& action = records[placeOfStep[step]].get_object();
      if (replay.actions.contains(step)) {
        action = replay.actions[step];
      } else {
        action["type"] = "note";
        action["text"] = "Held back at the last moment: " + core::stringAt(*record, "detail");
      }
    }
    records.push_back(std::move(parsed));
  }
  return records;
}

}  // namespace

std::string reportPage(const std::filesystem::path& auditLog) {
  json::object data;
  data["records"] = reportedRecords(auditLog);
  if (data["records"].get_array().empty()) {
    throw core::usageError(fmt::format(
        "{} is not an audit log; an outcome's auditLogPath names one", auditLog.string()));
  }
  data["faults"] = checkJournal(auditLog).at("problems");
  const std::string inert = boost::replace_all_copy(core::jsonText(data), "<", "\\u003c");
  return boost::replace_first_copy(std::string(reportTemplate), "@DATA@", inert);
}

}  // namespace jevbridge::run
