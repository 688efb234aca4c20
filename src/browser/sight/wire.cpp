#include "browser/sight/wire.hpp"

#include <charconv>

#include <jevbridge/core/page/controls.hpp>

namespace jevbridge::browser::wire {
namespace {

/// Takes an array's members in turn. Those that were left off its end read as empty.
class Fields {
 public:
  explicit Fields(const json::array& fields) : fields_(fields) {}

  std::int64_t number() {
    const auto* field = next();
    return field && field->is_int64() ? field->get_int64() : 0;
  }
  double coordinate() { return static_cast<double>(number()); }
  std::optional<double> fraction() {
    const auto* field = next();
    if (field == nullptr || !field->is_number()) return std::nullopt;
    return field->to_number<double>();
  }
  bool flag() {
    const auto* field = next();
    return field && field->is_bool() && field->get_bool();
  }
  /// `true` stands for `ditto`.
  std::string text(const std::string& ditto = {}) {
    const auto* field = next();
    if (field && field->is_bool()) return ditto;
    return field && field->is_string() ? std::string(field->get_string()) : std::string();
  }
  const json::array& list() {
    static const json::array empty;
    const auto* field = next();
    return field && field->is_array() ? field->get_array() : empty;
  }

 private:
  const json::value* next() { return fields_.if_contains(place_++); }

  const json::array& fields_;
  std::size_t place_ = 0;
};

/// In the order of `Flag` in page/see/control.js.
void readFlags(std::int64_t bits, core::Control& control) {
  const auto take = [&bits] { return (std::exchange(bits, bits >> 1) & 1) != 0; };
  for (auto* state : {&control.checked, &control.selected, &control.expanded}) {
    const bool known = take();
    const bool set = take();
    if (known) *state = set;
  }
  for (auto* flag : {&control.moreAbove, &control.moreBelow, &control.editable, &control.disabled,
                     &control.required, &control.invalid, &control.multiple, &control.focused,
                     &control.submits, &control.hasPopup, &control.revealsOnHover,
                     &control.inViewport, &control.moreLeft, &control.moreRight, &control.mixed,
                     &control.inMain, &control.transparent, &control.floats}) {
    *flag = take();
  }
}

/// The page sends one text for both: with tabs between its parts.
void setApart(std::string& text, std::string& parts) {
  if (!core::contains(text, "\t")) return;
  parts = text;
  std::ranges::replace(text, '\t', ' ');
}

/// Takes a letter and the positive number after it off the front of `text`.
template <class Number>
bool takeNumbered(std::string_view& text, char letter, Number& number) {
  if (!text.starts_with(letter)) return false;
  const auto [end, failure] = std::from_chars(text.data() + 1, text.data() + text.size(), number);
  text.remove_prefix(end - text.data());
  return failure == std::errc() && number > 0;
}

}  // namespace

std::string refPrefix(int frame) {
  return frame == 0 ? "e" : fmt::format("f{}e", frame);
}

std::optional<Ref> parseRef(std::string_view text) {
  Ref ref;
  if (text.starts_with('f') && !takeNumbered(text, 'f', ref.frame)) return std::nullopt;
  if (!takeNumbered(text, 'e', ref.element) || !text.empty()) return std::nullopt;
  return ref;
}

core::Point readPoint(const json::object& point) {
  return {core::numberAt(point, "x"), core::numberAt(point, "y")};
}

Placement readPlacement(const json::object& placement) {
  return {readPoint(placement), core::numberAt(placement, "scale", 1)};
}

core::Box readEdges(const json::object& edges) {
  const double left = core::numberAt(edges, "left");
  const double top = core::numberAt(edges, "top");
  return {left, top, core::numberAt(edges, "right") - left, core::numberAt(edges, "bottom") - top};
}

core::Control readControl(const json::array& fields, const std::string& prefix,
                          const core::Control& previous) {
  Fields read(fields);
  core::Control control;
  control.ref = prefix + std::to_string(read.number());
  control.role = read.text();
  readFlags(read.number(), control);
  control.box = {read.coordinate(), read.coordinate(), read.coordinate(), read.coordinate()};
  control.name = read.text();
  control.context = read.text(core::partedContext(previous));
  setApart(control.name, control.nameParts);
  setApart(control.context, control.contextParts);
  control.group = read.text(previous.group);
  control.href = read.text();
  if (const auto form = read.number()) control.form = prefix + std::to_string(form);
  for (const auto& alias : read.list()) control.aliases.emplace_back(alias.as_string());
  control.inputType = read.text();
  control.value = read.text();
  control.autocomplete = read.text();
  control.coveredBy = read.text();
  for (const auto& option : read.list()) {
    Fields part(option.as_array());
    control.options.push_back({part.text(), part.text(), part.flag(), part.flag()});
  }
  for (auto* ref : {&control.offeredBy, &control.partOf}) {
    if (const auto number = read.number()) *ref = prefix + std::to_string(number);
  }
  control.shown = read.text();
  Fields range(read.list());
  if (const auto now = range.fraction()) control.range = {*now, range.fraction(), range.fraction()};
  return control;
}

core::Surroundings readSurroundings(const json::object& source, const std::string& prefix) {
  core::Surroundings around;
  around.frameUrl = core::stringAt(source, "frameUrl");
  around.formAction = core::stringAt(source, "formAction");
  around.formMethod = core::stringAt(source, "formMethod");
  around.text = core::stringAt(source, "text");
  around.heading = core::stringAt(source, "heading");
  for (const auto& frame : core::arrayAt(source, "frames")) {
    around.frames.push_back(refPrefix(frame.to_number<int>()));
  }
  around.shown = core::stringAt(source, "shown");
  around.linkActs = core::flagAt(source, "linkActs");
  around.dialogText = core::stringAt(source, "dialogText");
  for (const auto& field : core::arrayAt(source, "fields")) {
    around.fields.push_back(readControl(field.as_array(), prefix));
  }
  if (const auto& button = core::arrayAt(source, "defaultButton"); !button.empty()) {
    around.defaultButton = readControl(button, prefix);
  }
  return around;
}

void readScrollFlags(const json::object& report, core::Observation& page) {
  core::Control region;
  readFlags(static_cast<std::int64_t>(core::numberAt(report, "flags")), region);
  page.moreAbove = region.moreAbove;
  page.moreBelow = region.moreBelow;
}

}  // namespace jevbridge::browser::wire
