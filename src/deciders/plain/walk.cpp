#include "deciders/plain/walk.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include <jevbridge/core/text/spans.hpp>

#include "deciders/plain/records.hpp"
#include "deciders/steps/choosing.hpp"
#include "deciders/steps/search.hpp"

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

std::string refOf(const Control& seen, const core::Observation& page) {
  const Control* now = core::successorOf(seen, page);
  return now == nullptr ? seen.ref : now->ref;
}

}  // namespace

Async<ActResult> enter(Hand hand, Control seen, core::Input input) {
  const std::string time = seen.inputType == "time" ? core::isoTimeOf(input.text) : "";
  if (!time.empty()) input = core::Input{.text = time};
  const auto dates = core::isoDatesOf(input.text);
  // A picker that writes its day out tells which of two readings is spelt as in the goal.
  if (dates.size() == 2 && seen.role != "select" && !seen.editable && seen.inputType != "date") {
    for (const std::string& date : dates) {
      const core::Input day{.text = date};
      const ActResult picked = co_await fill(hand.driver(), seen.ref, day, hand.intent());
      const auto page = co_await hand.look();
      const Control* field = page->find(seen.ref);
      if (!picked.done() || (field != nullptr && field->value == input.text)) co_return picked;
    }
    co_return ActResult{ActResult::Kind::failed,
                        fmt::format("\"{}\" could be either of two days", input.text)};
  }
  const auto page = co_await hand.look();
  const std::string ref = refOf(seen, *page);
  if (core::isRadio(seen) && input.text == "true")
    co_return co_await hand.act(Operation::check, ref);
  co_return co_await fill(hand.driver(), ref, input, hand.intent());
}

Async<ActResult> press(Hand hand, Control seen) {
  Search search(hand, Search::Reach::wait);
  Attempt attempt(ActResult::Kind::stale, "it is no longer on the page");
  bool closed = false;
  while (const auto page = co_await search.next()) {
    const std::string ref = refOf(seen, *page);
    attempt = Attempt(co_await hand.act(Operation::click, ref));
    if (attempt.result.kind == ActResult::Kind::obstructed && !std::exchange(closed, true)) {
      const Hand aside = hand.aside();
      // Escape would close the dialog around the control.
      const std::string key = page->cover.empty() ? "Escape" : "Tab";
      co_await aside.act(Operation::press, "", key);
      search.resume();
    } else if (attempt.done() || hand.intent().exploring || !search.retries(attempt)) {
      break;
    }
  }
  co_return attempt.result;
}

Async<Footing> Walk::run(core::ObservationPtr from) {
  way_.from = std::move(from);
  std::optional<Footing> nearest;
  bool waited = false;
  for (int moves = 0;;) {
    const auto page = co_await hand_.look();
    const TimePoint began = Clock::now();
    const Scene scene(page, way_, inputs_);
    const Plan plan = planFor(scene, *errand_, copied_);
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
    const int best = leads.empty() ? 0 : leads[0].promise;
    note("Look further for: " + errand_->source, began);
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
    if (lead.control != nullptr && lead.entries.empty() && lead.promise != Lead::nextPage)
      tried_.insert(lead.control->ref);
    std::erase_if(leads, [&](const Lead& other) { return other.key == lead.key; });
    forks_.push_back({page, way_, leads.empty() ? 0 : leads[0].promise});
    co_await follow(scene, lead);
    waited &= lead.promise < Lead::search;
  }
  co_return *nearest;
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
  }
  // To click the entry that holds a submenu may be to choose it.
  if (lead.control != nullptr && lead.control->role == "menuitem" && lead.control->revealsOnHover) {
    co_await hand_.act(Operation::hover, lead.control->ref);
  } else if (lead.control != nullptr) {
    co_await press(hand_, *lead.control);
  } else {
    const std::string ref = lead.entries.back().control->ref;
    co_await hand_.act(Operation::press, ref, "Enter");
  }
  auto page = co_await hand_.look();
  if (page->dialog) co_await hand_.act(Operation::dismiss_dialog, "");
  page = co_await hand_.look();
  if (page->fingerprint == scene.page->fingerprint) {
    forks_.pop_back();
    co_return;
  }
  // A link or tab that was on offer earlier too takes back all the way since then.
  const auto offered = std::ranges::find_if(forks_, [&](const Fork& fork) {
    return lead.entries.empty() &&
           std::ranges::any_of(fork.page->controls, [&](const Control& each) {
             return (core::leadsSomewhere(each) || each.role == "tab") &&
                    each.name == lead.control->name && each.href == lead.control->href &&
                    lead.passes == 0;
           });
  });
  if (offered != forks_.end()) way_ = offered->way;
  way_.from = scene.page;
  way_.passed += lead.passes;
  if (lead.entries.empty() && lead.passes == 0) way_.labels.push_back(labelOf(*lead.control));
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
