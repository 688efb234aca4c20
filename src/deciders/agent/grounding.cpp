#include "deciders/agent/grounding.hpp"

#include <cmath>
#include <set>

#include <jevbridge/core/text/dates.hpp>
#include <jevbridge/core/text/quantities.hpp>
#include <jevbridge/core/text/questions.hpp>
#include <jevbridge/core/text/showing.hpp>

#include "deciders/models/page_view.hpp"

namespace jevbridge::deciders {

namespace {

/// Each reading of the numbers in `text`. A sign is a part of its number.
std::set<double> readingsIn(std::string_view text) {
  std::set<double> numbers;
  const auto addAll = [&](std::string_view part) {
    const core::Words words(part);
    for (const core::Quantity& quantity : core::quantitiesIn(words)) {
      const std::size_t next = quantity.span.last;
      const std::string_view unit = words.textOf({next, std::min(next + 1, words.size())});
      for (const double value : {quantity.value, quantity.otherwise.value_or(quantity.value)}) {
        numbers.insert(value);
        if (unit == "k" || unit == "K") numbers.insert(std::round(value * 1e3));
        if (unit == "m" || unit == "M") numbers.insert(std::round(value * 1e6));
      }
    }
  };
  for (const auto line : core::piecesOf(text, '\n')) {
    for (const auto cell : core::piecesOf(line, '|'))
      addAll(cell.substr(cell.starts_with("- ") ? 2 : 0));
  }
  return numbers;
}

/// Whether some words of `page` are the day that an ISO `text` is, however they write it.
bool showsDate(std::string_view page, std::string_view text) {
  constexpr std::size_t mostWords = 6;
  const auto date = core::dateIn(text);
  if (!date || core::isoText(*date) != text) return false;
  return std::ranges::any_of(core::piecesOf(page, '\n'), [&](std::string_view line) {
    if (!core::contains(line, text.substr(0, 4))) return false;
    const core::Words words(line);
    for (std::size_t first = 0; first < words.size(); ++first) {
      for (auto last = first + 1; last <= std::min(first + mostWords, words.size()); ++last) {
        if (core::mayBeDate(words.textOf({first, last}), *date)) return true;
      }
    }
    return false;
  });
}

class Witness {
 public:
  Witness(const json::value& schema, std::string_view page)
      : page_(page), text_(withoutMarkup(page)), numbers_(readingsIn(text_)) {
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

  bool shows(const json::value& value) const {
    if (value.is_bool() || value.is_null() || choices_.contains(core::jsonText(value))) return true;
    if (value.is_number()) return numbers_.contains(value.to_number<double>());
    const std::string_view text = core::trimmed(value.get_string());
    if (core::showsText(text_, text) || showsDate(text_, text)) return true;
    // A link's address is not in the text.
    const bool literal = text.empty() || core::contains(text, "/") || text.starts_with("mailto:");
    return literal && core::contains(page_, text);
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

  std::string_view page_;
  std::string text_;
  std::set<double> numbers_;
  std::set<std::string> choices_;
};

}  // namespace

bool isGrounded(std::string_view answer, std::string_view goal, std::string_view page) {
  // These are judgements of the page, and verification weighs them.
  if (core::isYesOrNoQuestion(goal) && core::Phrases(answer).is("yes|no")) return true;
  if (core::Phrases(goal).has(core::words::askingHowMany) && core::numberOf<unsigned>(answer))
    return true;
  const Witness witness(json::value(), page);
  const auto isShown = [&](std::string_view text) { return witness.shows(json::string(text)); };
  return std::ranges::all_of(core::piecesOf(answer, '\n'), [&](std::string_view line) {
    return isShown(line) || std::ranges::all_of(core::piecesOf(line, ','), isShown);
  });
}

std::vector<std::string> inventions(const json::value& data, const json::value& schema,
                                    std::string_view page) {
  std::vector<std::string> found;
  Witness(schema, page).check(data, "data", found);
  return found;
}

}  // namespace jevbridge::deciders
