#include "deciders/plain/evidence.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <jevbridge/core/check/readings.hpp>
#include <jevbridge/core/form/secrets.hpp>
#include <jevbridge/core/text/lexicon/failure.hpp>
#include <jevbridge/core/text/lexicon/risk.hpp>

#include "deciders/plain/forms.hpp"
#include "deciders/steps/keeping.hpp"

namespace jevbridge::deciders::plain {
namespace {

core::Check finding(bool passed, std::string detail) {
  return {"result_shown", passed, std::move(detail)};
}

const Control* sameField(const Control& field, const core::Observation& page) {
  if (const Control* now = page.find(field.ref)) return now;
  const Controls alike = those(core::pointersTo(page.controls), [&](const Control& other) {
    return other.role == field.role && other.name == field.name &&
           other.inputType == field.inputType && other.inMain == field.inMain &&
           other.group == field.group;
  });
  const Controls inRow =
      those(alike, [&](const Control& other) { return other.context == field.context; });
  return alike.size() == 1 ? alike[0] : (inRow.size() == 1 ? inRow[0] : nullptr);
}

bool holdsValue(const Control& field, const core::Input& input) {
  if (core::isToggle(field))
    return !core::truthOf(input.text) || field.checked == core::truthOf(input.text);
  return std::ranges::any_of(core::valuesOf(field), [&](const std::string& value) {
    return core::sameContent(input.text, value) ||
           core::Phrase(input.text).fitTo(value) >= core::Fit::whole;
  });
}

std::size_t linesShowing(const core::Observation& page, std::string_view text) {
  const std::string_view first = text.substr(0, text.find('\n'));
  const core::Phrase value(first);
  // A short name is not shown by a longer one.
  const bool isName = value.words().size() <= 3;
  const auto shows = [&](std::string_view line) {
    return isName ? value.isIn(line) : core::showsText(line, first);
  };
  // A row's text knows where its cells end, which a line of the page may not.
  return std::ranges::count_if(core::piecesOf(page.text, '\n'), shows) +
         std::ranges::count_if(page.controls, [&](const Control& control) {
           return !control.editable && control.options.empty() && !control.contextParts.empty() &&
                  shows(control.contextParts);
         });
}

/// The new line that tells of success or of failure; a failure first.
std::string messageOf(const Deed& deed, const core::Observation& page, bool failure) {
  constexpr std::size_t longestMessage = 160;
  const std::string shown = page.text + '\n' + page.fleeting;
  for (const auto line : core::linesOnlyIn(shown, deed.before->text)) {
    const bool echoes = std::ranges::any_of(deed.entries, [&](const auto& entry) {
      return core::tellsOfFailure(entry.second.text) && core::contains(line, entry.second.text);
    });
    const bool named = std::ranges::count(page.controls, line, &Control::name) > 0;
    if (line.size() > longestMessage || echoes || named) continue;
    const bool fails = !core::contains(line, "\t") &&
                       (core::tellsOfFailure(line) ||
                        (hasOne(line, prose::regrets) && core::Words(line).size() > 3));
    if (failure ? fails
                : !fails && (hasOne(line, core::words::succeeding) ||
                             (hasOne(line, prose::outcomes) && !core::contains(line, "\t"))))
      return std::string(line);
  }
  return "";
}

bool isEntered(const std::pair<Control, core::Input>& entry) {
  return entry.second.kind != core::Input::Kind::secret && !core::holdsSecret(entry.first) &&
         !(entry.first.role == "checkbox" && entry.first.name.empty());
}

/// Whether the values may be on the page only because they were typed there.
bool onlyEchoes(const Deed& deed, const core::Observation& page) {
  return std::ranges::any_of(deed.entries, [&](const auto& entry) {
    const Control* now = sameField(entry.first, page);
    return isEntered(entry) && now != nullptr && holdsValue(*now, entry.second) &&
           !holdsValue(entry.first, entry.second);
  });
}

core::Check valuesShown(const Deed& deed, const core::Observation& page, bool reloaded) {
  std::string shown;
  bool hidden = false;
  for (const auto& entry : deed.entries) {
    const auto& [field, input] = entry;
    if (!isEntered(entry)) continue;
    const Control* now = sameField(field, page);
    if (now != nullptr && holdsValue(*now, input)) {
      if (!holdsValue(field, input)) shown = fmt::format("\"{}\" has its new value", field.name);
    } else if (now != nullptr &&
               (deed.aim == Aim::change || (deed.aim == Aim::act && core::isToggle(field))) &&
               field.role != "file" &&
               linesShowing(page, input.text) <= linesShowing(*deed.before, input.text)) {
      return finding(false, fmt::format("\"{}\" does not have its new value", field.name));
    } else if (!core::isToggle(field) &&
               linesShowing(page, input.text) >
                   (page.url == deed.before->url ? linesShowing(*deed.before, input.text) : 0)) {
      shown = fmt::format("the page shows \"{}\"", core::shortened(input.text, 80));
    } else {
      hidden |= field.editable;
    }
  }
  if (shown.empty() && !(reloaded && hidden)) {
    if (const std::string message = messageOf(deed, page, false); !message.empty())
      shown = fmt::format("the page says \"{}\"", message);
  }
  return finding(!shown.empty(), shown.empty() ? std::string(valuesNotShown) : shown);
}

core::Check commandShown(const Deed& deed, const core::Observation& page, bool redirected) {
  const bool praised = !messageOf(deed, page, false).empty();
  // A server that answers a form with a page of its own is as likely to be declining it.
  if (page.url != deed.before->url && !redirected && !praised)
    return finding(false, "the page does not say that it was done");
  const auto isRecord = [&](const Control& link) {
    return link.role == "link" && link.inMain &&
           core::Phrase(deed.record).fitTo(link.name) >= core::Fit::same;
  };
  if (deed.removes() && page.url != deed.before->url && !praised &&
      std::ranges::any_of(page.controls, isRecord))
    return finding(false, fmt::format("\"{}\" is still listed", deed.record));
  for (const Control& command : deed.commands) {
    const auto isUnchanged = [&](const Control& other) {
      return other.name == command.name && other.context == command.context &&
             other.checked == command.checked && other.selected == command.selected &&
             other.disabled == command.disabled;
    };
    // Another page may have the same button, but not the same row.
    const bool moved = page.url != deed.before->url && !Scene(deed.before, {}).isRepeated(command);
    const bool stays = !moved && std::ranges::count_if(page.controls, isUnchanged) >=
                                     std::ranges::count_if(deed.before->controls, isUnchanged);
    // "Add to basket" stays as it is, and the basket changes.
    const bool others =
        !deed.removes() &&
        (praised || (hasOne(command.name, "add") && page.text != deed.before->text));
    if (stays && !others)
      return finding(false, fmt::format("nothing shows that \"{}\" took effect", command.name));
  }
  return finding(true, "the page has changed accordingly");
}

/// Whether it was to save values, and not only to make the gestures that the goal names.
bool savesValues(const Deed& deed) {
  return deed.aim >= Aim::make && deed.aim <= Aim::act &&
         std::ranges::any_of(deed.entries, isEntered);
}

/// An editor may write, and keep its values over a reload, though nothing is saved yet.
std::string whyUnsaved(const Driver& driver, const Deed& deed, const core::ObservationPtr& page) {
  if (!savesValues(deed)) return "";
  if (const Controls buttons = unpressedOf(deed, page); !buttons.empty())
    return fmt::format("the form is still open, and \"{}\" was not pressed", buttons[0]->name);
  const auto isDraft = [&](std::string_view text) {
    return core::contains(core::asciiLower(text), "draft") && !hasOne(text, prose::pastDraft) &&
           !core::contains(core::asciiLower(driver.task().goal), "draft");
  };
  const auto saves = [&](const core::HistoryEntry& action) {
    return std::ranges::any_of(action.writes, [&](auto& write) { return !isDraft(write.url); });
  };
  // A file may be sent as it is chosen.
  const bool uploads =
      std::ranges::any_of(deed.entries, [](auto& entry) { return entry.first.role == "file"; });
  const std::size_t first = std::max(deed.earlierActions, uploads ? 0 : deed.beforeSaving);
  if (std::none_of(driver.history().begin() + first, driver.history().end(), saves))
    return "what was written may be only a draft";
  for (const auto line : core::linesOnlyIn(page->text, deed.before->text)) {
    if (!hasOne(line, "draft") || !isDraft(line) || isCommand(line) || startsWith(line, "save"))
      continue;
    const auto isOwn = [&](const auto& entry) {
      return entry.first.editable && core::contains(line, entry.second.text);
    };
    if (page->url == deed.before->url || hasOne(line, "saved") ||
        std::ranges::any_of(deed.entries, isOwn)) {
      return fmt::format("the page speaks of a draft: \"{}\"", core::shortened(line, 80));
    }
  }
  return "";
}

}  // namespace

Controls unpressedOf(const Deed& deed, const core::ObservationPtr& page) {
  const auto commits = [](const Control& command) { return !onlyAdds(command); };
  if (!savesValues(deed) || std::ranges::any_of(deed.commands, commits)) return {};
  const Scene scene(page, {});
  for (const auto& [field, input] : deed.entries) {
    const Control* now = sameField(field, *page);
    if (now == nullptr && (field.form.empty() || page->url != deed.before->url)) continue;
    Controls buttons = saversOf(scene, now == nullptr ? field : *now);
    if (!buttons.empty()) return buttons;
  }
  return {};
}

Deed lastDeedOf(const Driver& driver, const Errand& errand, const core::ObservationPtr& before) {
  Deed deed{errand.aim, errand.verb, before, driver.history().size() - 1,
            isOne(errand.verb, synonymsOf("download")) ? 0 : driver.downloads().size()};
  for (const core::HistoryEntry& action : driver.history()) {
    const Control* control = before->find(action.actionId);
    if (control == nullptr) continue;
    if (!core::takesValue(*control)) {
      deed.commands = {*control};
    } else if (action.textSummary && action.operation != core::Operation::press) {
      const core::Input* named = core::findInput(driver.inputs(), action.valueName.value_or(""));
      deed.entries.emplace_back(
          *control, named != nullptr ? *named : core::Input{.text = *action.textSummary});
      deed.entries.back().first.value.clear();
      deed.entries.back().first.options.clear();
    }
  }
  return deed;
}

bool asksIfSure(const core::Observation& page, const core::Observation& before) {
  return std::ranges::any_of(core::linesOnlyIn(page.text, before.text), [](std::string_view line) {
    return hasOne(line, core::words::askingIfSure);
  });
}

bool holdsAlready(const std::vector<Entry>& entries) {
  return !entries.empty() && std::ranges::all_of(entries, [](const Entry& each) {
    const Control& field = *each.control;
    if (core::isToggle(field) && !core::truthOf(each.input.text)) return false;
    // A field for tags shows each as a chip beside it.
    const bool isChip = field.value.empty() &&
                        core::Phrase(each.input.text).standingIn(core::partedContext(field)).fit ==
                            core::Fit::exact;
    return isChip || holdsValue(field, each.input);
  });
}

Async<core::Check> evidenceOf(Hand hand, Deed deed) {
  Driver& driver = hand.driver();
  auto page = co_await hand.look(Look::patient);
  if (deed.aim == Aim::search || deed.aim == Aim::open || isOne(deed.verb, "sort|filter")) {
    const bool changed = page->text != deed.before->text || page->url != deed.before->url;
    co_return finding(changed,
                      changed ? "the page has changed accordingly" : "the page has not changed");
  }
  if (const std::string complaint = messageOf(deed, *page, true);
      !complaint.empty() && (page->url == deed.before->url || onlyEchoes(deed, *page) ||
                             hasOne(complaint, prose::regrets)))
    co_return finding(false, fmt::format("the page said \"{}\"", complaint));
  // A page may write as it is left, so a write alone does not show that a command went through.
  if (asksIfSure(*page, *deed.before))
    co_return finding(false, "the page still asks whether it is meant");
  const bool signsIn = deed.aim == Aim::signIn;
  if (signsIn && std::ranges::count(page->controls, "password", &Control::inputType) > 0 &&
      onlyEchoes(deed, *page) == (page->url != deed.before->url))
    co_return finding(false, "the page still asks for a password");
  if (driver.downloads().size() > deed.earlierDownloads && deed.entries.empty())
    co_return finding(true, "a file was downloaded");
  if (!wroteSince(driver, deed.earlierActions)) co_return finding(false, "no write was sent");
  if (signsIn) co_return finding(true, "the page no longer asks for a password");
  if (const std::string why = whyUnsaved(driver, deed, page); !why.empty())
    co_return finding(false, why);
  const auto& writes = driver.history().back().writes;
  // The page is not the write's own answer.
  const bool redirected =
      writes.empty() || writes.back().status / 100 == 3 || writes.back().url != page->url;
  if (std::ranges::none_of(deed.entries, isEntered) || (deed.removes() && !deed.commands.empty()))
    co_return commandShown(deed, *page, redirected);

  const core::Check first = valuesShown(deed, *page, false);
  const bool sameDocument = std::ranges::any_of(
      deed.entries, [&](auto& entry) { return page->find(entry.first.ref) != nullptr; });

  if (!first.passed || !onlyEchoes(deed, *page) || (redirected && !sameDocument)) co_return first;
  const Hand aside = hand.aside();
  const std::string url = sameDocument ? "" : page->url;
  const auto again = sameDocument ? core::Operation::reload : core::Operation::navigate;
  co_await aside.act(again, "", url);
  page = co_await hand.look(Look::patient);
  co_return valuesShown(deed, *page, true);
}

}  // namespace jevbridge::deciders::plain
