#include "deciders/plain/measures.hpp"

#include <set>
#include <vector>

#include <jevbridge/core/text/dates.hpp>
#include <jevbridge/core/text/quantities.hpp>
#include <jevbridge/core/text/spans.hpp>

namespace jevbridge::deciders::plain {
namespace {

constexpr double minutesADay = 24 * 60;

double minutesIn(std::string_view unit) {
  if (isOne(unit, "m|min|mins|minute|minutes")) return 1;
  if (isOne(unit, "h|hr|hrs|hour|hours")) return 60;
  return isOne(unit, "d|day|days") ? minutesADay : 0;
}

/// "14h 18m" is one.
std::set<double> durationsIn(const core::Words& words) {
  std::vector<double> durations;
  std::size_t end = 0;
  for (const core::Quantity& each : core::quantitiesIn(words)) {
    const double unit = each.span.last < words.size() ? minutesIn(words[each.span.last].text) : 0;
    if (unit == 0) continue;
    if (durations.empty() || each.span.first != end) durations.push_back(0);
    durations.back() += each.value * unit;
    end = each.span.last + 1;
  }
  return {durations.begin(), durations.end()};
}

/// Its one date, and the first time of day, as a journey's is when it leaves.
std::optional<double> momentIn(std::string_view row) {
  std::set<double> days;
  for (const auto cell : core::piecesOf(row, '\t')) {
    if (const auto date = core::dateIn(cell))
      days.insert(std::chrono::sys_days(*date).time_since_epoch().count() * minutesADay);
  }
  if (days.size() > 1) return std::nullopt;
  const core::Words words(row);
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (!core::contains(words[at].text, ":")) continue;
    const bool hasHalf = at + 1 < words.size() && core::hasWords("am pm", words[at + 1].text);
    const std::string clock = words[at].text.substr(0, words[at].text.find(':') + 3);
    const std::string time = core::isoTimeOf(clock + (hasHalf ? words[at + 1].text : ""));
    if (time.empty()) continue;
    return (days.empty() ? 0 : *days.begin()) + std::stoi(time) * 60 + std::stoi(time.substr(3));
  }
  return days.empty() ? std::nullopt : std::optional(*days.begin());
}

}  // namespace

std::optional<double> measureOf(std::string_view row, prose::Measure measure) {
  if (measure == prose::Measure::time) return momentIn(row);
  const core::Words words(row);
  std::set<double> values;
  if (measure == prose::Measure::duration) {
    values = durationsIn(words);
  } else {
    for (const core::Quantity& each : core::quantitiesIn(words)) {
      if (measure == prose::Measure::number || !each.money.empty()) values.insert(each.value);
    }
  }
  return values.size() == 1 ? std::optional(*values.begin()) : std::nullopt;
}

}  // namespace jevbridge::deciders::plain
