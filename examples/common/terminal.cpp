#include "common/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <limits>

namespace jevbridge::app {
namespace {

constexpr std::size_t widestText = 110;

/// Calls `visit(codePoint, bytes)` for each character.
template <class Visit>
void forEachCharacter(std::string_view text, Visit visit) {
  const std::string clean = wellFormed(text);
  for (std::string_view rest = clean; !rest.empty();) {
    utf8proc_int32_t codePoint = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(rest.data()),
                                       std::ssize(rest), &codePoint);
    visit(codePoint, rest.substr(0, size));
    rest.remove_prefix(size);
  }
}

bool isControl(utf8proc_int32_t c) {
  const bool reorders = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
  return reorders || utf8proc_category(c) == UTF8PROC_CATEGORY_CC;
}

std::size_t columns(std::string_view text) {
  std::size_t total = 0;
  forEachCharacter(printable(text), [&](auto c, auto) { total += utf8proc_charwidth(c); });
  return total;
}

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

}  // namespace

std::string printable(std::string_view text) {
  std::string safe;
  forEachCharacter(text, [&](auto c, std::string_view bytes) {
    if (c >= '\t' && c <= '\r') {
      safe += ' ';
    } else {
      safe += isControl(c) ? "\uFFFD" : bytes;
    }
  });
  return safe;
}

Terminal& Terminal::out() {
  static Terminal terminal(stdout);
  return terminal;
}

Terminal& Terminal::err() {
  static Terminal terminal(stderr);
  return terminal;
}

Terminal::Terminal(std::FILE* stream)
    : stream_(stream),
      live_(::isatty(::fileno(stream)) != 0 && variable("TERM") != "dumb"),
      colour_(live_ && variable("NO_COLOR").empty()) {}

void Terminal::line(const Spans& spans) {
  std::string text;
  for (const Span& span : spans) text += painted(span);
  write(text + '\n');
}

void Terminal::row(const Spans& lead, std::size_t indent, const Spans& body) {
  const std::string newLine = '\n' + std::string(indent, ' ');
  const std::size_t limit = std::min(width(), live_ ? widestText : width());
  std::string text;
  std::size_t column = 0;
  for (const Span& span : lead) {
    text += painted(span);
    column += columns(span.text);
  }
  text += column > indent ? newLine : std::string(indent - column, ' ');
  column = indent;
  for (const Span& span : body) {
    // Words are never split, so that a path or URL can be copied.
    for (std::string_view rest = span.text; !rest.empty();) {
      const std::size_t letters = std::min(rest.find_first_not_of(' '), rest.size());
      std::string_view word = rest.substr(0, rest.find(' ', letters));
      rest.remove_prefix(word.size());
      if (column > indent && column + columns(word) >= limit) {
        text += newLine;
        column = indent;
        word.remove_prefix(letters);
      }
      text += painted({std::string(word), span.style});
      column += columns(word);
    }
  }
  write(text + '\n');
}

void Terminal::prompt(const Spans& spans) {
  for (const Span& span : spans) write(painted(span));
}

void Terminal::json(const json::value& value) {
  std::string text;
  forEachCharacter(jsonText(value), [&](auto c, std::string_view bytes) {
    text += isControl(c) ? fmt::format("\\u{:04x}", c) : std::string(bytes);
  });
  write(text + '\n');
}

void Terminal::status(const Spans& spans) {
  if (!live_) return;
  // A line that wrapped could not be erased, and no character is wider than its bytes are many.
  std::size_t room = width() - 1;
  std::string text = "\r";
  for (const Span& span : spans) {
    const std::string shown(utf8Prefix(printable(span.text), room));
    room -= shown.size();
    text += painted({shown, span.style});
  }
  statusShown_ = false;
  write(text + "\x1b[K");
  statusShown_ = true;
}

void Terminal::clearStatus() {
  if (std::exchange(statusShown_, false)) write("\r\x1b[K");
}

std::size_t Terminal::width() const {
  winsize size{};
  const bool known = live_ && ::ioctl(::fileno(stream_), TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
  return known ? size.ws_col : std::numeric_limits<std::size_t>::max();
}

std::string Terminal::painted(const Span& span) const {
  static constexpr std::array codes = {"", "1", "2", "1;32", "1;31", "1;33", "36"};
  std::string text = printable(span.text);
  if (!colour_ || span.style == Style::plain) return text;
  return fmt::format("\x1b[{}m{}\x1b[0m", codes.at(static_cast<std::size_t>(span.style)), text);
}

void Terminal::write(std::string_view bytes) {
  out().clearStatus();
  err().clearStatus();
  // A failure stays on the stream, where `main` finds it.
  std::fwrite(bytes.data(), 1, bytes.size(), stream_);
  std::fflush(stream_);
}

std::string duration(double milliseconds) {
  if (milliseconds < 1000) return fmt::format("{:.0f} ms", milliseconds);
  if (milliseconds < 60'000) return fmt::format("{:.1f} s", milliseconds / 1000);
  const auto seconds = static_cast<long>(milliseconds / 1000);
  return fmt::format("{} min {} s", seconds / 60, seconds % 60);
}

std::string dollars(double amount) {
  return fmt::format("${:.{}f}", amount, amount >= 0.1 || amount == 0 ? 2 : 5);
}

std::string counted(double count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace jevbridge::app
