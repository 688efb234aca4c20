#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <jevbridge/core/form/secrets.hpp>
#include <jevbridge/core/redaction/encodings.hpp>

namespace jevbridge::core {

/// Finds known secrets in text, in every usual encoding, in time proportional to the text.
class Redactor {
 public:
  struct Match {
    std::size_t begin = 0;
    std::size_t end = 0;
    /// The number that its secret was added under.
    std::size_t secret = 0;
  };

  void add(const std::string& secret, std::size_t number = 0) {
    for (const auto& spelling : detail::allSpellings(secret)) {
      const auto start = startOf(spelling);
      starts_.set(start);
      needles_[start].push_back({spelling, number});
    }
  }

  bool empty() const { return needles_.empty(); }

  /// Every occurrence, overlapping ones too: by position, and the longest first.
  std::vector<Match> find(std::string_view text) const {
    std::vector<Match> matches;
    if (!empty()) search(text, escapeLayers, matches);
    std::sort(matches.begin(), matches.end(), [](const Match& a, const Match& b) {
      return a.begin != b.begin ? a.begin < b.begin : a.end > b.end;
    });
    return matches;
  }

  /// Occurrences that overlap become one mark, so no tail of a longer secret is left.
  std::string redacted(std::string_view text) const {
    std::string clean;
    std::size_t done = 0;
    for (const auto& match : find(text)) {
      if (match.begin >= done) (clean += text.substr(done, match.begin - done)) += redactedMark;
      done = std::max(done, match.end);
    }
    return clean += text.substr(done);
  }

 private:
  struct Needle {
    std::string text;
    std::size_t secret = 0;
  };

  /// As in a URL inside a URL, or JSON inside an attribute.
  static constexpr int escapeLayers = 2;

  static std::uint16_t startOf(std::string_view text) {
    const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(text[i]); };
    return static_cast<std::uint16_t>(byte(0) << 8 | (text.size() > 1 ? byte(1) : 0));
  }

  /// A very short secret inside a longer word, or a PIN inside a longer number, is a coincidence.
  static bool isCoincidence(std::string_view text, std::size_t begin, std::size_t end) {
    const auto found = text.substr(begin, end - begin);
    const bool number = found.size() < 8 && std::all_of(found.begin(), found.end(), isDigit);
    if (!number && found.size() >= 4) return false;
    const auto continues = [&](char c) { return isDigit(c) || (!number && isAsciiLetter(c)); };
    return (begin > 0 && continues(text[begin - 1])) || (end < text.size() && continues(text[end]));
  }

  /// How much of `rest` the needle takes: all of itself, or its start where a text was cut short or
  /// a page echoes what has been typed so far. A plain word is not taken for such a start.
  static std::size_t lengthMatched(std::string_view rest, std::string_view needle) {
    const auto stop = std::ranges::mismatch(rest, needle).in1;
    const auto common = static_cast<std::size_t>(stop - rest.begin());
    if (common == needle.size()) return common;
    if (common < 6) return 0;
    const bool word = common < 12 && std::all_of(rest.begin(), stop, isAsciiLetter);
    const bool most = !word && common * 4 >= needle.size() * 3;
    return most || rest.substr(common).starts_with("…") ? common : 0;
  }

  void searchAsWritten(std::string_view text, std::vector<Match>& matches) const {
    const auto tryAt = [&](std::size_t at, std::uint16_t start) {
      for (const auto& needle : needles_.at(start)) {
        const auto end = at + lengthMatched(text.substr(at), needle.text);
        if (end > at && !isCoincidence(text, at, end)) matches.push_back({at, end, needle.secret});
      }
    };
    for (std::size_t at = 0; at < text.size(); ++at) {
      const std::uint16_t pair = startOf(text.substr(at));
      const std::uint16_t single = pair & 0xFF00;
      if (starts_[pair]) tryAt(at, pair);
      if (single != pair && starts_[single]) tryAt(at, single);
    }
  }

  void search(std::string_view text, int layers, std::vector<Match>& matches) const {
    static constexpr auto readers =
        std::to_array<std::pair<char, detail::EscapeReader>>({{'%', detail::percentEscape},
                                                              {'+', detail::formEscape},
                                                              {'&', detail::htmlEscape},
                                                              {'\\', detail::backslashEscape}});
    searchAsWritten(text, matches);
    for (const auto& [opener, reader] : readers) {
      if (layers == 0 || text.find(opener) == std::string_view::npos) continue;
      const detail::Unescaped inner(text, reader);
      if (inner.text == text) continue;
      const auto first = matches.size();
      search(inner.text, layers - 1, matches);
      for (auto i = first; i < matches.size(); ++i) {
        matches[i].begin = inner.origin[matches[i].begin];
        matches[i].end = inner.origin[matches[i].end];
      }
    }
  }

  /// By their first two bytes.
  std::unordered_map<std::uint16_t, std::vector<Needle>> needles_;
  std::bitset<1 << 16> starts_;
};

}  // namespace jevbridge::core
