#include "cli/junit.hpp"

#include <array>
#include <cerrno>

#include "common/terminal.hpp"
#include "common/wording.hpp"

namespace jevbridge::app {
namespace {

/// Fit for an attribute or an element. XML has no way to write controls, U+FFFE or U+FFFF.
std::string escaped(std::string_view text) {
  std::string xml;
  for (const char c : printable(text)) {
    if (contains("<>&\"", std::string_view(&c, 1))) {
      xml += fmt::format("&#{};", static_cast<int>(c));
    } else {
      xml += c;
    }
    if (xml.ends_with("\xEF\xBF\xBE") || xml.ends_with("\xEF\xBF\xBF")) xml.back() = '\xBD';
  }
  return xml;
}

std::string detailsOf(const json::object& outcome) {
  std::string details;
  for (const auto& action : describedAt(outcome, "history", actionText)) {
    details += escaped(action) + '\n';
  }
  if (outcome.contains("file")) details += escaped(placedReason(outcome)) + '\n';
  for (const auto& line : problemLines(outcome)) details += escaped(line) + '\n';
  for (const char* key : {"reason", "next", "title", "finalUrl", "report", "auditLogPath"}) {
    const std::string text = stringAt(outcome, key);
    if (!text.empty()) details += fmt::format("{}: {}\n", key, escaped(text));
  }
  return details;
}

[[noreturn]] void failToWrite(const std::string& path) {
  throw usageError(
      fmt::format("cannot write {}: {}", path, std::generic_category().message(errno)));
}

}  // namespace

JUnit::JUnit(std::string path, std::string suite)
    : path_(std::move(path)),
      suite_(std::move(suite)),
      file_(std::fopen(path_.c_str(), "we"), std::fclose) {
  if (!file_ || !cases_) failToWrite(path_);
}

void JUnit::add(const json::object& outcome) {
  const std::string status = stringAt(outcome, "status");
  const std::string name = stringAt(outcome, "name");
  const double line = numberAt(outcome, "line");
  const std::string file = outcome.contains("file") ? stringAt(outcome, "file") : suite_;
  std::string xml = fmt::format(
      R"(    <testcase name="{}" classname="{}" file="{}"{} time="{:.3f}")",
      name.empty() ? fmt::format("line {}", line) : escaped(name),
      escaped(outcome.contains("test") ? stringAt(outcome, "test") : suite_), escaped(file),
      line > 0 ? fmt::format(R"( line="{}")", line) : "", numberAt(outcome, "durationMs") / 1000);
  ++tests_;
  if (status == "completed") {
    xml += "/>\n";
  } else {
    ++(status == "error" ? errors_ : failures_);
    xml += fmt::format(">\n      <{0} type=\"{1}\" message=\"{2}\">{3}</{0}>\n    </testcase>\n",
                       status == "error" ? "error" : "failure", escaped(status),
                       escaped(placedReason(outcome)), detailsOf(outcome));
  }
  std::fputs(xml.c_str(), cases_.get());
}

void JUnit::write(double seconds) {
  const std::string head = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0}>\n",
      fmt::format(R"(name="{}" tests="{}" failures="{}" errors="{}" time="{:.3f}")",
                  escaped(suite_), tests_, failures_, errors_, seconds));
  std::fputs(head.c_str(), file_.get());
  if (std::fflush(cases_.get()) != 0 || std::ferror(cases_.get()) != 0) failToWrite(path_);
  std::fseek(cases_.get(), 0, SEEK_SET);
  std::array<char, 16384> block{};
  while (const std::size_t size = std::fread(block.data(), 1, block.size(), cases_.get())) {
    std::fwrite(block.data(), 1, size, file_.get());
  }
  std::fputs("  </testsuite>\n</testsuites>\n", file_.get());
  if (std::fflush(file_.get()) != 0 || std::ferror(file_.get()) != 0) failToWrite(path_);
}

}  // namespace jevbridge::app
