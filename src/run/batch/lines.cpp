#include "run/batch/lines.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <utility>

#include <jevbridge/core/data/error.hpp>

namespace jevbridge::batch {
namespace {

constexpr std::size_t blockBytes = 65536;
constexpr std::string_view byteOrderMark = "\uFEFF";

core::Error unreadable(const std::string& name) {
  return core::usageError(fmt::format("cannot read {}: {}", name, systemMessage()));
}

}  // namespace

Lines::Lines(const std::string& path, std::string encoding, const std::atomic<bool>& stop)
    : name_(path == "-" ? "standard input" : path),
      encoding_(std::move(encoding)),
      stop_(stop),
      // Opening a named pipe would otherwise wait for its writer, whatever `stop` says.
      file_(path == "-" ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                        : ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  if (!file_) throw unreadable(name_);
}

bool Lines::isRegularFile() const {
  struct stat status {};
  return name_ != "standard input" && ::fstat(file_.get(), &status) == 0 && S_ISREG(status.st_mode);
}

std::optional<Line> Lines::next() {
  while (ready_.empty() && !ended_) readMore();
  if (ready_.empty()) return std::nullopt;
  Line line = std::move(ready_.front());
  ready_.pop_front();
  return line;
}

void Lines::readMore() {
  constexpr int stopCheckMs = 100;
  pollfd watched{file_.get(), POLLIN};
  ::poll(&watched, 1, stopCheckMs);
  ended_ = stop_;
  if (ended_ || watched.revents == 0) return;

  std::array<char, blockBytes> block{};
  const auto size = ::read(file_.get(), block.data(), block.size());
  if (size < 0) throw unreadable(name_);
  ended_ = size == 0;
  undecoded_.append(block.data(), size);
  sinceText_ += size;
  const bool allZero = size >= 512 && undecoded_.find_first_not_of('\0') == std::string::npos;
  if (allZero || sinceText_ > 2 * maxLineBytes) {
    throw core::usageError(
        fmt::format("{} is not lines of text: {}", name_,
                    allZero ? "it holds zero bytes" : "16 MiB of it make no line"));
  }
  if (!decoder_ && undecoded_.size() < byteOrderMark.size() && !ended_) return;
  split(decoded());
  if (ended_ && !undecoded_.empty()) partial_ += '\xFF';
  if (ended_ && !partial_.empty()) endLine();
}

/// Takes all whole characters out of `undecoded_`.
std::string Lines::decoded() {
  if (!decoder_) {
    if (undecoded_.starts_with(byteOrderMark)) encoding_ = "UTF-8";
    if (undecoded_.starts_with("\xFF\xFE") || undecoded_.starts_with("\xFE\xFF")) {
      encoding_ = "UTF-16";
    }
    iconv_t opened = ::iconv_open("UTF-8", encoding_.c_str());
    if (reinterpret_cast<std::intptr_t>(opened) == -1) {
      throw core::usageError(
          fmt::format("--encoding {} is unknown; `iconv --list` has the names", encoding_));
    }
    decoder_.reset(opened);
  }
  std::string text(undecoded_.size() * 4, '\0');
  char* from = undecoded_.data();
  char* to = text.data();
  std::size_t left = undecoded_.size();
  std::size_t room = text.size();
  while (::iconv(decoder_.get(), &from, &left, &to, &room) == std::size_t(-1) && errno == EILSEQ) {
    const std::size_t unit = encoding_ == "UTF-16" ? 2 : 1;
    from += unit;
    left -= unit;
    *to++ = '\xFF';
    --room;
  }
  undecoded_.erase(0, undecoded_.size() - left);
  text.resize(text.size() - room);
  return text;
}

void Lines::split(std::string_view text) {
  for (const char c : text) {
    if (std::exchange(afterReturn_, c == '\r') && c == '\n') continue;
    if (c == '\r' || c == '\n') {
      endLine();
    } else if (partial_.size() <= maxLineBytes + byteOrderMark.size()) {
      partial_ += c;
    }
  }
}

void Lines::endLine() {
  // Files that were joined have a mark at the start of each.
  if (partial_.starts_with(byteOrderMark)) partial_.erase(0, byteOrderMark.size());
  // An empty line costs far more than its one byte.
  sinceText_ = partial_.find_first_not_of(" \t") == std::string::npos ? sinceText_ + 16 : 0;
  ready_.push_back({++count_, std::exchange(partial_, "")});
}

}  // namespace jevbridge::batch
