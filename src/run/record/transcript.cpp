#include "run/record/transcript.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <jevbridge/core/form/secrets.hpp>
#include <jevbridge/core/redaction/links.hpp>
#include <jevbridge/core/resolve/calendar.hpp>
#include <jevbridge/core/resolve/wording.hpp>
#include <jevbridge/core/web/url.hpp>

namespace jevbridge::run {
namespace {

using browser::Gesture;
using core::Control;
using core::Use;
using Text = Phrased::Text;

std::string pointWords(core::Point point) {
  return fmt::format("{:.0f}, {:.0f}", point.x, point.y);
}

/// Nothing names the place, as on a canvas or a backdrop.
bool isBareSpot(const Gesture& gesture) {
  return gesture.target.role == "canvas" ||
         (gesture.target.role == "text" && gesture.texts.empty());
}

bool opensList(const Control& control) {
  return control.role == "combobox" ||
         (control.hasPopup && !control.editable && !control.value.empty());
}

/// The path up to its first part that the next run may get another of.
std::string steadyPathOf(const std::string& url) {
  const auto parsed = core::parseUrl(url);
  std::string path = "/";
  if (!parsed) return path;
  for (const auto part : core::piecesOf(parsed->path, '/')) {
    const bool plain = std::ranges::all_of(
        part, [](char c) { return core::isAsciiLetter(c) || c == '-' || c == '_' || c == '.'; });
    if (!plain || part.size() > 24) return path;
    (path += part) += '/';
  }
  return path.size() > 1 && !parsed->path.ends_with('/') ? path.substr(0, path.size() - 1) : path;
}

}  // namespace

Transcript::Line* Transcript::last(std::string_view kinds) {
  return !lines_.empty() && core::hasWords(kinds, lines_.back().kind) ? &lines_.back() : nullptr;
}

Transcript::Line& Transcript::write(const Gesture& gesture, Phrased step) {
  return lines_.emplace_back(Line{std::move(step), gesture.kind, gesture.key});
}

void Transcript::add(const Gesture& gesture) {
  const std::string& kind = gesture.kind;
  if (kind != "look" || gesture.tab == tab()) noteEffect(gesture);
  if (kind == "look" || !followTabs(gesture)) return;
  if (kind == "go to" || kind == "traverse" || kind == "reload") return navigate(gesture);
  if (kind == "click") return click(gesture);
  if (kind == "double") return doubleClick();
  if (kind == "key") return press(gesture);
  if (kind == "upload") return upload(gesture);
  if (core::hasWords("type set select deselect", kind)) return enter(gesture);
  if (kind == "retype") {
    const auto typing = std::ranges::find(lines_.rbegin(), lines_.rend(), "type", &Line::kind);
    if (typing != lines_.rend()) typing->step.text = gesture.text;
  } else if (kind == "taken") {
    if (last("type")) lines_.back().kind = kind;
  } else if (kind == "paste") {
    if (last("key")) lines_.pop_back();
    // It is no step, so the file does not run until someone has put one in its place.
    write(gesture, {"TODO write steps for a paste outside any field"});
  } else if (kind == "tab") {
    if (last("type")) write(gesture, {"press Tab"});
  } else if (kind == "hover" || kind == "right-click") {
    write(gesture, {kind + ' ' + targetWords(gesture, Use::point)}).focuses =
        gesture.target.editable;
  } else if (kind == "drag") {
    Line& line = write(gesture, {"drag from " + pointWords(gesture.at)});
    if (!isBareSpot(gesture)) line.target = targetWords(gesture, Use::point);
    pressed_ = gesture.page;
  } else if (Line* drag = last("drag"); drag && kind == "drop") {
    const bool named = !drag->target.empty() && !isBareSpot(gesture) && gesture.key != drag->key;
    if (!named) before_ = std::move(pressed_);
    drag->step.head = named ? "drag " + drag->target + " to " + targetWords(gesture, Use::drop)
                            : drag->step.head + " to " + pointWords(gesture.at);
  } else if (kind == "expect") {
    write(gesture, {"expect ", "", Text::plain, gesture.text});
  } else if (kind == "accept" && !gesture.text.empty()) {
    const Text text = core::looksSecret(gesture.target.name) ? Text::secret : Text::plain;
    write(gesture, {"accept the dialog with ", "", text, gesture.text, "password"});
  } else if (kind == "accept" || kind == "dismiss") {
    write(gesture, {kind + " the dialog"});
  } else if (Line* opening = last("click"); opening && kind == "chooser") {
    opening->kind = kind;
    opening->step = {"upload ", " to " + opening->target, Text::file, "", "file"};
  } else if ((kind == "no file" && last("chooser")) ||
             (kind == "went by itself" && last("traverse"))) {
    lines_.pop_back();
  }
}

/// Where a click was decides what a picker puts into its field, and so does the month that a
/// calendar opens at. A replay must not go on with another value.
void Transcript::noteEffect(const Gesture& next) {
  if (!before_ || lines_.empty()) return;
  const auto isChanged = [&](const Control& now) {
    const Control* old = before_->find(now.ref);
    const bool own = now.ref == next.target.ref && core::hasWords("type select", next.kind);
    return old != nullptr && old->role == now.role && old->value != now.value && !own &&
           !now.value.empty() && core::takesValue(now) && !core::holdsSecret(now);
  };
  const auto field = std::ranges::find_if(next.page.controls, isChanged);
  const bool changed = field != next.page.controls.end() && next.page.url == before_->url;
  if (!changed && next.kind == "look") return;
  const core::Observation before = *std::exchange(before_, std::nullopt);
  if (!changed) {
    if (last("idle") && lines_.back().step.head.empty()) lines_.pop_back();
    return;
  }
  // It may go by what it holds, so a choice names it as it was.
  const auto wordsOn = [&](const core::Observation& page, Use use) {
    return targetWords({.target = *field, .page = page}, use);
  };
  Line& line = lines_.back();
  const auto opener = std::ranges::find(lines_.rbegin(), lines_.rend(), false, &Line::inCalendar);
  const std::string list = wordsOn(before, Use::choose);
  if (!line.day.empty() && opener != lines_.rend() && opener->kind == "click" && !list.empty()) {
    opener->step = {"select ", " in " + list, Text::plain, line.day};
    opener->kind = "day";
    lines_.erase(opener.base(), lines_.end());
    return;
  }
  if (!line.byPosition.empty()) line.step = {line.byPosition};
  line.kind = "effect";
  if (const std::string name = wordsOn(next.page, Use::read); !name.empty())
    lines_.push_back({{"expect " + name + " to be ", "", Text::plain, field->value}, "effect"});
}

/// A replay follows each tab that a page opens, and has no step that leaves one open.
bool Transcript::followTabs(const Gesture& gesture) {
  const std::string& tab = gesture.tab;
  if (gesture.kind == "opened") tabs_.push_back(tab);
  if (gesture.kind == "closing") closing_.insert(tab);
  // A tab that never showed a page was for a download.
  if (gesture.kind == "closed" && (closing_.contains(tab) || !gesture.url.starts_with("http")))
    std::erase(tabs_, tab);
  if (core::hasWords("opened closing closed", gesture.kind)) return false;
  if (std::ranges::find(tabs_, tab) == tabs_.end()) {
    if (!tabs_.empty()) tabs_.pop_back();
    tabs_.push_back(tab);
    if (gesture.kind != "go to") lines_.push_back({{"go to ", "", Text::address, gesture.url}});
  }
  for (; tabs_.back() != tab; tabs_.pop_back()) lines_.push_back({{"close the tab"}});
  return true;
}

void Transcript::navigate(const Gesture& gesture) {
  if (gesture.kind == "reload") {
    write(gesture, {"reload"});
  } else if (gesture.kind == "go to") {
    ahead_.clear();
    write(gesture, {"go to ", "", Text::address, gesture.text});
  } else if (!ahead_.empty() && ahead_.back() == gesture.text) {
    ahead_.pop_back();
    write(gesture, {"go forward"});
  } else {
    ahead_.push_back(gesture.url);
    write(gesture, {"go back"});
  }
}

void Transcript::click(const Gesture& gesture) {
  const Control& control = gesture.target;
  if (control.disabled || choose(gesture)) return;
  ahead_.clear();
  const std::string verb = gesture.text.empty() ? "click " : gesture.text + "-click ";
  const std::string byPosition = verb + "at " + pointWords(gesture.at);
  if (isBareSpot(gesture)) {
    const bool open = std::ranges::any_of(gesture.page.controls, [](const Control& each) {
      return (each.hasPopup && each.expanded == true) || core::hasRole(each, "option menuitem");
    });
    if (control.role == "canvas" || open || !gesture.page.cover.empty()) {
      write(gesture, {byPosition}).target = "at " + pointWords(gesture.at);
    } else if (last("type")) {
      write(gesture, {"press Tab"}).kind = "tab";
    } else {
      write(gesture, {}).kind = "idle";
    }
    lines_.back().byPosition = byPosition;
    before_ = gesture.page;
    return;
  }
  // An entry of a menu is gone once it is ticked, and its state with it.
  if (core::hasRole(control, "checkbox radio switch") && gesture.text.empty()) {
    const bool off = control.checked == true && !core::isRadio(control);
    if (last("tab")) lines_.pop_back();
    write(gesture, {(off ? "uncheck " : "check ") + targetWords(gesture, Use::toggle)}).kind =
        "tick";
    return;
  }
  const std::string target =
      targetWords(gesture, control.role == "file" ? Use::upload : Use::point);
  Line& line = write(gesture, {verb + target});
  line.target = target;
  line.focuses = control.editable || control.role == "slider";
  if (opensList(control)) line.list = targetWords(gesture, Use::choose);
  const auto days = core::daysOf(core::pointersTo(gesture.page.controls),
                                 core::piecesOf(gesture.page.text, '\n'));
  line.inCalendar = !days.empty() && !line.focuses;
  for (const core::DayCell& day : days) {
    if (day.control->ref == control.ref) line.day = core::isoText(day.date);
  }
  if (control.name.empty() && !control.editable && !core::detail::isIcon(control))
    line.byPosition = byPosition;
  if (line.inCalendar || !line.byPosition.empty()) before_ = gesture.page;
}

/// Opening a list, searching it and clicking an option are one choice.
bool Transcript::choose(const Gesture& gesture) {
  const Control& option = gesture.target;
  auto opener = lines_.rbegin();
  if (opener != lines_.rend() && opener->kind == "type" && opener->list.empty()) ++opener;
  if (option.role != "option" || opener == lines_.rend() || opener->list.empty() ||
      !core::hasWords("click type choice", opener->kind) ||
      (opener->kind == "choice" && !option.multiple)) {
    return false;
  }
  const std::string list = opener->list;
  const std::string name(core::nameFor(option, Use::point));
  core::Controls options = core::pointersTo(gesture.page.controls);
  std::erase_if(options, [](const Control* each) { return each->role != "option"; });
  // What was typed may be what the list made its options from.
  const bool typed = last("type") != nullptr;
  if (core::matchName(options, {.name = name}, Use::point).controls.size() != 1 ||
      (typed && !core::wordsOf(name).starts_with(core::wordsOf(lines_.back().step.text)))) {
    return false;
  }
  lines_.erase(opener.base() - (opener->kind == "choice" ? 0 : 1), lines_.end());
  if (const Line* before = last("click"); before && before->list == list) lines_.pop_back();
  const bool off = option.multiple && (option.selected == true || option.checked == true);
  Line& line = write(gesture, {off ? "deselect " : "select ", " in " + list, Text::plain, name});
  line.kind = "choice";
  line.list = list;
  return true;
}

void Transcript::enter(const Gesture& gesture) {
  const Control& field = gesture.target;
  const bool types = gesture.kind == "type";
  const bool slides = field.role == "slider";
  if (last("tab")) lines_.pop_back();
  // One step does what a click into the field, and each earlier value, did.
  while (const Line* line = last(field.multiple ? "click" : "click right-click type set select")) {
    if (line->key != gesture.key || (line->kind.ends_with("click") && !line->focuses)) break;
    lines_.pop_back();
  }
  const std::string target =
      targetWords(gesture, slides ? Use::set : (types ? Use::type : Use::choose));
  Phrased step{gesture.kind + ' ', (types ? " into " : " in ") + target, Text::plain, gesture.text};
  if (slides) step = {"set " + target + " to ", "", Text::plain, gesture.text};
  if (types && core::holdsSecret(field)) {
    step.kind = Text::secret;
    step.label = field.name.size() <= 30 && core::looksSecret(field.name) ? field.name
                 : field.inputType == "password"                          ? "password"
                                                                          : "";
  }
  Line& line = write(gesture, std::move(step));
  line.target = target;
  if (types && opensList(field)) line.list = targetWords(gesture, Use::choose);
}

void Transcript::press(const Gesture& gesture) {
  // A replayed choice closes its list itself.
  if (gesture.text == "Escape" && last("choice")) {
    lines_.back().kind = "key";
    if (gesture.target.expanded == true || gesture.target.role == "option") return;
  }
  const bool focused = gesture.target.role == "text" || gesture.target.role == "option" ||
                       last("key") != nullptr ||
                       (last("type click") && lines_.back().key == gesture.key);
  write(gesture,
        {"press " + gesture.text + (focused ? "" : " in " + targetWords(gesture, Use::read))});
}

void Transcript::upload(const Gesture& gesture) {
  Line* chooser = last("chooser");
  if (chooser == nullptr) {
    const bool more = last("upload") && lines_.back().key == gesture.key;
    const std::string tail =
        more ? lines_.back().step.tail : " to " + targetWords(gesture, Use::upload);
    chooser = &write(gesture, {"upload ", tail, Text::file, "", "file"});
  }
  chooser->kind = gesture.kind;
  chooser->key = gesture.key;
  chooser->step.text = gesture.text;
}

void Transcript::doubleClick() {
  if (lines_.size() < 2 || !last("click") || lines_.back().focuses) return;
  Line& first = lines_[lines_.size() - 2];
  if (first.kind != "click") return;
  first.step.head = "double-click " + first.target;
  first.kind = "double";
  lines_.pop_back();
}

std::vector<Phrased> Transcript::finish(const std::string& url) {
  noteEffect({});
  std::vector<Phrased> steps;
  steps.reserve(lines_.size() + 1);
  for (Line& line : lines_) {
    if (line.kind == "type" && line.step.text.empty()) line.step = {"clear " + line.target};
    steps.push_back(line.step);
  }
  if (!last("expect"))
    steps.push_back({"expect url ", "", Text::plain, steadyPathOf(core::withoutCredentials(url))});
  return steps;
}

}  // namespace jevbridge::run
