#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include <jevbridge/core/text/text.hpp>

namespace jevbridge::core {

/// Calls `visit` for each entry of a "|"-separated list, until it returns true.
template <class Visit>
bool anyEntry(std::string_view list, Visit visit) {
  while (!list.empty()) {
    const auto end = std::min(list.find('|'), list.size());
    if (visit(list.substr(0, end))) return true;
    list.remove_prefix(std::min(end + 1, list.size()));
  }
  return false;
}

/// A text as folded words without punctuation, to be searched for the phrases of a list.
class Phrases {
 public:
  explicit Phrases(std::string_view text) {
    const std::string lower = folded(text);
    bool afterIdeograph = false;
    for (std::string_view rest = lower; !rest.empty();) {
      utf8proc_int32_t letter = 0;
      const auto size = std::max<utf8proc_ssize_t>(
          1, utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(rest.data()),
                              std::ssize(rest), &letter));
      const auto category = utf8proc_category(letter);
      if (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO) {
        // Two-character Chinese labels are often spaced out.
        const bool ideograph = letter >= 0x4E00 && letter <= 0x9FFF;
        if (ideograph && afterIdeograph && words_.back() == ' ' && lower.size() == 7)
          words_.pop_back();
        afterIdeograph = ideograph;
        words_ += rest.substr(0, size);
      } else if (words_.back() != ' ') {
        words_ += ' ';
      }
      rest.remove_prefix(size);
    }
    if (words_.back() != ' ') words_ += ' ';
  }

  std::size_t wordCount() const { return std::ranges::count(words_, ' ') - 1; }

  bool has(std::string_view list) const {
    return anyEntry(list, [&](auto entry) { return find(entry) != std::string::npos; });
  }

  /// The verb of a command comes first, or in German and Japanese last.
  bool startsOrEndsWith(std::string_view list) const {
    return anyEntry(list, [&](auto entry) {
      const auto at = find(entry);
      if (at == std::string::npos) return false;
      return at == 1 || words_.find(' ', at + stem(entry).size()) == words_.size() - 1;
    });
  }

  Phrases without(std::string_view list) const {
    Phrases rest = *this;
    anyEntry(list, [&](auto entry) {
      const auto at = rest.find(entry);
      if (at != std::string::npos) rest.words_.replace(at, stem(entry).size(), "_");
      return false;
    });
    return rest;
  }

  /// Whether one of the list's words comes just before a number of three digits or more.
  bool numbers(std::string_view list) const {
    return anyEntry(list, [&](auto entry) {
      const auto at = find(entry);
      if (at == std::string::npos) return false;
      const auto digits = at + entry.size() + 1;
      return std::min(words_.find_first_not_of("0123456789", digits), words_.size()) >= digits + 3;
    });
  }

 private:
  static std::string_view stem(std::string_view entry) {
    return entry.substr(0, entry.size() - (entry.ends_with('*') ? 1 : 0));
  }

  std::size_t find(std::string_view entry) const {
    const std::string_view wanted = stem(entry);
    // Chinese, Japanese and Korean join their words, so there any place counts.
    const bool unspaced =
        wanted.size() >= 3 && static_cast<unsigned char>(wanted[wanted.size() - 3]) >= 0xE3;
    const auto joined = [&](std::size_t at) {
      const auto byte = static_cast<unsigned char>(words_[at]);
      return byte != ' ' && byte < 0xE3;
    };
    for (auto at = words_.find(wanted); at != std::string::npos; at = words_.find(wanted, at + 1)) {
      if (unspaced) return at;
      const bool starts =
          words_[at - 1] == ' ' || (at > 3 && !joined(at - 3) && words_[at - 3] != ' ');
      if (starts && (wanted.size() < entry.size() || !joined(at + wanted.size()))) return at;
    }
    return std::string::npos;
  }

  std::string words_ = " ";
};

}  // namespace jevbridge::core
