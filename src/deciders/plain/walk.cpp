#include "deciders/plain/walk.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include <utility>

#include "deciders/plain/touch.hpp"
#include "deciders/steps/locator.hpp"

namespace jevbridge::deciders::plain {
namespace {

using core::Operation;

constexpr int mostMoves = 16;

std::size_t wordsLeft(const Plan& plan) {
  std::size_t count = plan.lacksCommand ? 5 : 0;
  for (const Part& part : plan.left) count += 2 * std::max<std::size_t>(part.terms.size(), 1);
  return count;
}

/// Whether the page still shows what `part` names.
bool stillShows(const Scene& scene, const Part& part) {
  std::string text = scene.page->title + '\n' + scene.page->text;
  for (const Control* control : scene.usable) (text += '\n') += control->value;
  return part.picks() || holdsAll(stemsOf(text), stemsOf(nameIn(part)));
}

/// Whether a link says more of what it lists than the goal does: "Open tickets", "Your tickets".
bool narrows(const std::string& label, const Errand& errand) {
  if (hasOne(label, prose::ownPlaces) || hasOne(label, synonymsOf(errand.verb))) return false;
  if (hasOne(label, prose::owners) && !hasOne(errand.source, prose::owners)) return true;
  const Stems left = leftIn(label, errand.stems());
  return hasOne(label, "open|new|current") ? !hasOne(errand.source, "open|new|current")
                                           : !left.empty() && !isOne(label, prose::hubs);
}

/// Whether its result depends on what else a list holds.
bool coversList(const Errand& errand) {
  return isOne(errand.verb, synonymsOf("download")) ||
         std::ranges::any_of(errand.parts, &Part::picks);
}

}  // namespace

StepFailure failureOf(const Errand& errand, const Plan& plan) {
  if (plan.unfilled != nullptr) {
    StepFailure failure(core::Status::needs_values,
                        fmt::format("\"{}\" must be filled in, and the goal gives no value for it",
                                    plan.unfilled->name));
    failure.field = core::mentionOf(*plan.unfilled);
    return failure;
  }
  if (!plan.doubt.empty()) {
    StepFailure failure(core::Status::ambiguous, plan.doubt);
    failure.candidates = mentionsOf(plan.rivals);
    return failure;
  }
  std::vector<std::string> words;
  for (const Part& part : plan.left) {
    if (!part.terms.empty()) words.push_back(part.text());
  }
  if (words.empty()) words.push_back(errand.verb);
  return {core::Status::blocked,
          fmt::format("nothing that was seen accounts for {}", core::quotedList(words))};
}

Async<Footing> Walk::run(core::ObservationPtr from) {
  way_.from = std::move(from);
  std::optional<Footing> nearest;
  bool waited = false;
  for (int moves = 0;;) {
    const auto page = co_await hand_.look();
    const TimePoint began = Clock::now();
    way_.foreign = foreign_;
    const Scene scene(page, way_, inputs_);
    Plan plan = planFor(scene, *errand_, copied_);
    if (plan.isWhole() && !way_.narrowedBy.empty() && coversList(*errand_))
      plan.doubt =
          fmt::format("the list under \"{}\" may not be the one that is meant", way_.narrowedBy);
    seen_ += scene.names + '\n' + page->text + '\n';
    for (const Control* control : scene.usable)
      seen_ += fmt::format("{}\n{}\n", control->name, fmt::join(control->aliases, "\n"));
    if (plan.isWhole()) {
      note(errand_->source, began);
      co_return Footing{scene, plan};
    }
    const bool stuck = plan.unfilled != nullptr || !plan.rivals.empty() ||
                       (!plan.doubt.empty() && plan.left.size() <= 1);
    if (!nearest || stuck || wordsLeft(plan) < wordsLeft(nearest->plan))
      nearest = Footing{scene, plan};

    // Beside a model, a goal of many unknown words is better left to it from the start.
    const bool unsure = !guesses_ && plan.left.size() > 2;
    std::vector<Lead> leads;
    if (!stuck && !unsure && page->failure.empty() && !page->dialog)
      leads = leadsFrom(scene, *errand_, plan);
    std::erase_if(leads, [&](const Lead& lead) {
      const bool pressed =
          lead.passes == 0 && lead.control != nullptr && tried_.contains(lead.control->ref);
      return tried_.contains(lead.key) || pressed || (!guesses_ && lead.promise < Lead::opener);
    });
    note("Look further for: " + errand_->source, began);
    if (guesses_ && !stuck && !page->dialog && (leads.empty() || leads[0].promise < Lead::opener)) {
      const std::optional<Lead> hider = co_await hiderOf(scene, plan);
      if (hider) leads.insert(leads.begin(), *hider);
    }
    const int best = leads.empty() ? 0 : leads[0].promise;
    // What is still loading may be what the goal speaks of.
    if (best < Lead::opener && guesses_ && !std::exchange(waited, true)) {
      const auto later = co_await hand_.look(Look::patient);
      if (later->fingerprint != page->fingerprint) continue;
    }
    if (stuck || ++moves > mostMoves) break;
    // A move that the goal called for is not given up for a mere guess elsewhere.
    const bool betterBehind =
        guesses_ && best < Lead::someWords && std::ranges::any_of(forks_, [&](const Fork& fork) {
          return fork.promise > best + (way_.reached.size() > fork.way.reached.size()
                                            ? Lead::namedPlace
                                            : Lead::anyMenu - 5);
        });
    if (best == 0 || betterBehind) {
      if (!guesses_ || std::ranges::none_of(forks_, &Fork::promise)) break;
      co_await goBack();
      continue;
    }
    const Lead lead = leads[0];
    tried_.insert(lead.key);
    if (lead.control != nullptr && lead.entries.empty() && lead.promise != Lead::nextPage &&
        !lead.key.starts_with("hover"))
      tried_.insert(lead.control->ref);
    std::erase_if(leads, [&](const Lead& other) { return other.key == lead.key; });
    forks_.push_back({page, way_, leads.empty() ? 0 : leads[0].promise});
    co_await follow(scene, lead);
    waited &= lead.promise < Lead::search;
  }
  co_return *nearest;
}

/// The one closed menu, tab or branch that holds a word which is left over.
Async<std::optional<Lead>> Walk::hiderOf(Scene scene, Plan plan) {
  std::vector<std::string> words;
  for (const Part& part : plan.left) {
    if (!part.terms.empty() && !part.isSaying()) words.push_back(nameIn(part));
  }
  if (plan.left.empty() && errand_->aim == Aim::act) words.push_back(errand_->verb);
  for (const std::string& word : words) {
    const std::vector<Control> openers = co_await hand_.driver().findOpeners(word);
    const Controls found = those(scene.usable, [&](const Control& each) {
      return std::ranges::count(openers, each.ref, &Control::ref) > 0 && !each.submits &&
             !core::takesValue(each) && !isCommand(each.name);
    });
    if (found.size() != 1 || tried_.contains(found[0]->ref)) continue;
    const std::string key = scene.page->url + '\t' + found[0]->context + found[0]->name + word;
    if (!tried_.contains(key))
      co_return Lead{.promise = Lead::opener - 1, .control = found[0], .key = key};
  }
  co_return std::nullopt;
}

void Walk::note(const std::string& summary, TimePoint began) const {
  const std::chrono::duration<double, std::milli> taken = Clock::now() - began;
  Driver& driver = hand_.driver();
  driver.decided(core::Source::plain, driver.redacted(summary), {{"decisionMs", taken.count()}});
}

Async<> Walk::follow(Scene scene, Lead lead) {
  for (const Entry& entry : lead.entries) {
    const ActResult entered = co_await enter(hand_, *entry.control, entry.input);
    if (!entered.done()) co_return;
    if (lead.entries.size() > 1 && entry.control->editable)
      co_await takeSuggestion(hand_, scene.page, entry.input.text);
  }
  bool held = false;
  if (lead.hovers) {
    co_await hand_.act(Operation::hover, lead.control->ref);
  } else if (lead.control != nullptr) {
    const ActResult pressed = co_await press(hand_, *lead.control);
    held = pressed.kind == ActResult::Kind::forbidden;
  } else {
    const std::string ref = lead.entries.back().control->ref;
    co_await hand_.act(Operation::press, ref, "Enter");
  }
  auto page = co_await hand_.look();
  if (page->dialog) co_await hand_.act(Operation::dismiss_dialog, "");
  page = co_await hand_.look();
  // What the page shows of a write that was held is not so.
  if (held || page->fingerprint == scene.page->fingerprint) {
    forks_.pop_back();
    co_return;
  }
  // A link, tab or panel that was on offer earlier too takes back all the way since then.
  const auto offered = std::ranges::find_if(forks_, [&](const Fork& fork) {
    return lead.entries.empty() &&
           std::ranges::any_of(fork.page->controls, [&](const Control& each) {
             const bool isPanel =
                 each.expanded && !each.hasPopup && !hasOne(each.name, prose::menus);
             if (isPanel && each.ref == lead.control->ref) return true;
             return (core::leadsSomewhere(each) || each.role == "tab") &&
                    each.name == lead.control->name && each.href == lead.control->href &&
                    lead.passes == 0;
           });
  });
  if (offered != forks_.end()) way_ = offered->way;
  way_.from = scene.page;
  way_.passed += lead.passes;
  if (lead.entries.empty() && lead.passes == 0 && !lead.hovers) {
    const std::string label = way_.labels.emplace_back(labelOf(*lead.control));
    if (!lead.reaches.empty()) foreign_.merge(blank_);
    if (lead.reaches.empty() && startsWith(label, prose::openersOfNew)) {
      for (const Control* each : core::newControls(*page, *scene.page)) {
        if (!core::leadsSomewhere(*each)) blank_.insert(each->ref);
      }
    } else if (page->url != scene.page->url && narrows(label, *errand_)) {
      way_.narrowedBy = label;
    }
  }
  // A record or a search is what the goal asks for, whichever list led to it.
  if (std::ranges::any_of(errand_->parts, [&](const Part& part) {
        const bool isKindAlone = part.terms.size() == 1 && !part.terms[0].isProper() &&
                                 !isOne(part.cue, prose::topics) && !part.isName();
        return lead.reaches.contains(part.id) && (!isKindAlone || !lead.entries.empty());
      })) {
    way_.narrowedBy.clear();
  }
  // A link may lead out of the record again.
  const Scene there(page, {});
  for (const Part& part : errand_->parts) {
    const bool left = page->url != scene.page->url && !stillShows(there, part) &&
                      !way_.searched.contains(part.id);
    if (left && way_.reached.erase(part.id) > 0 && !way_.labels.empty())
      way_.labels.erase(way_.labels.begin(), way_.labels.end() - 1);
  }
  way_.reached.insert(lead.reaches.begin(), lead.reaches.end());
  if (!lead.entries.empty()) way_.searched.insert(lead.reaches.begin(), lead.reaches.end());
}

/// Returns to the last fork that has a lead left.
Async<> Walk::goBack() {
  while (forks_.back().promise == 0) forks_.pop_back();
  const Fork fork = forks_.back();
  forks_.pop_back();
  const Hand aside = hand_.aside();
  const auto page = co_await hand_.look();
  if (page->url != fork.page->url) {
    co_await aside.act(Operation::navigate, "", fork.page->url);
  } else if (page->cover != fork.page->cover ||
             std::ranges::any_of(core::newControls(*page, *fork.page),
                                 [](auto* each) { return each->role == "menuitem"; })) {
    co_await aside.act(Operation::press, "", "Escape");
  }
  way_ = fork.way;
}

}  // namespace jevbridge::deciders::plain
