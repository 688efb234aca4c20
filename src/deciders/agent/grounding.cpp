#include "deciders/agent/grounding.hpp"

#include <charconv>
#include <set>

#include <jevbridge/core/text/words.hpp>

namespace jevbridge::deciders {

namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::size_t longestNumber = 40;
constexpr std::string_view monthNames = "jan feb mar apr may jun jul aug sep oct nov dec";

/// How much of the start of `text` is a link's address or a control's ref: "](/a)", "[f2e12".
std::size_t markupSize(std::string_view text) {
  if (text.starts_with("](")) return std::min(text.find_first_of(")\n"), text.size());
  if (!text.starts_with("[e") && !text.starts_with("[f")) return 0;
  const auto end = text.find_first_not_of("ef0123456789", 1);
  const bool isRef = end != std::string_view::npos && core::isDigit(text[end - 1]) &&
                     (text[end] == ']' || text[end] == ' ');
  return isRef ? end : 0;
}

/// Markup would break up the sentence around it, and its digits would pass for the page's.
std::string withoutMarkup(std::string_view markdown) {
  std::string text;
  while (!markdown.empty()) {
    const std::size_t size = markupSize(markdown);
    if (size == 0) text += markdown.front();
    markdown.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return text;
}

/// The value of `spelt`, if it is a number whose decimal mark is `mark`.
std::optional<double> numberOf(std::string_view spelt, char mark) {
  const auto point = std::min(spelt.find(mark), spelt.size());
  std::string plain;
  for (std::size_t at = 0; at < spelt.size(); ++at) {
    if (core::isDigit(spelt[at]) || at == point) {
      plain += at == point ? '.' : spelt[at];
      continue;
    }
    // Thousands come in threes; in India, in twos before the last three.
    const auto end = std::min(spelt.find_first_not_of(digits, at + 1), spelt.size());
    if (at > point || (end - at != 4 && (end - at != 3 || end == point))) return std::nullopt;
  }
  double value = 0;
  std::from_chars(plain.data(), plain.data() + plain.size(), value);
  return value;
}

/// Adds each reading of the numbers in folded `text`, where `marks` may stand between digits.
void addNumbers(std::set<double>& numbers, std::string_view text, std::string_view marks) {
  for (auto start = text.find_first_of(digits); start != std::string_view::npos;) {
    auto end = start;
    while (end < text.size() &&
           (core::isDigit(text[end]) || (end + 1 < text.size() && core::isDigit(text[end + 1]) &&
                                         core::contains(marks, text.substr(end, 1))))) {
      ++end;
    }
    const std::string_view before = text.substr(0, start);
    const std::string_view lead = before.substr(before.size() - std::min<std::size_t>(start, 6));
    const bool mayBeNegative = core::contains(lead, "-") || core::contains(lead, "−") ||
                               core::contains(lead, "–") || core::contains(lead, "(");
    const std::string_view rest = text.substr(end);
    for (const char mark : {'.', ','}) {
      const auto value = numberOf(text.substr(start, std::min(end - start, longestNumber)), mark);
      if (!value) continue;
      numbers.insert(*value);
      if (mayBeNegative) numbers.insert(-*value);
      if (rest.starts_with('k')) numbers.insert(std::round(*value * 1e3));
      if (rest.starts_with('m')) numbers.insert(std::round(*value * 1e6));
    }
    start = text.find_first_of(digits, end);
  }
}

/// Whether a line of `page` has the year, month and day of an ISO `date`, however it writes them.
bool showsDate(std::string_view page, std::string_view date) {
  const bool iso = date.size() == 10 && date[4] == '-' && date[7] == '-' &&
                   std::ranges::count_if(date, core::isDigit) == 8;
  if (!iso) return false;
  const auto part = [&](std::size_t at, std::size_t size) {
    return *numberOf(date.substr(at, size), '.');
  };
  const double month = part(5, 2);
  if (month < 1 || month > 12) return false;
  const std::string_view monthName = monthNames.substr(static_cast<std::size_t>(month - 1) * 4, 3);
  return std::ranges::any_of(core::piecesOf(page, '\n'), [&](std::string_view line) {
    if (!core::contains(line, date.substr(0, 4))) return false;
    std::set<double> numbers;
    addNumbers(numbers, line, "");
    return numbers.contains(part(8, 2)) &&
           (numbers.contains(month) || core::showsText(line, monthName));
  });
}

class Witness {
 public:
  Witness(const json::value& schema, std::string_view page)
      : page_(page), text_(withoutMarkup(page)), words_(core::wordsOf(text_)) {
    const std::string plain = core::folded(text_);
    addNumbers(numbers_, plain, ".,");
    addNumbers(numbers_, plain, ".,' ");
    addChoices(schema);
  }

  void check(const json::value& data, const std::string& path,
             std::vector<std::string>& found) const {
    if (data.is_object()) {
      for (const auto& member : data.get_object()) {
        check(member.value(), fmt::format("{}[{}]", path, std::string_view(member.key())), found);
      }
    } else if (data.is_array()) {
      std::size_t index = 0;
      for (const auto& item : data.get_array())
        check(item, fmt::format("{}[{}]", path, index++), found);
    } else if (!shows(data)) {
      found.push_back(fmt::format("{}: {} is not on the page", path,
                                  core::shortened(core::jsonText(data), 80)));
    }
  }

 private:
  void addChoices(const json::value& schema) {
    if (schema.is_array()) {
      for (const auto& each : schema.get_array()) addChoices(each);
    }
    if (!schema.is_object()) return;
    const json::object& keywords = schema.get_object();
    for (const auto& choice : core::arrayAt(keywords, "enum"))
      choices_.insert(core::jsonText(choice));
    if (keywords.contains("const")) choices_.insert(core::jsonText(keywords.at("const")));
    for (const auto& member : keywords) addChoices(member.value());
  }

  bool shows(const json::value& value) const {
    if (value.is_bool() || value.is_null() || choices_.contains(core::jsonText(value))) return true;
    if (value.is_number()) return numbers_.contains(value.to_number<double>());
    const std::string_view text = core::trimmed(value.get_string());
    if (core::contains(text, "@") && core::detail::cutsIdentifier(page_, text)) return false;
    const std::string words = core::wordsOf(text);
    if (core::hasWords(words_, words) || showsDate(text_, text)) return true;
    // Addresses and bare symbols have no words to go by.
    const bool literal = words.empty() || core::contains(text, "/") || core::contains(text, "@");
    return literal && core::contains(page_, text);
  }

  std::string_view page_;
  std::string text_;
  std::string words_;
  std::set<double> numbers_;
  std::set<std::string> choices_;
};

}  // namespace

std::vector<std::string> inventions(const json::value& data, const json::value& schema,
                                    std::string_view page) {
  std::vector<std::string> found;
  Witness(schema, page).check(data, "data", found);
  return found;
}

}  // namespace jevbridge::deciders
