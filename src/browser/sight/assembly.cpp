#include "browser/sight/assembly.hpp"

#include <boost/container_hash/hash.hpp>
#include <functional>

#include "browser/sight/wire.hpp"

namespace jevbridge::browser {
namespace {

/// How a frame appears in the tab.
struct Setting {
  wire::Placement placement;
  /// The part of it that can be seen; all, for the top frame.
  std::optional<core::Box> view;
  std::string name;
  std::string coveredBy;
};

core::Box intersection(const core::Box& a, const core::Box& b) {
  const double x = std::max(a.x, b.x);
  const double y = std::max(a.y, b.y);
  return {x, y, std::min(a.x + a.width, b.x + b.width) - x,
          std::min(a.y + a.height, b.y + b.height) - y};
}

Setting settingOf(const json::object& slot, const Setting& outer) {
  const auto view = outer.placement(wire::readEdges(core::objectAt(slot, "view")));
  return {outer.placement(wire::readPlacement(slot)),
          outer.view ? intersection(view, *outer.view) : view, core::stringAt(slot, "name"),
          outer.coveredBy.empty() ? core::stringAt(slot, "coveredBy") : outer.coveredBy};
}

void place(core::Control& control, const Setting& setting) {
  if (!setting.view) return;
  control.box = setting.placement(control.box);
  const auto seen = intersection(control.box, *setting.view);
  control.inViewport = control.inViewport && seen.width > 0 && seen.height > 0;
  if (!setting.coveredBy.empty()) control.coveredBy = setting.coveredBy;
  if (setting.name.empty()) return;
  if (control.group.empty()) control.group = setting.name;
  // An editor or a scrolling region that is the whole frame goes by the frame's title.
  if (control.inputType != "richtext" && control.role != "scrollable") return;
  if (control.name.empty()) {
    control.name = setting.name;
  } else {
    control.aliases.push_back(setting.name);
  }
}

void addControls(const Reports& reports, int number, const Setting& setting,
                 std::vector<core::Control>& controls) {
  const auto found = reports.find(number);
  if (found == reports.end()) return;
  const auto& own = core::arrayAt(found->second.body, "controls");
  const auto prefix = wire::refPrefix(number);
  std::size_t next = 0;
  std::size_t previous = 0;
  const auto addUpTo = [&](std::size_t end) {
    for (; next < std::min(end, own.size()); ++next) {
      const auto& fields = own[next].as_array();
      auto control = next == 0 ? wire::readControl(fields, prefix)
                               : wire::readControl(fields, prefix, controls[previous]);
      previous = controls.size();
      place(controls.emplace_back(std::move(control)), setting);
    }
  };
  for (const auto& entry : core::arrayAt(found->second.body, "frames")) {
    const auto& slot = entry.as_object();
    addUpTo(static_cast<std::size_t>(core::numberAt(slot, "controlsBefore")));
    addControls(reports, static_cast<int>(core::numberAt(slot, "number")), settingOf(slot, setting),
                controls);
  }
  addUpTo(own.size());
}

void addContent(const Reports& reports, int number, std::string_view separator, std::string& text) {
  const auto found = reports.find(number);
  if (found == reports.end()) return;
  for (const auto& piece : core::arrayAt(found->second.body, "content")) {
    if (!piece.is_string()) {
      addContent(reports, piece.to_number<int>(), separator, text);
    } else if (!piece.get_string().empty()) {
      if (!text.empty()) text += separator;
      text += std::string_view(piece.get_string());
    }
  }
}

std::uint64_t fingerprintOf(const core::Observation& page, const Reports& reports) {
  std::size_t hash = 0;
  const auto add = [&hash](const auto&... parts) {
    (boost::hash_combine(hash, std::hash<std::decay_t<decltype(parts)>>()(parts)), ...);
  };
  add(page.url, page.title, page.text, page.struck, page.cover,
      reports.at(0).frame.isolated.uniqueId);
  for (const auto& [number, report] : reports) {
    // A frame with nothing to show may come and go unnoticed.
    if (number != 0 && core::arrayAt(report.body, "controls").empty()) continue;
    add(core::stringAt(report.body, "state"));
  }
  for (const auto& control : page.controls) {
    // A click focuses even a button that does nothing, so only a field's focus is a change.
    add(control.ref, control.name, control.value, control.coveredBy, control.checked, control.mixed,
        control.selected, control.expanded, control.disabled, control.invalid,
        control.focused && control.editable, control.options.size());
  }
  return hash;
}

}  // namespace

std::vector<core::Control> joinControls(const Reports& reports) {
  std::vector<core::Control> controls;
  controls.reserve(core::arrayAt(reports.at(0).body, "controls").size());
  addControls(reports, 0, {}, controls);
  return controls;
}

std::string joinContent(const Reports& reports, std::string_view separator) {
  std::string text;
  addContent(reports, 0, separator, text);
  return text;
}

core::Observation joinObservation(const Reports& reports) {
  const auto& top = reports.at(0).body;
  core::Observation page;
  page.url = core::stringAt(top, "url");
  page.title = core::stringAt(top, "title");
  page.cover = core::stringAt(top, "cover");
  page.text = joinContent(reports, "\n");
  for (const auto& [number, report] : reports) page.struck += core::stringAt(report.body, "struck");
  page.controls = joinControls(reports);
  wire::readScrollFlags(top, page);
  page.fingerprint = fingerprintOf(page, reports);
  return page;
}

}  // namespace jevbridge::browser
