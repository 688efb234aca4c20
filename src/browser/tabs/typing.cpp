#include "browser/tabs/typing.hpp"

#include <algorithm>
#include <array>

#include <jevbridge/core/text/showing.hpp>

#include "browser/sight/element.hpp"
#include "browser/tabs/field.hpp"
#include "browser/tabs/keyboard.hpp"
#include "browser/tabs/pointer.hpp"

namespace jevbridge::browser {

using core::stringAt;

namespace {

/// Longer text is not worth a round trip for each key: its start is typed, and the rest inserted.
constexpr std::size_t maxSingleKeys = 200;

bool hasTarget(const core::Action& action) {
  return !action.ref.empty() || action.at;
}

/// For a call that gives "" or its reason for changing nothing.
Async<Delivery> unlessRefused(Attempt& attempt, Reply reply) {
  attempt.lookAhead();
  const auto refusal = co_await attempt.tab->valueIfStill(attempt.scope, reply);
  if (!refusal || refusal->as_string().empty()) co_return Delivery();
  co_return failed(std::string(refusal->as_string()));
}

bool isSetByPicker(const core::Control& field) {
  constexpr std::array types{"date", "time", "datetime-local", "month", "week", "range", "color"};
  return std::find(types.begin(), types.end(), field.inputType) != types.end();
}

/// In a one-line field a line break would submit the form.
std::string textFor(const core::Control& field, std::string text) {
  std::erase(text, '\r');
  if (field.inputType == "textarea" || field.inputType == "richtext") return text;
  text.erase(text.find_last_not_of('\n') + 1);
  std::replace(text.begin(), text.end(), '\n', ' ');
  return text;
}

/// Enters `text` at once, but for its last character: type-aheads listen for a real key.
Async<> enter(Attempt& attempt, std::string text) {
  Tab& tab = *attempt.tab;
  const Frame& frame = attempt.spot().frame;
  attempt.settling.resume();
  Reply last;
  if (text.empty()) {
    last = strike(tab, frame, parseChord("Backspace"));
  } else {
    // An editor would close a bracket or quote that came as a key.
    const bool opens = text.size() > 1 && core::contains("([{<\"'`", text.substr(text.size() - 1));
    const bool endsInKey = static_cast<unsigned char>(text.back()) >= ' ' && !opens;
    const std::string_view inserted = core::utf8Prefix(text, text.size() - (endsInKey ? 1 : 0));
    if (!inserted.empty()) last = tab.send(frame, "Input.insertText", {{"text", inserted}});
    if (endsInKey) last = strike(tab, frame, {keyFor(text.substr(inserted.size()))});
  }
  co_await tab.taken(attempt.scope, last);
}

/// Every character as a real key, in one round trip.
Async<> enterAsKeys(Attempt& attempt, std::string text) {
  attempt.settling.resume();
  Reply last;
  for (const std::string& key : codePoints(text)) {
    last = strike(*attempt.tab, attempt.spot().frame, {keyFor(key)});
  }
  co_await attempt.tab->taken(attempt.scope, last);
}

Async<> pressKey(Attempt& attempt, std::string chord) {
  attempt.settling.resume();
  const Reply last = strike(*attempt.tab, attempt.spot().frame, parseChord(chord));
  co_await attempt.tab->taken(attempt.scope, last);
}

/// A code editor indents and closes brackets as keys come, but takes a paste as it is.
Async<> pasteCode(Attempt& attempt, std::string text, bool replacing) {
  attempt.settling.resume();
  const Reply pasting = element::paste(*attempt.tab, attempt.spot(), text, replacing);
  const auto taken = co_await attempt.tab->valueIfStill(attempt.scope, pasting);
  if (taken != json::value(false)) co_return;
  json::object insertion;
  insertion["text"] = text;
  const Reply inserting = attempt.tab->send(attempt.spot().frame, "Input.insertText", insertion);
  co_await attempt.tab->taken(attempt.scope, inserting);
}

/// Types as a person does, for masks and editors that rework the field after every key.
Async<> enterKeyByKey(Attempt& attempt, std::string text) {
  const std::vector<std::string> keys = codePoints(text);
  std::size_t done = 0;
  for (std::size_t index = 0; done < text.size(); ++index) {
    const std::string part = index < maxSingleKeys ? keys[index] : text.substr(done);
    co_await enter(attempt, part);
    done += part.size();
    if (index == 0) co_await attempt.settling.react(attempt.scope);
    const FieldState state = co_await stateOf(attempt);
    if (!hasFocus(state)) co_return;
  }
}

/// Gives each of a row of code boxes its share. The page may move the focus too, or not.
Async<> spread(Attempt& attempt, std::string text, json::array sizes) {
  if (codePoints(text).size() > sizes.size()) {
    std::erase_if(text, [](char c) { return c == ' ' || c == '-'; });
  }
  const std::vector<std::string> keys = codePoints(text);
  std::size_t next = 0;
  for (std::size_t box = 0; box < sizes.size() && next < keys.size(); ++box) {
    const FieldState state = co_await focus(attempt, true, box);
    if (!hasFocus(state)) co_return;
    const std::size_t end = std::min(keys.size(), next + sizes[box].to_number<std::size_t>());
    for (; next < end; ++next) co_await enter(attempt, keys[next]);
    if (next < keys.size()) co_await attempt.settling.react(attempt.scope);
  }
}

/// Neither text is quoted: a part of a secret would escape redaction.
Delivery notKept(const std::string& text, const std::string& shown, double maxLength) {
  const std::size_t typed = codePoints(text).size();
  if (maxLength > 0 && static_cast<double>(typed) > maxLength) {
    return failed(
        fmt::format("The field takes {} characters, and the text has {}.", maxLength, typed));
  }
  if (shown.empty()) return failed("The field did not keep the text, and is empty.");
  return failed(
      fmt::format("The field changed the text: {} characters were typed, and it shows {}.", typed,
                  codePoints(shown).size()));
}

/// Only the editor knows its whole text, so that is selected and copied by its own commands.
Async<Delivery> replaceCode(Attempt& attempt, std::string text, bool onMac) {
  const std::string selectAll = onMac ? "Meta+a" : "Control+a";
  co_await pressKey(attempt, selectAll);
  if (text.empty()) {
    co_await enter(attempt, text);
  } else {
    co_await pasteCode(attempt, text, true);
  }
  co_await attempt.settling.react(attempt.scope);
  const FieldState state = co_await stateOf(attempt);
  if (!state) co_return Delivery();
  if (!hasFocus(state)) co_return failed("The editor lost the focus, and cannot be read back.");
  co_await pressKey(attempt, selectAll);
  const Reply copying = element::copy(*attempt.tab, attempt.spot());
  const auto copied = co_await attempt.tab->valueIfStill(attempt.scope, copying);
  if (!copied) co_return Delivery();
  co_await pressKey(attempt, "ArrowRight");
  const std::string shown(copied->as_string());
  text.erase(text.find_last_not_of('\n') + 1);
  co_return shown == text ? Delivery() : notKept(text, shown, 0);
}

/// Each segment of a date or time gets the focus and then its own keys.
Async<Delivery> fillSegments(Attempt& attempt, json::object plan) {
  if (plan.contains("refusal")) co_return failed(stringAt(plan, "refusal"));
  for (const auto& segment : core::arrayAt(plan, "keys")) {
    const FieldState state = co_await focus(attempt, true, segment.at(0).to_number<std::size_t>());
    if (!hasFocus(state)) co_return failed("A part of the field does not take the focus.");
    co_await attempt.settling.react(attempt.scope);
    for (const auto& key : segment.at(1).as_array()) {
      std::string name(key.as_string());
      co_await pressKey(attempt, std::move(name));
    }
    co_await attempt.settling.react(attempt.scope);
  }
  const FieldState state = co_await stateOf(attempt);
  if (!state || stringAt(*state, "value") == stringAt(plan, "value")) co_return Delivery();
  co_return failed("The field did not keep that value, and shows another.");
}

Async<Delivery> setAsPicker(Attempt& attempt) {
  const Reply planning = element::planSegments(*attempt.tab, attempt.spot(), attempt.action.text);
  // It changes nothing but a native input, so it need not wait for the plan.
  const Reply setting = element::setValue(*attempt.tab, attempt.spot(), attempt.action.text);
  const auto plan = co_await attempt.tab->valueIfStill(attempt.scope, planning);
  if (plan && plan->is_object()) co_return co_await fillSegments(attempt, plan->get_object());
  co_return co_await unlessRefused(attempt, setting);
}

Async<Sighting> atFocus(Attempt& attempt) {
  core::Action action;
  action.operation = core::Operation::press;
  return attempt.aimNow(std::move(action));
}

/// Clicks a field that opens something. If that puts the focus in a field of its own, as a
/// search overlay does, the text is meant for that one.
Async<Delivery> openField(Attempt& attempt) {
  const core::Control clicked = attempt.target();
  const Sighting before = co_await atFocus(attempt);
  Delivery delivery = co_await click(attempt);
  if (!arrived(delivery)) co_return delivery;
  co_await attempt.settling.react(attempt.scope);
  Sighting after = co_await atFocus(attempt);
  const auto& field = after.aim.target;
  if (!after.spot || !field || !field->editable) co_return delivery;
  const bool handedOn =
      (!before.aim.target || before.aim.target->ref != field->ref) &&
      clicked.inputType != "password" && field->inputType != "password" &&
      after.spot->frame.isolated.uniqueId == attempt.spot().frame.isolated.uniqueId;
  if (handedOn || field->ref == clicked.ref) attempt.sighting = std::move(after);
  co_return delivery;
}

Async<Delivery> typeAtFocus(Attempt& attempt, std::string text) {
  const core::Control field = attempt.target();
  if (text.empty()) co_return Delivery();
  if (!field.editable) {
    for (const std::string& key : codePoints(text)) co_await enter(attempt, key);
    co_return Delivery();
  }
  const FieldState before = co_await stateOf(attempt);
  if (!hasFocus(before)) co_return withheld("The focus moved just before the input.");
  if (core::flagAt(*before, "strayCaret") && stringAt(*before, "manner") != "code" &&
      !text.ends_with(' ') && !text.ends_with('\n')) {
    co_return withheld(
        "the field holds text, and this would run into its first word. Place the caret to add to "
        "it, "
        "or select it all to replace it. Write: `press Ctrl+A, type \"…\"`");
  }
  if (stringAt(*before, "manner") == "code") {
    co_await pasteCode(attempt, text, false);
  } else {
    co_await enter(attempt, text);
  }
  const FieldState after = co_await stateOf(attempt);
  const bool kept = !after || after != before || stringAt(*after, "value").ends_with(text);
  co_return kept ? Delivery() : failed("The field did not take the text.");
}

Async<std::optional<std::string>> retypeKeyByKey(Attempt& attempt, std::string text) {
  const FieldState state = co_await focus(attempt, true);
  if (hasFocus(state)) {
    co_await enter(attempt, "");
    co_await attempt.settling.react(attempt.scope);
    co_await enterKeyByKey(attempt, text);
    co_await attempt.settling.react(attempt.scope);
  }
  ReadBack readBack(attempt, text);
  co_return co_await readBack.mismatch();
}

/// The answer about a part of the text has come after that about all of it, and many pages go by
/// the last to come.
Async<> retypeLastKey(Attempt& attempt, std::string text) {
  const FieldState state = co_await stateOf(attempt);
  if (!hasFocus(state) || stringAt(*state, "value") != text) co_return;
  co_await enter(attempt, "");
  co_await attempt.settling.react(attempt.scope);
  // Backspace takes all the code points of an emoji, and a mask's separator too.
  const FieldState shorter = co_await stateOf(attempt);
  if (!hasFocus(shorter)) co_return;
  // A number field that shows "-" has no value.
  const std::string left(stringAt(*shorter, "value"));
  if (!left.empty() && text.starts_with(left)) {
    text.erase(0, left.size());
  } else {
    const FieldState selected = co_await focus(attempt, true);
    if (!hasFocus(selected)) co_return;
  }
  for (const std::string& key : codePoints(text)) {
    co_await enter(attempt, key);
    co_await attempt.settling.react(attempt.scope);
  }
}

/// `state` is that of the focused field, whose content is selected.
Async<Delivery> replaceContent(Attempt& attempt, std::string text, json::object state) {
  const json::array boxes = core::arrayAt(state, "boxes");
  const double maxLength = boxes.empty() ? core::numberAt(state, "maxLength") : 0;
  const bool overflows = maxLength > 0 && static_cast<double>(codePoints(text).size()) > maxLength;
  if (!boxes.empty() && !text.empty()) {
    co_await spread(attempt, text, boxes);
  } else if (overflows) {
    co_await enterKeyByKey(attempt, text);  // A full field may pass the focus on.
  } else if (stringAt(state, "manner") == "keys" && !text.empty() && text.size() <= maxSingleKeys) {
    co_await enterAsKeys(attempt, text);
  } else if (!text.empty() || !stringAt(state, "value").empty()) {
    co_await enter(attempt, text);
  }

  ReadBack atOnce(attempt, text);
  attempt.lookAhead();
  const bool reacted = co_await attempt.settling.react(attempt.scope);
  auto shown = co_await atOnce.mismatch();
  const bool heldAtFirst = !shown;
  const Episode& episode = attempt.commons.episode;
  if (episode.overtaken && !episode.wrote && heldAtFirst && boxes.empty() && !text.empty())
    co_await retypeLastKey(attempt, text);
  if (reacted || episode.overtaken) {
    ReadBack afterwards(attempt, text);
    shown = co_await afterwards.mismatch();
  }
  if (!shown) co_return Delivery();

  // A page that has sent the text off must not get it twice, and may have emptied the field.
  if (episode.wrote && shown->empty() && (heldAtFirst || core::showsText(episode.written, text)))
    co_return Delivery();
  if (shown->empty()) {
    const Reply echo = element::echoOf(*attempt.tab, attempt.spot(), text);
    const auto taken = co_await attempt.tab->valueIfStill(attempt.scope, echo);
    if (taken == json::value("alone")) co_return Delivery();
    if (taken == json::value("in words")) co_return notKept(text, "", maxLength);
  }
  const bool sent = episode.wrote || (heldAtFirst && episode.fetched);
  if (!sent && boxes.empty() && !overflows) shown = co_await retypeKeyByKey(attempt, text);
  co_return shown ? notKept(text, *shown, maxLength) : Delivery();
}

}  // namespace

Async<Delivery> type(Attempt& attempt) {
  const core::Control aimed = attempt.target();
  if (isSetByPicker(aimed)) co_return co_await setAsPicker(attempt);
  if (!hasTarget(attempt.action)) {
    co_return co_await typeAtFocus(attempt, textFor(aimed, attempt.action.text));
  }

  const bool opens = aimed.hasPopup || aimed.role == "combobox" || !aimed.editable;
  const bool clicks = opens && !(aimed.editable && aimed.expanded.value_or(false) && aimed.focused);
  if (clicks) {
    Delivery opening = co_await openField(attempt);
    if (!arrived(opening)) co_return opening;
  }
  const std::string text = textFor(attempt.target(), attempt.action.text);
  FieldState state;
  if (attempt.target().editable) state = co_await focus(attempt, true);
  if (!hasFocus(state)) {
    const std::string why = attempt.target().editable
                                ? "The field does not keep the focus, so nothing was typed."
                                : "It takes no typing; choose from what it opens.";
    co_return clicks ? failed(why) : withheld(why);
  }

  if (stringAt(*state, "manner") == "code") {
    co_return co_await replaceCode(attempt, text, core::flagAt(*state, "onMac"));
  }
  co_return co_await replaceContent(attempt, text, *state);
}

Async<Delivery> press(Attempt& attempt) {
  if (attempt.sighting.aim.target) {
    // The key was approved for this control, so it goes to no other.
    FieldState state;
    if (hasTarget(attempt.action)) {
      state = co_await focus(attempt, false);
    } else {
      state = co_await stateOf(attempt);
    }
    if (!hasFocus(state)) co_return withheld("The target does not have the focus.");
  }
  const Chord chord = parseChord(attempt.action.text);
  const std::string& key = chord.back().key;
  if (key.starts_with("Page") || key == "Home" || key == "End") attempt.settling.expectPaint();
  const auto send = [&] { return strike(*attempt.tab, attempt.spot().frame, chord); };
  if (key == "Enter" && attempt.sighting.aim.surroundings.defaultButton &&
      attempt.target().editable)
    co_return co_await guarded(attempt, send);
  co_await attempt.tab->taken(attempt.scope, send());
  co_return Delivery();
}

Async<Delivery> select(Attempt& attempt) {
  const std::vector<core::Option> options = attempt.target().options;
  const std::string wanted = core::folded(attempt.action.text);
  const auto labelled = std::find_if(options.begin(), options.end(), [&](const auto& option) {
    return core::folded(option.label) == wanted;
  });
  const std::size_t index = attempt.action.option.value_or(labelled - options.begin());
  if (index >= options.size()) co_return withheld("It has no such option.");
  // The options may have changed since the index was observed.
  const bool moved = labelled != options.end() && core::folded(options[index].label) != wanted;
  if (moved) co_return withheld("Its options have changed.");
  const Reply choosing = element::chooseOption(*attempt.tab, attempt.spot(), index,
                                               options[index].label, !attempt.action.deselect);
  co_return co_await unlessRefused(attempt, choosing);
}

}  // namespace jevbridge::browser
