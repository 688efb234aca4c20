#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "cli/commands.hpp"
#include "cli/follow.hpp"
#include "cli/task_flags.hpp"
#include "common/client.hpp"
#include "common/interrupt.hpp"
#include "common/plumbing.hpp"

namespace jevbridge::app {
namespace {

Syntax recordSyntax() {
  Syntax syntax{"jevbridge record",
                {"URL [--output FILE]"},
                "Opens a window, and writes what you do there as steps.",
                {{"URL", "the page to start at"},
                 {"--output FILE", "a new file for the steps; without it, they are printed"},
                 jsonFlag()},
                {"jevbridge record https://shop.example --output order.steps"}};
  for (const Flag& flag : engineFlags()) {
    if (flag.name() == "--workspace") syntax.flags.push_back(flag);
  }
  for (const Flag& flag : taskFlags()) {
    const std::string name = flag.name();
    if (flag.group == "Development networks" || name == "--profile" || name == "--storage-state")
      syntax.flags.push_back(flag);
  }
  return syntax;
}

/// Made before the window opens, so that nobody records for a file that cannot be written.
class NewFile {
 public:
  explicit NewFile(std::string path) : path_(std::move(path)), file_(fopen(path_.c_str(), "wxe")) {
    if (file_ == nullptr) throw usageError("--output " + path_ + ": " + std::strerror(errno));
  }
  NewFile(const NewFile&) = delete;
  NewFile& operator=(const NewFile&) = delete;
  ~NewFile() {
    std::fclose(file_);
    if (!written_) std::remove(path_.c_str());
  }

  bool write(const std::string& text) {
    written_ = std::fputs(text.c_str(), file_) >= 0 && std::fflush(file_) == 0;
    return written_;
  }

 private:
  std::string path_;
  std::FILE* file_;
  bool written_ = false;
};

}  // namespace

int recordCommand(const Words& words) {
  const Arguments arguments = parse(recordSyntax(), words);
  if (!arguments.has("URL")) throw usageError("give a page: jevbridge record URL");
  json::object params = taskFrom(arguments);
  params["url"] = arguments.text("URL");
  const auto file =
      arguments.has("--output") ? std::make_unique<NewFile>(arguments.text("--output")) : nullptr;

  const Client client(engineOptions(arguments));
  interruptDescriptor();
  const raw::Run recording = client.request("record", params);
  const json::object recorded = followWindow(
      recording, "Do the job, and select the words that show it worked. Then close the window",
      "recording");

  const std::string text = stringAt(recorded, "text");
  const bool saved = file && file->write(text);
  if (arguments.has("--json")) {
    Terminal::out().json(recorded);
  } else if (!saved) {
    for (const auto line : piecesOf(text, '\n')) Terminal::out().line({{std::string(line)}});
  }
  if (file && !saved) throw runtimeError(arguments.text("--output") + " could not be written.");
  if (saved) {
    Terminal::err().line({{"✓ " + counted(arrayAt(recorded, "steps").size(), "step"), Style::good},
                          {"  Run them with: jevbridge run " + arguments.text("--output")}});
  }
  return exitSuccess;
}

}  // namespace jevbridge::app
