#pragma once

#include <iconv.h>

#include <atomic>
#include <cstddef>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "async/descriptor.hpp"

namespace jevbridge::batch {

using Names = std::vector<std::string>;

struct Line {
  int number = 0;
  /// Without its ending. Bytes that the encoding does not have come through as invalid UTF-8.
  std::string text;
};

/// The lines of a file, or of standard input for "-", as they arrive. `stop` ends them.
class Lines {
 public:
  static constexpr std::size_t maxLineBytes = std::size_t{8} << 20;

  /// `encoding` is a name that iconv knows. A byte order mark beats it.
  Lines(const std::string& path, std::string encoding, const std::atomic<bool>& stop);

  const std::string& name() const { return name_; }
  /// Whether it can be read a second time.
  bool isRegularFile() const;

  /// A line longer than `maxLineBytes` is cut to somewhat more than that.
  std::optional<Line> next();
  void putBack(Line line) { ready_.push_front(std::move(line)); }

 private:
  void readMore();
  std::string decoded();
  void split(std::string_view text);
  void endLine();

  std::string name_;
  std::string encoding_;
  const std::atomic<bool>& stop_;
  Descriptor file_;
  std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> decoder_{nullptr, iconv_close};
  std::string undecoded_;
  std::string partial_;
  std::deque<Line> ready_;
  int count_ = 0;
  /// The bytes read since a line with text ended, by which endless input is known.
  std::size_t sinceText_ = 0;
  bool afterReturn_ = false;
  bool ended_ = false;
};

}  // namespace jevbridge::batch
