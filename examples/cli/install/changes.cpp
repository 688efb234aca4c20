#include "cli/install/changes.hpp"

#include <fcntl.h>
#include <fmt/chrono.h>
#include <fmt/ranges.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>
#include <sstream>

extern "C" char** environ;  // NOLINT(readability-redundant-declaration): POSIX has no header for it

namespace jevbridge::app {

namespace fs = std::filesystem;

std::optional<std::string> contentOf(const fs::path& path) {
  if (!exists(path)) return std::nullopt;
  const std::ifstream file(path, std::ios::binary);
  if (!file || !is_regular_file(path)) throw environmentError("cannot read " + path.string());
  std::ostringstream content;
  content << file.rdbuf();
  return content.str();
}

void replaceFile(const fs::path& path, const std::string& text) {
  const fs::path target = weakly_canonical(path);
  create_directories(target.parent_path());
  std::string draft = target.string() + ".XXXXXX";
  const int file = ::mkstemp(draft.data());
  const bool written =
      ::write(file, text.data(), text.size()) == std::ssize(text) && ::fsync(file) == 0;
  ::close(file);
  if (!written) {
    ::unlink(draft.c_str());
    throw environmentError("cannot write " + path.string());
  }
  if (exists(target)) fs::permissions(draft, status(target).permissions());
  fs::rename(draft, target);
}

void Changes::tell(std::string_view action, const std::string& detail) {
  log.push_back(json::object{{"action", action}, {"detail", detail}});
}

void Changes::backUp(const fs::path& path) {
  const auto content = contentOf(path);
  if (!content) return;
  const std::string stem = fmt::format("{}.jevbridge-backup-{:%Y%m%d-%H%M%S}", path.string(),
                                       fmt::gmtime(std::time(nullptr)));
  fs::path copy = stem;
  for (int number = 2; exists(copy); ++number) copy = fmt::format("{}-{}", stem, number);
  if (!dryRun) replaceFile(copy, *content);
  tell("back up", copy);
}

void Changes::write(const fs::path& path, const std::string& text) {
  if (!dryRun) replaceFile(path, text);
  tell("write", path);
}

void Changes::remove(const fs::path& path) {
  if (!dryRun) fs::remove(path);
  tell("remove", path);
}

bool Changes::run(const fs::path& program, const Words& arguments) {
  tell("run", fmt::format("{} {}", program.filename().string(), fmt::join(arguments, " ")));
  if (dryRun) return true;
  Words words = arguments;
  words.insert(words.begin(), program);
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
  }
  pid_t child = 0;
  const int failure = posix_spawn(&child, argv.front(), &streams, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&streams);
  int status = 0;
  return failure == 0 && ::waitpid(child, &status, 0) == child && status == 0;
}

}  // namespace jevbridge::app
