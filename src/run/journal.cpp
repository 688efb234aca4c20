#include "run/journal.hpp"

#include "async/scope.hpp"
#include "run/log_expiry.hpp"

namespace jevbridge::run {

namespace {

bool isRoutine(std::string_view type, const json::object& payload) {
  if (type == "approval" || type == "risk") return false;
  if (type != "execution_phase") return true;
  const std::string phase = core::stringAt(payload, "phase");
  const bool failed = phase == "observed" && !core::stringAt(payload, "detail").empty();
  return !failed && phase != "effect_uncertain" && !payload.contains("screenshot");
}

}  // namespace

Journal::Journal(const core::Settings& settings, std::string runId)
    : runId_(std::move(runId)),
      file_(logPath(settings.workspace, runId_)),
      keepDays_(settings.keepLogsDays) {}

void Journal::write(std::string_view type, const json::object& payload) {
  routine_ = routine_ && isRoutine(type, payload);
  std::string line =
      fmt::format(R"({{"version":{},"type":"{}","runId":"{}","sequence":{},"timestamp":{})",
                  formatVersion, type, runId_, sequence_ + 1, epochMilliseconds());
  core::appendMembers(line, payload);
  file_.append(line += "}\n");
  ++sequence_;
}

void Journal::letExpire() const {
  if (routine_ && keepDays_ > 0) expireLog(path().parent_path(), runId_, keepDays_);
}

}  // namespace jevbridge::run
