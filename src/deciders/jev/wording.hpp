#pragma once

// Everything that a System One model is told, and how sure it must be. Each question asks for one
// literal judgement and names the state's fields in backticks; options that cannot help are
// withheld rather than argued against.

#include <array>
#include <cstddef>
#include <string_view>

#include <jevbridge/core/page/action.hpp>

namespace jevbridge::deciders::jev {

/// The least probability at which an answer is acted on.
namespace threshold {
inline constexpr double operation = 0.55;
inline constexpr double target = 0.55;
inline constexpr double submit = 0.6;
inline constexpr double binding = 0.7;
/// For a checkbox, radio group or select that the operation did not point at.
inline constexpr double setting = 0.8;
/// Text is not replaced while it is this likely that the goal adds to it.
inline constexpr double mayAppend = 0.3;
inline constexpr double clickAfterForm = 0.8;
inline constexpr double done = 0.85;
inline constexpr double lastAction = 0.85;
inline constexpr double risk = 0.6;
inline constexpr double riskKind = 0.7;
/// A form is sent by the decision that filled it only while the risk stays under this.
inline constexpr double harmless = 0.3;
/// A find among left-out controls is only shortlisted, so it needs little.
inline constexpr double shortlist = 0.2;
/// Every choice also needs this much confidence, and this many times the runner-up's probability.
inline constexpr double confidence = 0.45;
inline constexpr double margin = 1.3;
}  // namespace threshold

/// How much one request shows.
namespace bound {
inline constexpr std::size_t controls = 100;
inline constexpr std::size_t goalBytes = 8000;
inline constexpr std::size_t pageBytes = 4000;
/// The page text that goes with a question on one field, or on left-out controls.
inline constexpr std::size_t asideBytes = 1500;
/// Fewer controls are offered where their names would make the state larger than this.
inline constexpr std::size_t stateTokens = 12'000;
inline constexpr std::size_t verifiedPageBytes = 12'000;
inline constexpr std::size_t verifiedFields = 60;
inline constexpr std::size_t valueBytes = 160;
inline constexpr std::size_t noteBytes = 600;
inline constexpr std::size_t values = 40;
/// Of the goal, and as many again of the page.
inline constexpr std::size_t spans = 60;
/// The empty fields that are asked about along with one that needs text.
inline constexpr std::size_t companions = 8;
inline constexpr std::size_t actions = 20;
inline constexpr std::size_t fieldsPerValue = 24;
inline constexpr std::size_t settings = 16;
inline constexpr std::size_t optionsPerSetting = 24;
/// Once a select is known to be next, it is shown with this many.
inline constexpr std::size_t options = 1500;
inline constexpr std::size_t buttons = 12;
/// How many times a request is halved for a model with a small context.
inline constexpr int halvings = 3;
}  // namespace bound

/// A question's id, which the model never sees, and its instructions.
struct Prompt {
  std::string_view id;
  std::string_view text;
};

/// An option's label and description; the model sees both.
struct Wording {
  std::string_view label;
  std::string_view text;
};

/// A yes-or-no question, and what each answer means.
struct Claim {
  Prompt prompt;
  std::string_view yes;
  std::string_view no;
};

namespace ask {
inline constexpr Prompt operation{
    "operation",
    "Which operation is the next step towards `goal` on this page? `recent_actions` are already "
    "done. Fields are filled and set before their form is submitted."};
inline constexpr Prompt clickTarget{"click_target",
                                    "Which element should be clicked next for `goal`?"};
inline constexpr Prompt typeTarget{"type_text_target",
                                   "Which field should be typed into next for `goal`?"};
inline constexpr Prompt selectTarget{"select_target",
                                     "Which dropdown should be changed next for `goal`?"};
inline constexpr Prompt hoverTarget{"hover_target",
                                    "Which element should be hovered over next for `goal`?"};
inline constexpr Prompt keyTarget{"press_key_target",
                                  "Which element should receive the next key press for `goal`?"};
inline constexpr Prompt key{"key", "Which key should be pressed next for `goal`?"};
inline constexpr Prompt scrollTarget{"scroll_target",
                                     "Which area should be scrolled next for `goal`?"};
inline constexpr Prompt dragTarget{"drag_target",
                                   "Which element should be dragged next for `goal`?"};
inline constexpr Prompt dropTarget{"drop_target",
                                   "Where should the dragged element be dropped for `goal`?"};
inline constexpr Prompt tab{"tab", "Which browser tab is needed next for `goal`?"};
inline constexpr Prompt clickAfterForm{
    "click_after_form",
    "Once the text fields, checkboxes and dropdowns of this form are as `goal` asks, which element "
    "should be clicked next?"};
inline constexpr Prompt riskKind{
    "risk_kind", "What does the next action towards `goal` on this page commit to?"};
inline constexpr Prompt verdict{"verdict", "Does `page` show that `goal` has been achieved?"};
inline constexpr Prompt verdictOnTrail{
    "verdict",
    "Does `page` show that `goal` has been achieved? Where it confirms a change without its "
    "details, `observed` has what the fields held when they were sent. An action or a request "
    "alone proves nothing."};
inline constexpr Prompt verdictOnAnswer{
    "verdict", "Does `page` show that `answer` is the right answer to `goal`?"};
inline constexpr Prompt answer{"answer", "Which of these answers the question in `goal`?"};

// These are asked several times in a request, so their ids get a number. `{}` is their subject.
inline constexpr Prompt binding{"field_for_value",
                                "Which field on this page should receive {} for `goal`?"};
inline constexpr Prompt value{"value_for_field",
                              "Which text should be entered next in {} for `goal`?"};
inline constexpr Prompt edit{"edit", "Which change is still to be made in {} for `goal`?"};
inline constexpr Prompt toggle{"toggle", "Which state do `goal` and `values` ask for in {}?"};
inline constexpr Prompt option{"option", "Which option do `goal` and `values` ask for in {}?"};
inline constexpr Prompt shortlist{"shortlist", "Which element is needed next for `goal`?"};

inline constexpr Claim done{{"done", "Does `page` show that all of `goal` has been achieved?"},
                            "Everything that the goal asks for has happened.",
                            "Something is still to be done or submitted."};
inline constexpr Claim answered{{"done", "Does `page` show the answer to `goal`?"},
                                "The answer is on this page, and nothing is left to do.",
                                "It is elsewhere, or something is still to be done."};
inline constexpr Claim lastAction{
    {"last_action", "Will one more click, or submitting this page's form, finish `goal`?"},
    "That is the final step.",
    "More steps follow it."};
inline constexpr Claim risk{
    {"risk", "Is the next click or key press towards `goal` on this page irreversible?"},
    "It pays or orders, deletes, sends or publishes, accepts terms, or changes account security.",
    "It searches, opens something, fills or saves a form, answers a cookie banner, or signs in."};
}  // namespace ask

namespace operation {
inline constexpr Wording click{"CLICK", "Click a button, link, checkbox, list option or date."};
inline constexpr Wording type{
    "TYPE_TEXT", "Type, change or add to a field's text, supplied or not, or set a slider."};
inline constexpr Wording select{"SELECT", "Select an option in a dropdown."};
inline constexpr Wording upload{"UPLOAD", "Upload a supplied file."};
inline constexpr Wording enter{"PRESS_ENTER", "Press Enter to submit the text in a field."};
inline constexpr Wording escape{"PRESS_ESCAPE", "Press Escape to close what is open."};
inline constexpr Wording key{"PRESS_KEY", "Press an arrow key or another key."};
inline constexpr Wording hover{"HOVER", "Hover over an element to reveal more."};
inline constexpr Wording doubleClick{"DOUBLE_CLICK", "Double-click an element."};
inline constexpr Wording rightClick{"RIGHT_CLICK", "Right-click an element."};
inline constexpr Wording drag{"DRAG", "Drag an element onto another."};
inline constexpr Wording scrollDown{"SCROLL_DOWN", "Scroll down to load more content."};
inline constexpr Wording scrollUp{"SCROLL_UP", "Scroll up to earlier content."};
inline constexpr Wording more{"MORE_ELEMENTS", "Search the elements that were left out."};
inline constexpr Wording back{"BACK", "Go back to the previous page."};
inline constexpr Wording forward{"FORWARD", "Go forward to the next page."};
inline constexpr Wording reload{"RELOAD", "Reload the page."};
inline constexpr Wording switchTab{"SWITCH_TAB", "Switch to another browser tab."};
inline constexpr Wording closeTab{"CLOSE_TAB", "Close this browser tab."};
inline constexpr Wording accept{"ACCEPT_DIALOG", "Accept the dialog (OK)."};
inline constexpr Wording dismiss{"DISMISS_DIALOG", "Dismiss the dialog (Cancel)."};
inline constexpr Wording wait{"WAIT", "Wait while the page is loading."};
inline constexpr Wording done{"DONE", "The goal has been achieved."};
inline constexpr Wording answered{"DONE", "The page shows the answer."};
inline constexpr Wording blocked{"BLOCKED", "Nothing here leads towards the goal."};
}  // namespace operation

namespace option {
inline constexpr std::string_view none = "none";
inline constexpr Wording noElement{none, "None of these."};
inline constexpr Wording notNow{none, "None of these, or not yet."};
inline constexpr Wording noValue{none, "None of these belongs there."};
inline constexpr Wording notAsked{none, "They say nothing about it."};
inline constexpr Wording noAnswer{none, "None of these is the answer."};
inline constexpr Wording keep{none, "None: it stays as it is."};
inline constexpr Wording replace{"replace", "Another value instead of the one it holds."};
inline constexpr Wording append{"append", "More text after the text it holds."};
inline constexpr Wording clear{"clear", "It is emptied."};
inline constexpr Wording checked{"checked", "On."};
inline constexpr Wording unchecked{"unchecked", "Off."};
inline constexpr Wording wholePage{"page", "The whole page."};
inline constexpr Wording focus{"focus", "Whatever has the focus."};
inline constexpr Wording enter{"enter", "No click: press Enter in the field."};

inline constexpr Wording satisfied{"SATISFIED",
                                   "The page shows that everything the goal asks for is done."};
inline constexpr Wording notSatisfied{
    "NOT_SATISFIED", "The page shows an error, something else, or work still to be submitted."};
inline constexpr Wording insufficient{"INSUFFICIENT_EVIDENCE", "The page does not show either."};

inline constexpr std::array<std::string_view, 14> keys{
    "ArrowRight", "ArrowLeft", "ArrowUp", "ArrowDown", "Enter",    "Space",     "Tab",
    "Shift+Tab",  "Home",      "End",     "PageUp",    "PageDown", "Backspace", "Delete"};

struct Risk {
  core::RiskKind kind;
  Wording wording;
};
inline constexpr std::array<Risk, 5> risks{{
    {core::RiskKind::send, {"send", "Sending or publishing."}},
    {core::RiskKind::purchase, {"purchase", "Paying, ordering or moving money."}},
    {core::RiskKind::delete_, {"delete", "Deleting."}},
    {core::RiskKind::terms, {"terms", "Accepting terms."}},
    {core::RiskKind::account, {"account", "Changing account security."}},
}};
}  // namespace option

/// Words of a goal or page that put a rarely needed option on offer.
namespace cue {
inline constexpr std::string_view doubleClick = "double doppelklick doppelklicke doble duplo 双";
inline constexpr std::string_view rightClick = "right context rechtsklick droit derecho 右";
inline constexpr std::string_view drag = "drag dragging";
inline constexpr std::string_view hover = "hover hovering mouseover";
inline constexpr std::string_view key = "press key keys keyboard shortcut arrow taste touche tecla";
inline constexpr std::string_view modifier = "control ctrl alt shift meta cmd";
inline constexpr std::string_view reload = "reload refresh";
/// In the name of a field that wants an earlier field's text again.
inline constexpr std::string_view repeat = "confirm confirmation repeat again retype verify re";
}  // namespace cue

/// Facts put in the state.
namespace say {
inline constexpr std::string_view leftOut = "{} more elements are left out of this list.";
inline constexpr std::string_view unsubmitted = "What was entered has not been submitted yet.";
inline constexpr std::string_view alert = "The page showed an alert: \"{}\"";
inline constexpr std::string_view refused = "{} did not work: {}";
inline constexpr std::string_view namedValue = "the value `{}` = \"{}\"";
inline constexpr std::string_view quotedValue = "the text \"{}\"";
inline constexpr std::string_view heldValue = "from the field {}, {}";
inline constexpr std::string_view secret = "the secret `{}`";
inline constexpr std::string_view file = "the file `{}` = \"{}\"";
inline constexpr std::string_view hidden = "(secret)";
inline constexpr std::string_view option = "option \"{}\", in \"{}\"";
inline constexpr std::string_view radios = "the radio group \"{}\"";
inline constexpr std::string_view key = "The {} key.";
inline constexpr std::string_view tab = "tab \"{}\" at {}";
}  // namespace say

}  // namespace jevbridge::deciders::jev
