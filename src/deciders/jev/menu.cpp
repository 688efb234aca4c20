#include "deciders/jev/menu.hpp"

#include <algorithm>

namespace jevbridge::deciders::jev {
namespace {

using core::Control;
using core::Operation;

bool isClickable(const Control& control) {
  if (core::hasRole(control, "select file scrollable droptarget")) return false;
  if (core::isRadio(control)) return !control.checked.value_or(false);
  // A text field is clicked only for the list or calendar that it may open.
  return !control.editable || (!control.focused && (control.value.empty() || control.hasPopup));
}

/// A fixed list, and the chords such as "Control+k" that the goal spells out.
Options keysFor(std::string_view goal) {
  Options keys;
  for (const auto key : option::keys) keys.add(key, fmt::format(say::key, key));
  for (auto word : core::piecesOf(goal)) {
    while (!word.empty() && core::contains("\"'.,;", word.substr(0, 1))) word.remove_prefix(1);
    word = word.substr(0, word.find_first_of("\"'.,;"));
    const std::string modifier = core::asciiLower(word.substr(0, word.find('+')));
    if (modifier.size() + 1 < word.size() && core::hasWords(cue::modifier, modifier)) {
      keys.add(word, fmt::format(say::key, word));
    }
  }
  return keys;
}

}  // namespace

Menu::Menu(const Scene& scene, Request& request) : scene_(scene), request_(request) {
  if (scene.page->dialog) {
    offer(operation::accept, Operation::accept_dialog);
    offer(operation::dismiss, Operation::dismiss_dialog);
  } else {
    offerPointer();
    offerFields();
    offerKeys();
    offerScrolling();
    if (scene.offer.leftOut > 0) items_.push_back({operation::more, Move::Kind::more});
    offerNavigation();
    offer(operation::wait, Operation::wait);
    items_.push_back({scene.asks ? operation::answered : operation::done, Move::Kind::done});
    items_.push_back({operation::blocked, Move::Kind::blocked});
  }
  Options operations;
  for (const auto& item : items_) operations.add(item.wording);
  request.askFirst(ask::operation, std::move(operations));
}

void Menu::offer(const Wording& wording, Operation operation, std::string text) {
  const core::Action action{.operation = operation, .text = std::move(text)};
  if (!scene_.progress.isResting(operation, subjectOf(action))) {
    items_.push_back({wording, Move::Kind::act, action});
  }
}

/// Offers an operation if some control `fits`, and asks which.
template <class Fits>
bool Menu::offerOn(const Wording& wording, Operation operation, const Prompt& prompt, Fits fits) {
  Options targets;
  bool withheld = scene_.offer.leftOut > 0;
  const auto consider = [&](const Control& control) {
    if (!fits(control)) return;
    const bool filled = operation == Operation::type && scene_.progress.isFilled(control.ref);
    const Operation made = operation == Operation::click ? clickOn(control).operation : operation;
    if (control.disabled || filled || scene_.progress.isResting(made, control.ref) ||
        targets.size() + 1 == scene_.mostOptions) {
      withheld = true;
    } else {
      targets.add(control.ref, describeControl(control));
    }
  };
  for (const Control* control : scene_.offer.controls) consider(*control);
  for (const Control& text : scene_.texts) consider(text);
  if (targets.size() == 0) return false;
  // Forced to choose while its favourite is missing, a model would be sure of the next best.
  if (withheld || targets.size() == 1) targets.add(option::noElement);
  if (!request_.ask(prompt, std::move(targets))) return false;
  const bool fills = operation == Operation::type || operation == Operation::select;
  items_.push_back(
      {wording, fills ? Move::Kind::fill : Move::Kind::act, {.operation = operation}, &prompt});
  return true;
}

void Menu::offerPointer() {
  if (offerOn(operation::click, Operation::click, ask::clickTarget, isClickable)) {
    const auto also = [&](const Wording& wording, Operation operation) {
      items_.push_back({wording, Move::Kind::act, {.operation = operation}, &ask::clickTarget});
    };
    if (scene_.mentions(cue::doubleClick)) also(operation::doubleClick, Operation::double_click);
    if (scene_.mentions(cue::rightClick)) also(operation::rightClick, Operation::right_click);
  }
  const bool hoverAnything = scene_.mentions(cue::hover);
  offerOn(operation::hover, Operation::hover, ask::hoverTarget, [&](const Control& control) {
    return control.revealsOnHover || (hoverAnything && !core::takesValue(control));
  });
  const bool dragAnything = scene_.goalMentions(cue::drag);
  const auto drags = [&](const Control& control) {
    return control.role == "draggable" || (dragAnything && !core::takesValue(control));
  };
  if (offerOn(operation::drag, Operation::drag, ask::dragTarget, drags)) {
    const auto receives = [](const Control& control) {
      return control.role != "link" && !core::takesValue(control);
    };
    // The second question belongs to the same operation, and without it there is none.
    offerOn(operation::drag, Operation::drag, ask::dropTarget, receives);
    items_.pop_back();
  }
}

void Menu::offerFields() {
  offerOn(operation::type, Operation::type, ask::typeTarget, takesText);
  offerOn(operation::select, Operation::select, ask::selectTarget,
          [](const Control& control) { return control.role == "select"; });
  if (std::ranges::count(scene_.pending(), core::Input::Kind::file, &core::Input::kind) > 0) {
    items_.push_back({operation::upload, Move::Kind::fill, {.operation = Operation::upload}});
  }
}

void Menu::offerKeys() {
  const auto& controls = scene_.offer.controls;
  const Control* typedLast = nullptr;
  for (const Control* control : controls) {
    const bool takesEnter = control->editable && !control->value.empty() &&
                            !core::hasWords("textarea richtext", control->inputType) &&
                            !scene_.progress.isResting(Operation::press, control->ref + "Enter");
    const bool ours = scene_.progress.isUnsubmitted(control->ref);
    if (takesEnter && (control->focused || (ours && !(typedLast && typedLast->focused)))) {
      typedLast = control;
    }
  }
  if (typedLast) {
    items_.push_back({operation::enter,
                      Move::Kind::act,
                      {.operation = Operation::press, .ref = typedLast->ref, .text = "Enter"}});
  }
  const auto isOpen = [](const Control* control) { return control->expanded.value_or(false); };
  const bool keysWanted = scene_.goalMentions(cue::key);
  if (keysWanted || !scene_.page->cover.empty() || std::ranges::any_of(controls, isOpen)) {
    offer(operation::escape, Operation::press, "Escape");
  }

  Options targets;
  targets.add(option::focus);
  for (const Control* control : controls) {
    if (control->role == "slider") targets.add(control->ref, describeControl(*control));
  }
  if ((keysWanted || targets.size() > 1) && request_.ask(ask::key, keysFor(scene_.goal))) {
    const Prompt* target = request_.ask(ask::keyTarget, targets) ? &ask::keyTarget : nullptr;
    items_.push_back({operation::key, Move::Kind::act, {.operation = Operation::press}, target});
  }
}

void Menu::offerScrolling() {
  const core::Observation& page = *scene_.page;
  bool below = page.moreBelow;
  bool above = page.moreAbove;
  Options areas;
  if (below || above) areas.add(option::wholePage);
  std::string onlyArea;
  for (const Control* control : scene_.offer.controls) {
    if (!control->moreBelow && !control->moreAbove) continue;
    areas.add(control->ref, describeControl(*control));
    onlyArea = control->ref;
    below = below || control->moreBelow;
    above = above || control->moreAbove;
  }
  const Prompt* target = request_.ask(ask::scrollTarget, areas) ? &ask::scrollTarget : nullptr;
  const auto add = [&](const Wording& wording, double direction) {
    items_.push_back({wording,
                      Move::Kind::act,
                      {.operation = Operation::scroll, .ref = onlyArea, .deltaY = direction},
                      target});
  };
  if (below) add(operation::scrollDown, 1);
  if (above) add(operation::scrollUp, -1);
}

void Menu::offerNavigation() {
  const core::Observation& page = *scene_.page;
  const auto actions = scene_.progress.actions(scene_.driver);
  // Going back to a sign-in form only leads to signing in again.
  const auto leftLast = std::find_if(actions.rbegin(), actions.rend(),
                                     [&](const auto& entry) { return entry.url != page.url; });
  const bool signedIn = std::any_of(leftLast, actions.rend(), [&](const auto& entry) {
    const auto* input = core::findInput(scene_.inputs, entry.valueName.value_or(""));
    return entry.url == leftLast->url && input && input->kind == core::Input::Kind::secret;
  });
  if (page.canGoBack && !signedIn) offer(operation::back, Operation::back);
  if (page.canGoForward) offer(operation::forward, Operation::forward);
  // After an action, reloading could send a form a second time.
  if ((!page.failure.empty() && actions.empty()) || scene_.goalMentions(cue::reload)) {
    offer(operation::reload, Operation::reload);
  }

  Options tabs;
  std::string onlyOther;
  std::string active;
  for (const auto& tab : page.tabs) {
    (tab.active ? active : onlyOther) = tab.id;
    if (tab.active || tabs.size() == scene_.mostOptions) continue;
    tabs.add(tab.id, fmt::format(say::tab, core::shortened(tab.title, bound::valueBytes),
                                 core::shortened(tab.url, bound::valueBytes)));
  }
  if (tabs.size() == 0) return;
  request_.ask(ask::tab, tabs);
  offer(operation::switchTab, Operation::switch_tab, tabs.size() == 1 ? onlyOther : "");
  offer(operation::closeTab, Operation::close_tab, active);
}

std::string subjectOf(const core::Action& action) {
  return action.ref + action.text;
}

core::Action clickOn(const Control& control) {
  core::Action action{.operation = Operation::click, .ref = control.ref};
  if (control.checked && core::hasRole(control, "checkbox radio switch")) {
    action.operation = *control.checked ? Operation::uncheck : Operation::check;
  }
  return action;
}

}  // namespace jevbridge::deciders::jev
