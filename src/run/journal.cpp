#include "run/journal.hpp"

#include "async/scope.hpp"

namespace jevbridge::run {

Journal::Journal(const std::filesystem::path& workspace, std::string runId)
    : runId_(std::move(runId)), file_(workspace / ("audit-" + runId_ + ".jsonl")) {}

void Journal::write(std::string_view type, const json::object& payload) {
  std::string line =
      fmt::format(R"({{"version":{},"type":"{}","runId":"{}","sequence":{},"timestamp":{})",
                  formatVersion, type, runId_, ++sequence_, epochMilliseconds());
  core::appendMembers(line, payload);
  file_.append(line += "}\n");
}

}  // namespace jevbridge::run
