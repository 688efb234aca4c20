#include "deciders/agent/moves.hpp"

#include <jevbridge/core/data/codec.hpp>
#include <jevbridge/core/form/plan.hpp>
#include <jevbridge/core/form/secrets.hpp>
#include <jevbridge/core/page/controls.hpp>
#include <jevbridge/core/web/url.hpp>

#include "deciders/models/editing.hpp"
#include "deciders/steps/choosing.hpp"

namespace jevbridge::deciders {

namespace {

using core::Operation;

constexpr double longestWaitSeconds = 15;
constexpr double scrolledShare = 0.8;

struct Move {
  core::Action action;
  Intent intent;
  /// Set when the control may need several actions to take this.
  std::optional<core::Input> input;
};

/// Reads one call against the page that the model was shown.
class MoveReader {
 public:
  MoveReader(const Driver& driver, const json::object& arguments, const core::Observation& page,
             const Sources& sources)
      : driver_(driver), arguments_(arguments), page_(page), sources_(sources) {}

  Move read(const std::string& tool) {
    core::Action& action = move_.action;
    move_.intent.source = core::Source::agent;
    if (const auto risk = text("commits"); !risk.empty() && risk != "nothing") {
      move_.intent.judgedRisk.insert(core::enumNamed<core::RiskKind>(risk, "commits"));
    }
    action.ref = text("ref");
    if (tool == "click" || tool == "hover" || tool == "drag") {
      point(tool);
    } else if (core::hasWords("type append select upload", tool)) {
      enter(tool);
    } else if (tool == "check") {
      action.operation =
          core::flagAt(arguments_, "checked") ? Operation::check : Operation::uncheck;
    } else if (tool == "press") {
      press();
    } else if (tool == "scroll") {
      scroll();
    } else if (tool == "dialog") {
      answerDialog();
    } else if (tool == "tab") {
      changeTab();
    } else if (tool == "go") {
      action.operation = core::enumNamed<Operation>(text("where"), "where");
    } else if (tool == "wait") {
      action.operation = Operation::wait;
      const double seconds = core::numberAt(arguments_, "seconds", 2);
      action.timeoutMs = std::llround(std::clamp(seconds, 0.1, longestWaitSeconds) * 1000);
    } else if (tool == "navigate") {
      open(Operation::navigate);
    } else {
      author(Operation::script, "code");
    }
    return std::move(move_);
  }

 private:
  std::string text(std::string_view key) const { return core::stringAt(arguments_, key); }

  /// The control that keys would go to.
  const core::Control* field() const {
    if (!move_.action.ref.empty()) return page_.find(move_.action.ref);
    const auto focused = std::ranges::find_if(page_.controls, &core::Control::focused);
    return focused == page_.controls.end() ? nullptr : &*focused;
  }

  std::optional<core::Point> position(const std::string& prefix) const {
    const core::Viewport& viewport = driver_.task().viewport;
    const core::Point point{core::numberAt(arguments_, prefix + "x", -1),
                            core::numberAt(arguments_, prefix + "y", -1)};
    if (arguments_.contains(prefix + "ref")) {
      // Zeros are how a model that fills in every argument leaves these out.
      const core::Control* target = page_.find(text(prefix + "ref"));
      if (!target || (point.x <= 0 && point.y <= 0)) return std::nullopt;
      if (!core::encloses(target->box, {point.x, point.y, 1, 1})) {
        throw BadCall(
            fmt::format("{0}x and {0}y are the viewport's, and lie outside {0}ref", prefix));
      }
      if (core::hasRole(*target, "button link") || core::isToggle(*target)) return std::nullopt;
      return point;
    }
    if (point.x >= 0 && point.y >= 0) return point;
    throw BadCall(fmt::format("give {0}ref, or {0}x and {0}y within the {1} by {2} viewport",
                              prefix, viewport.width, viewport.height));
  }

  void point(const std::string& tool) {
    const std::string how = text("how");
    const bool plain = how != "double" && how != "right";
    if (how == "shift" || how == "ctrl")
      move_.action.modifiers = how == "shift" ? "Shift" : "Control";
    if (how == "hold") move_.action.holdMs = 2000;
    move_.action.operation = core::enumNamed<Operation>(plain ? tool : how + "_click", "how");
    move_.action.at = position("");
    if (move_.action.at) move_.action.ref.clear();
    if (tool != "drag") return;
    move_.action.to = position("to_");
    if (!move_.action.to) move_.action.toRef = text("to_ref");
  }

  void author(Operation operation, std::string_view key) {
    move_.action.operation = operation;
    move_.action.text = text(key);
    move_.intent.authored = true;
    if (move_.action.text.empty()) throw BadCall(fmt::format("\"{}\" is required", key));
  }

  /// Even a run that starts on a local file gives the model no way to name another.
  void open(Operation operation) {
    author(operation, "url");
    const auto url = core::parseUrl(core::resolveUrl(page_.url, move_.action.text));
    if (!url || !url->isWeb()) throw BadCall("only http and https URLs can be opened");
  }

  /// The input that the call names, or that its text spells out.
  const core::Input* suppliedInput(const core::Control* target) const {
    const core::Inputs& inputs = driver_.inputs();
    if (const std::string name = text("value"); !name.empty()) {
      if (const auto* input = core::findInput(inputs, name)) return input;
      std::vector<std::string> known;
      for (const auto& input : inputs) known.push_back(input.name);
      throw BadCall(fmt::format("the user supplied no \"{}\"{}; other text goes in \"text\"",
                                core::shortened(name, 60), core::suggestion(name, known)));
    }
    const std::string written = text("text");
    core::Inputs spelt;
    std::ranges::copy_if(inputs, std::back_inserter(spelt), [&](const core::Input& input) {
      return written == "{" + input.name + "}" ||
             (input.kind == core::Input::Kind::value && written == input.text);
    });
    if (spelt.empty()) return nullptr;
    // Of two equal values, a recipe must name the one that is meant for this field.
    if (spelt.size() > 1 && target) {
      const core::Observation field{.controls = {*target}};
      const auto bound = core::planForm(field, spelt).bound;
      if (!bound.empty()) return core::findInput(inputs, bound[0].input->name);
    }
    return core::findInput(inputs, spelt[0].name);
  }

  /// Sets the action's text from the call, if the model may put it into `target`.
  core::Input setText(const core::Control* target) {
    if (const auto* input = suppliedInput(target)) {
      if (input->kind == core::Input::Kind::secret && target &&
          !core::mayTakeSecret(*target, input->name)) {
        throw BadCall("that secret does not belong in that field");
      }
      move_.action.valueName = input->name;
      return *input;
    }
    if (!arguments_.contains("text")) throw BadCall("give \"text\" or \"value\"");
    move_.action.text = text("text");
    // Picking among the page's own options writes nothing.
    if (!target || core::isTextField(*target)) {
      if (driver_.task().suppliedTextOnly) throw Unsupplied("only values may be typed", target);
      if (const auto objection = sources_.objection(target, move_.action.text)) {
        throw Unsupplied(*objection, target);
      }
      move_.intent.authored = true;
    }
    return {"", core::Input::Kind::value, move_.action.text};
  }

  void enter(const std::string& tool) {
    const core::Control* target = field();
    if (!move_.action.ref.empty() && !target) {
      throw BadCall(fmt::format("the page has no control {}", core::shortened(text("ref"), 40)));
    }
    move_.action.append = tool == "append";
    move_.action.operation =
        core::enumNamed<Operation>(move_.action.append ? "type" : tool, "tool");
    const core::Input input = setText(target);
    if (move_.action.append && (!target->editable || input.kind != core::Input::Kind::value))
      throw BadCall("only text can be appended, and only to a text field");
    if (tool == "type" && target && dropsUnseenText(*target, input.text))
      throw BadCall("you have seen only a part of that text, and the rest would be lost");
    // Typing into a suggestion box must leave the choice to the next turn.
    const bool suggests =
        target && target->editable && (core::isDropdown(*target) || target->hasPopup);
    if (!move_.action.ref.empty() && !(tool == "type" && suggests)) move_.input = input;
  }

  void press() {
    move_.action.operation = Operation::press;
    move_.action.text = text("key");
    const core::Control* target = field();
    if (!target || !target->editable) return;
    // Otherwise a model could spell out, or paste, what it may not type.
    const std::string chord = core::asciiLower(move_.action.text);
    const bool writesNothing =
        chord == "control+a" || chord == "meta+a" || chord == "shift+tab" ||
        chord.starts_with("arrow") ||
        core::hasWords("enter tab escape backspace delete home end pageup pagedown", chord);
    if (writesNothing) return;
    if (core::holdsSecret(*target) || asksPersonalData(*target) ||
        driver_.task().suppliedTextOnly) {
      throw Unsupplied("that field is filled only with \"type\"", target);
    }
    move_.intent.authored = true;
  }

  void scroll() {
    core::Action& action = move_.action;
    action.operation = Operation::scroll;
    const std::string direction = text("direction");
    if (direction.empty() && !action.ref.empty()) return;
    const core::Control* region = page_.find(action.ref);
    const core::Viewport& viewport = driver_.task().viewport;
    const double share = direction == "up" || direction == "left" ? -scrolledShare : scrolledShare;
    const bool nested = region && region->role == "scrollable";
    if (direction == "left" || direction == "right") {
      action.deltaX = share * (nested ? region->box.width : viewport.width);
    } else {
      action.deltaY = share * (nested ? region->box.height : viewport.height);
    }
  }

  void answerDialog() {
    if (!page_.dialog)
      throw BadCall("no dialog is open; one drawn in the page has buttons to click");
    const bool accept = core::flagAt(arguments_, "accept");
    move_.action.operation = accept ? Operation::accept_dialog : Operation::dismiss_dialog;
    if (!accept || (text("text").empty() && text("value").empty())) return;
    core::Control prompt;
    prompt.role = "textbox";
    prompt.name = page_.dialog->message;
    prompt.editable = true;
    if (core::looksSecret(prompt.name)) prompt.inputType = "password";
    setText(&prompt);
  }

  void changeTab() {
    if (text("action") == "open") return open(Operation::new_tab);
    move_.action.operation =
        text("action") == "switch" ? Operation::switch_tab : Operation::close_tab;
    move_.action.text = text("id");
    if (move_.action.text.empty()) throw BadCall("\"id\" is required");
  }

  const Driver& driver_;
  const json::object& arguments_;
  const core::Observation& page_;
  const Sources& sources_;
  Move move_;
};

}  // namespace

Async<ActResult> makeMove(Driver& driver, std::string tool, json::object arguments,
                          core::ObservationPtr page, const Sources& sources) {
  const Move move = MoveReader(driver, arguments, *page, sources).read(tool);
  if (!move.input) co_return co_await driver.act(move.action, move.intent);
  if (move.action.append) {
    co_return co_await appendTo(driver, *page->find(move.action.ref), move.input->text,
                                move.intent);
  }
  if (move.action.operation == Operation::select && move.input->name.empty()) {
    co_return co_await choose(driver, move.action.ref, move.input->text, move.intent);
  }
  co_return co_await fill(driver, move.action.ref, *move.input, move.intent);
}

}  // namespace jevbridge::deciders
