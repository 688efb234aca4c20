#include <fcntl.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>

#include "cli/commands.hpp"
#include "common/terminal.hpp"
#include "inspector/pages.hpp"

namespace jevbridge::app {
namespace {

/// As private as the log that it shows.
void save(const std::string& path, const std::string& html) {
  const int descriptor = ::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(
      descriptor < 0 ? nullptr : ::fdopen(descriptor, "w"), std::fclose);
  if (file && std::fputs(html.c_str(), file.get()) >= 0 && std::fflush(file.get()) == 0) return;
  throw usageError(
      fmt::format("cannot write {}: {}", path, std::generic_category().message(errno)));
}

}  // namespace

int reportCommand(const Words& words) {
  const Syntax syntax{"jevbridge report",
                      {"AUDIT [--output FILE]"},
                      "Turns an audit log, also that of a killed run, into one HTML page that "
                      "needs no other file. Runs made with --record have screenshots in it.",
                      {{"AUDIT", "the log, as an outcome's auditLogPath names it"},
                       {"--output FILE", "where the page goes (default: standard output)"}},
                      {"jevbridge report ~/.local/state/jevbridge/audit-RUNID.jsonl > run.html"}};
  const Arguments arguments = parse(syntax, words);
  if (!arguments.has("AUDIT")) throw usageError("AUDIT is missing; give the path of an audit log");
  const std::string output = arguments.text("--output");
  std::error_code missing;
  if (std::filesystem::equivalent(output, arguments.text("AUDIT"), missing)) {
    throw usageError("--output would replace the audit log");
  }
  const std::string html = reportPage(arguments.text("AUDIT"));
  if (output.empty() || output == "-") {
    std::fputs(html.c_str(), stdout);
    std::fflush(stdout);
  } else {
    save(output, html);
    Terminal::err().line({{"✓ saved", Style::good}, {"  " + output, Style::dim}});
  }
  return exitSuccess;
}

}  // namespace jevbridge::app
