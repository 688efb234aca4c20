#pragma once

#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

#include "common/plumbing.hpp"

namespace jevbridge::app {

enum class Style : std::uint8_t { plain, bold, dim, good, bad, warning, accent };

/// A piece of a line. Its text may be a page's.
struct Span {
  std::string text;
  Style style = Style::plain;
};
using Spans = std::vector<Span>;

/// `text` on one line, with nothing that a terminal would obey and nothing that reorders text.
std::string printable(std::string_view text);

/// Standard output or standard error. All text passes through `printable`, so the only escape
/// sequences written are this class's own.
class Terminal {
 public:
  static Terminal& out();
  static Terminal& err();

  /// Whether a person is watching.
  bool isLive() const { return live_; }

  void line(const Spans& spans = {});
  /// `lead`, padded to `indent` columns, and then `body`, whose further lines start there too.
  void row(const Spans& lead, std::size_t indent, const Spans& body);
  /// Leaves the cursor at the end, for an answer.
  void prompt(const Spans& spans);
  /// One line of JSON.
  void json(const json::value& value);

  /// A line that whatever is written next replaces. Only a live terminal shows it.
  void status(const Spans& spans);
  void clearStatus();

 private:
  explicit Terminal(std::FILE* stream);
  std::size_t width() const;
  std::string painted(const Span& span) const;
  void write(std::string_view bytes);

  std::FILE* stream_;
  bool live_;
  bool colour_;
  bool statusShown_ = false;
};

/// "84 ms", "2.4 s" or "3 min 5 s".
std::string duration(double milliseconds);
std::string dollars(double amount);
/// "1 action", "2 actions".
std::string counted(double count, std::string_view noun);

}  // namespace jevbridge::app
