#include "setup/sources.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <jevbridge/core/data/codec.hpp>

namespace jevbridge::setup {
namespace {

template <class T>
T fromJsonText(const Given& given) {
  try {
    return core::fromJson<T>(core::parseJson(given.text, "it"), "it");
  } catch (const core::Error& error) {
    given.refuse(fmt::format("cannot be read: {}", error.what()));
  }
}

[[noreturn]] void refuseAsNot(const Given& given, std::string_view wanted) {
  given.refuse(fmt::format("must be {}, not \"{}\"", wanted, core::shortened(given.text, 40)));
}

template <class Number>
Number numberWithin(const Given& given, Number least, Number most, std::string_view kind) {
  const auto number = core::numberOf<Number>(given.text);
  if (number && *number >= least && *number <= most) return *number;
  refuseAsNot(given, fmt::format("{} from {} to {}", kind, least, most));
}

}  // namespace

std::string Given::about(std::string_view complaint) const {
  return fmt::format("{} in {} {}", name, source, complaint);
}

void Given::refuse(std::string_view complaint) const {
  const bool misused = origin == Origin::caller;
  throw core::Error(misused ? core::ErrorKind::usage : core::ErrorKind::environment,
                    about(complaint));
}

bool Given::flag() const {
  const std::string word = core::asciiLower(text);
  if (word == "1" || word == "true" || word == "yes" || word == "on") return true;
  if (word == "0" || word == "false" || word == "no" || word == "off") return false;
  refuseAsNot(*this, "on or off (also true, false, yes, no, 1, 0)");
}

double Given::number(double least, double most) const {
  return numberWithin(*this, least, most, "a number");
}

std::int64_t Given::wholeNumber(std::int64_t least, std::int64_t most) const {
  return numberWithin(*this, least, most, "a whole number");
}

std::string Given::oneOf(const std::vector<std::string>& choices) const {
  std::string word = core::asciiLower(text);
  if (std::ranges::find(choices, word) != choices.end()) return word;
  refuseAsNot(*this, fmt::format("one of {}", fmt::join(choices, ", ")));
}

std::vector<std::string> Given::list(std::string_view separators) const {
  if (text.starts_with("[\"") || text == "[]") return fromJsonText<std::vector<std::string>>(*this);
  std::vector<std::string> items;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
    const auto item = core::trimmed(std::string_view(text).substr(start, end - start));
    if (!item.empty()) items.emplace_back(item);
    start = end + 1;
  }
  return items;
}

core::Strings Given::pairs() const {
  if (text.starts_with('{')) return fromJsonText<core::Strings>(*this);
  core::Strings pairs;
  for (const std::string_view item : list(",;\r\n")) {
    const auto equals = item.find('=');
    if (equals == std::string_view::npos) refuse("must be a JSON object, or NAME=TEXT pairs");
    pairs.emplace(core::trimmed(item.substr(0, equals)), core::trimmed(item.substr(equals + 1)));
  }
  return pairs;
}

std::string Given::credential() const {
  if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; })) return text;
  refuse("holds a line break or another character that an HTTP header cannot carry");
}

const Given* Sources::find(std::string_view name, Among among) const {
  for (const Layer& layer : layers) {
    const auto found = layer.find(name);
    if (found == layer.end()) continue;
    const Given& given = found->second;
    if (among == Among::all || given.trusted() == (among == Among::trusted)) return &given;
  }
  return nullptr;
}

Layer Sources::strongest() const {
  Layer merged;
  for (const Layer& layer : layers) merged.insert(layer.begin(), layer.end());
  return merged;
}

}  // namespace jevbridge::setup
