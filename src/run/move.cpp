#include "run/move.hpp"

#include <jevbridge/core/web/url.hpp>

namespace jevbridge::run {

using core::Operation;

const char* familyOf(Operation operation) {
  switch (operation) {
    case Operation::type:
    case Operation::upload:
      return "fill";
    case Operation::select:
      return "select";
    case Operation::scroll:
      return "scroll";
    case Operation::wait:
      return "wait";
    case Operation::script:
      return "script";
    case Operation::back:
    case Operation::forward:
    case Operation::reload:
    case Operation::navigate:
    case Operation::new_tab:
    case Operation::switch_tab:
    case Operation::close_tab:
      return "navigate";
    default:
      return "click";
  }
}

std::string mannerOf(const Move& move) {
  const core::Action& action = move.action;
  if (action.append || action.deselect) return action.append ? "append" : "deselect";
  if (action.deltaY != 0) return action.deltaY > 0 ? "down" : "up";
  if (action.deltaX != 0) return action.deltaX > 0 ? "right" : "left";
  if (action.to) return fmt::format("to {:.0f},{:.0f}", action.to->x, action.to->y);
  return move.aim.destination ? "to \"" + move.aim.destination->name + '"' : "";
}

std::optional<std::string> fillIn(const Run& run, Move& move) {
  core::Action& action = move.action;
  for (std::string* ref : {&action.ref, &action.toRef}) {
    if (ref->starts_with('@')) ref->erase(0, 1);
  }
  const auto textOf = [&](const core::Input& input) {
    move.carriesText = true;
    const bool secret = input.kind == core::Input::Kind::secret;
    return secret ? run.session->vault.reveal(input.name) : input.text;
  };
  const core::Input* named = core::findInput(run.inputs, action.valueName);
  const bool isFile = named && named->kind == core::Input::Kind::file;
  if (action.operation == Operation::upload && !isFile) {
    return fmt::format("\"{}\" is not one of the task's files, and only those can be uploaded.",
                       action.valueName);
  }
  if (!named && !action.valueName.empty()) {
    return fmt::format("No value is called \"{}\".", action.valueName);
  }
  move.shownText = named ? "{" + named->name + "}" : action.text;
  if (!action.modifiers.empty()) move.shownText = "with " + action.modifiers;
  if (action.holdMs > 0) move.shownText = fmt::format("held for {} ms", action.holdMs);
  if (action.deselect) move.shownText = "not " + move.shownText;
  if (action.at && move.shownText.empty()) {
    move.shownText = fmt::format("at {:.0f},{:.0f}", action.at->x, action.at->y);
  }
  const bool takesText = familyOf(action.operation) != std::string_view("click") ||
                         action.operation == Operation::accept_dialog;
  if (action.operation == Operation::upload) {
    action.text = run.task.files.at(named->name);
    move.carriesText = true;
  } else if (named && takesText) {
    move.carriesText = true;
    if (action.text.empty()) action.text = textOf(*named);
  } else if (move.isWritten() && move.opensUrl()) {
    action.text = core::expandedUrl(action.text, run.inputs, textOf);
  } else if (move.isWritten()) {
    action.text = core::expanded(action.text, run.inputs, textOf);
  }

  if (move.opensUrl() && !action.text.empty()) {
    action.text = core::resolveUrl(run.session->page->url, action.text);
  }
  const bool byModel = move.intent.authored ||
                       (move.intent.source == core::Source::caller && run.task.untrustedCaller);
  const bool writes = move.opensUrl() || action.operation == Operation::type ||
                      action.operation == Operation::accept_dialog;
  if (byModel && writes && !action.text.empty()) move.carriesText = true;
  return std::nullopt;
}

}  // namespace jevbridge::run
