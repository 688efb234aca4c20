#include "mcp/sessions/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <boost/beast/core/detail/base64.hpp>

#include "mcp/basics.hpp"

namespace jevbridge::mcp {

std::string fromBase64(std::string_view text) {
  std::string bytes(text.size(), '\0');
  bytes.resize(boost::beast::detail::base64::decode(bytes.data(), text.data(), text.size()).first);
  return bytes;
}

std::string saveFile(const std::filesystem::path& folder, std::string_view extension,
                     std::string_view bytes) {
  std::filesystem::create_directories(folder);
  std::string path = folder / fmt::format("page-{}.{}", randomHex(24), extension);
  const int file = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  const bool written = ::write(file, bytes.data(), bytes.size()) == std::ssize(bytes);
  ::close(file);
  if (written) return path;
  ::unlink(path.c_str());
  throw environmentError(path + " could not be written.");
}

std::string PassingFiles::add(std::string path) {
  constexpr std::size_t mostKept = 50;
  keepOnly(mostKept - 1);
  return paths_.emplace_back(std::move(path));
}

void PassingFiles::keepOnly(std::size_t count) {
  for (; paths_.size() > count; paths_.pop_front()) ::unlink(paths_.front().c_str());
}

}  // namespace jevbridge::mcp
