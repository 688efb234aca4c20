#pragma once

// Reads `.env` files. Nothing in one is interpolated or run.

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/data/error.hpp>
#include <jevbridge/core/text/text.hpp>

namespace jevbridge::core {

struct DotenvLine {
  /// Counted from 1.
  int number = 0;
  /// The line's first word.
  std::string name;
  /// Absent when the line is not an assignment.
  std::optional<std::string> value;
};

namespace detail {

class DotenvReader {
 public:
  DotenvReader(std::string_view text, std::string_view what) : rest_(text), what_(what) {}

  std::vector<DotenvLine> lines() {
    std::vector<DotenvLine> found;
    while (!rest_.empty()) {
      skipBlanks();
      if (!atLineEnd()) found.push_back(assignment());
      while (!rest_.empty() && next() != '\n') {
      }
    }
    return found;
  }

 private:
  DotenvLine assignment() {
    if (take("export ") || take("export\t") || take("set ") || take("$env:") || take("$Env:"))
      skipBlanks();
    DotenvLine line{line_, std::string(until("=: \t\r\n"))};
    skipBlanks();
    if (line.name.empty() || !(take("=") || take(":"))) return line;
    const bool spaced = skipBlanks();
    if (take("\"")) {
      line.value = quoted("\"", line);
    } else if (take("'")) {
      line.value = quoted("'", line);
    } else if (take("“")) {
      line.value = quoted("”", line);
    } else if (take("‘")) {
      line.value = quoted("’", line);
    } else {
      line.value = spaced && atLineEnd() ? "" : bare();
    }
    skipBlanks();
    if (!atLineEnd()) line.value.reset();
    return line;
  }

  /// A `#` starts a comment only after a blank, since keys and URLs may hold one.
  std::string bare() {
    const std::string_view text = until("\r\n");
    return std::string(trimmed(text.substr(0, std::min(text.find(" #"), text.find("\t#")))));
  }

  std::string quoted(std::string_view closing, const DotenvLine& line) {
    const bool escapes = closing == "\"";
    std::string text;
    while (!take(closing)) {
      if (rest_.empty()) {
        throw environmentError(fmt::format("{}, line {}: the quote after {}= is never closed",
                                           what_, line.number, shortened(line.name, 60)));
      }
      if (escapes && take("\\n")) {
        text += '\n';
      } else if (escapes && take("\\\"")) {
        text += '"';
      } else if (escapes && take("\\\\")) {
        text += '\\';
      } else {
        text += next();
      }
    }
    return text;
  }

  /// Gives any line ending as '\n'.
  char next() {
    if (take("\r\n") || take("\r") || take("\n")) {
      ++line_;
      return '\n';
    }
    const char first = rest_.front();
    rest_.remove_prefix(1);
    return first;
  }

  bool take(std::string_view start) {
    if (!rest_.starts_with(start)) return false;
    rest_.remove_prefix(start.size());
    return true;
  }

  std::string_view until(std::string_view stops) {
    const std::string_view taken = rest_.substr(0, rest_.find_first_of(stops));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  bool skipBlanks() {
    const auto before = rest_.size();
    while (take(" ") || take("\t") || take("\u00A0") || take("\uFEFF")) {
    }
    return rest_.size() < before;
  }

  bool atLineEnd() const { return rest_.empty() || contains("#\r\n", rest_.substr(0, 1)); }

  std::string_view rest_;
  std::string_view what_;
  int line_ = 1;
};

}  // namespace detail

/// Every line of `text` but blanks and comments. Errors call the file `what`, and quote no value.
inline std::vector<DotenvLine> parseDotenv(std::string_view text, std::string_view what) {
  if (text.find('\0') != std::string_view::npos) {
    throw environmentError(fmt::format("{} is not UTF-8 text; save it as UTF-8", what));
  }
  return detail::DotenvReader(text, what).lines();
}

}  // namespace jevbridge::core
