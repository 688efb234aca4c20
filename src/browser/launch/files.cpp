#include "browser/launch/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <fstream>

#include <jevbridge/core/data/json.hpp>

#include "async/writing.hpp"

namespace jevbridge::browser {

namespace fs = std::filesystem;

bool isFile(const fs::path& path) {
  std::error_code missing;
  return fs::is_regular_file(path, missing);
}

std::string readBytes(const fs::path& path, std::string_view what) {
  constexpr std::uintmax_t mostMiB = 64;
  const auto failure = [&](const std::string& why) {
    return core::usageError(fmt::format("{} {} cannot be read: {}.", what, path.string(), why));
  };
  std::error_code problem;
  const auto size = fs::file_size(path, problem);
  if (problem) throw failure(problem.message());
  if (size > mostMiB << 20) throw failure(fmt::format("it is larger than {} MiB", mostMiB));
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    throw failure(systemMessage());
  }
  return bytes;
}

std::string readFile(const fs::path& path, std::string_view what) {
  constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
  const std::string bytes = readBytes(path, what);
  return bytes.starts_with(byteOrderMark) ? bytes.substr(byteOrderMark.size()) : bytes;
}

void makePrivateFolder(const fs::path& path) {
  fs::path folder;
  for (const auto& part : path) mkdir((folder /= part).c_str(), 0700);
}

void requireWritable(const fs::path& path, std::string_view what) {
  std::error_code missing;
  std::string why = "it is not a file";
  if (isFile(path) || (path.has_filename() && !fs::exists(path, missing))) {
    makePrivateFolder(path.parent_path());
    std::string draft = path.string() + ".XXXXXX";
    if (Descriptor(mkostemp(draft.data(), O_CLOEXEC)) && unlink(draft.c_str()) == 0) return;
    why = systemMessage();
  }
  throw core::environmentError(fmt::format("Cannot write {}: {}. Nothing was done.", what, why));
}

void replaceFile(const fs::path& path, std::string_view bytes) {
  makePrivateFolder(path.parent_path());
  std::string draft = path.string() + ".XXXXXX";
  const Descriptor file(mkostemp(draft.data(), O_CLOEXEC));
  if (file && writeWhole(file, bytes) && rename(draft.c_str(), path.c_str()) == 0) {
    return;
  }
  const std::string why = systemMessage();
  if (file) unlink(draft.c_str());
  throw core::environmentError(fmt::format("Cannot write {}: {}.", path.string(), why));
}

}  // namespace jevbridge::browser
