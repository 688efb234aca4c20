#include "run/trail.hpp"

#include <fmt/ranges.h>

#include <jevbridge/core/data/codec.hpp>
#include <jevbridge/core/ledger/sent.hpp>
#include <jevbridge/core/page/controls.hpp>
#include <jevbridge/core/page/reading.hpp>
#include <jevbridge/core/text/lexicon/failure.hpp>

#include "deciders/models/offer.hpp"
#include "deciders/models/page_view.hpp"
#include "run/rungs.hpp"

namespace jevbridge::run {

namespace {

using Clauses = std::vector<std::string>;

constexpr std::size_t mostFootsteps = 24;
constexpr std::size_t mostTrailBytes = 4000;
/// Of one action: its writes, its changed fields, and the lines that came or went.
constexpr std::size_t mostOfAKind = 3;
constexpr std::size_t longestQuote = 160;

/// The page's text cannot close these quotes, and so cannot pass for a clause.
std::string inQuotes(std::string_view text, std::size_t maxBytes = longestQuote) {
  std::string line = deciders::bothEnds(text, maxBytes);
  std::ranges::replace(line, '\t', ' ');
  return core::jsonText(json::string(line));
}

std::string heldBy(const core::Control& field, std::size_t maxBytes = longestQuote) {
  if (field.checked) return *field.checked ? "checked" : "unchecked";
  const std::string& text = field.value.empty() ? field.shown : field.value;
  return text.empty() ? "empty" : inQuotes(text, maxBytes);
}

void addSome(Clauses& clauses, Clauses more) {
  if (more.size() > mostOfAKind + 1) {
    more[mostOfAKind] = fmt::format("{} more such", more.size() - mostOfAKind);
    more.resize(mostOfAKind + 1);
  }
  std::ranges::move(more, std::back_inserter(clauses));
}

Clauses changedFields(const core::Observation& before, const core::Observation& after,
                      const std::string& target) {
  Clauses clauses;
  for (const core::Control& was : before.controls) {
    if (!core::takesValue(was)) continue;
    const core::Control* now =
        before.url == after.url ? core::successorOf(was, after) : after.find(was.ref);
    if (now == nullptr || (heldBy(*now) == heldBy(was) && was.ref != target)) continue;
    clauses.insert(was.ref == target ? clauses.begin() : clauses.end(),
                   fmt::format("{} was {} and is {}", was.ref == target ? "it" : inQuotes(was.name),
                               heldBy(was), heldBy(*now)));
  }
  return clauses;
}

/// A form also sends what was left as it stood, such as a default or the record's name.
std::string filledFields(const core::Observation& page, const std::string& form) {
  constexpr std::size_t mostFields = 12;
  constexpr std::size_t longest = 60;
  Clauses fields;
  for (const core::Control& field : page.controls) {
    if (field.form != form || field.disabled || !core::takesValue(field)) continue;
    if (!field.checked.value_or(!field.value.empty() || !field.shown.empty())) continue;
    if (fields.size() == mostFields) return fmt::format("{} and more", fmt::join(fields, ", "));
    fields.push_back(inQuotes(field.name, longest) + " = " + heldBy(field, longest));
  }
  return fmt::to_string(fmt::join(fields, ", "));
}

/// What such a field sends by itself is a preview, a draft or a check, while its form waits.
bool awaitsButton(const core::Control* field, const core::Observation& page) {
  return field != nullptr && !field->form.empty() &&
         std::ranges::any_of(page.controls, [&](const core::Control& control) {
           return control.submits && control.form == field->form;
         });
}

/// Of a whole new screen only the messages are told.
Clauses quotedLines(std::string_view verb, std::vector<std::string_view> lines) {
  if (lines.size() > mostOfAKind) {
    std::erase_if(lines, [](std::string_view line) {
      return line.size() > longestQuote ||
             !(core::tellsOfFailure(line) || core::Phrases(line).has(core::words::succeeding));
    });
  }
  std::ranges::stable_partition(lines, core::tellsOfFailure);
  Clauses clauses;
  clauses.reserve(lines.size());
  for (const auto line : lines) clauses.push_back(fmt::format("{} {}", verb, inQuotes(line)));
  return clauses;
}

Clauses changedText(const core::Observation& before, const core::Observation& after, bool wrote) {
  if (after.dialog) return {"a dialog said " + inQuotes(after.dialog->message)};
  Clauses clauses;
  addSome(clauses, quotedLines("showed for a moment", core::linesOnlyIn(after.fleeting, "")));
  if (!wrote && before.url != after.url) return clauses;
  addSome(clauses, quotedLines("showed", core::linesOnlyIn(after.text, before.text)));
  const auto gone = core::linesOnlyIn(before.text, after.text);
  if (gone.size() <= mostOfAKind && before.url == after.url)
    addSome(clauses, quotedLines("removed", gone));
  return clauses;
}

Clauses writesTold(const Run& run, int step) {
  Clauses clauses;
  for (const core::Write& write : run.session->window->sent().writesOf(step)) {
    const std::string url = run.shownUrl(write.url.substr(0, write.url.find('?')));
    clauses.push_back(
        fmt::format("sent {} {} ({})", write.method, inQuotes(url),
                    write.status == 0 ? "no answer" : fmt::format("HTTP {}", write.status)));
  }
  return clauses;
}

}  // namespace

void Trail::acted(core::ObservationPtr before) {
  using enum core::Operation;
  const core::HistoryEntry& entry = run_.session->history.back();
  const bool onlyLooks = entry.operation == wait || entry.operation == scroll;
  if (!before || (onlyLooks && entry.writes.empty()) || !judgeFor(run_.task, run_.settings)) return;
  footsteps_.push_back({entry.step, std::move(before)});
  if (footsteps_.size() <= mostFootsteps) return;
  footsteps_.pop_front();
  isCut_ = true;
}

std::vector<std::string> Trail::lines() const {
  const Session& session = *run_.session;
  // Only now, since a text may have proved to be a secret since it was seen.
  const auto pageAt = [&](std::size_t at) {
    core::Observation page = at < footsteps_.size() ? *footsteps_[at].before : *session.page;
    session.vault.redact(page);
    return page;
  };
  std::vector<std::string> lines;
  std::string title;
  bool answered = false;
  std::string unsent;
  core::Observation before = pageAt(0);
  for (std::size_t at = 0; at < footsteps_.size(); ++at) {
    const core::HistoryEntry& entry = session.history[footsteps_[at].step - 1];
    core::Observation after = pageAt(at + 1);
    const Clauses writes = writesTold(run_, entry.step);
    const Clauses fields = changedFields(before, after, entry.actionId);
    const core::Control* target = before.find(entry.actionId);
    const bool commits = !entry.riskKinds.empty() || (target != nullptr && target->submits);
    const bool drafts = entry.operation != core::Operation::press && !fields.empty() &&
                        awaitsButton(target, after) && core::takesValue(*target);
    const bool sends = !writes.empty() && !drafts;
    Clauses clauses;
    if (sends && target != nullptr && !target->form.empty()) {
      const std::string held = filledFields(before, target->form);
      if (!held.empty()) clauses.push_back("its form held " + held);
    }
    addSome(clauses, fields);
    addSome(clauses, writes);
    if (writes.empty() && commits) clauses.emplace_back("no write was seen");
    std::ranges::move(changedText(before, after, !writes.empty()), std::back_inserter(clauses));
    answered = answered || sends || after.dialog || !after.fleeting.empty();
    if (unsent.empty() && !fields.empty()) unsent = inQuotes(session.vault.redacted(entry.label));
    if (sends) unsent.clear();

    if (!before.dialog && std::exchange(title, before.title) != before.title)
      lines.push_back(fmt::format("On the page {}:", inQuotes(title)));
    lines.push_back(fmt::format("{}{}{}", session.vault.redacted(deciders::describeAction(entry)),
                                entry.error ? " (failed)" : "", clauses.empty() ? "" : ": ") +
                    fmt::to_string(fmt::join(clauses, "; ")));
    // A dialog hides the page, so its answer is held against the page that opened it.
    if (after.dialog) {
      before.dialog = after.dialog;
    } else {
      before = std::move(after);
    }
  }
  if (!answered) return {};
  if (!unsent.empty()) lines.push_back("No button has sent the change at " + unsent + ".");
  auto first = lines.end();
  for (std::size_t bytes = 0; first != lines.begin() && bytes < mostTrailBytes;)
    bytes += (--first)->size();
  const bool isCut = isCut_ || first != lines.begin();
  lines.erase(lines.begin(), first);
  if (isCut) lines.insert(lines.begin(), "Earlier actions are left out.");
  return lines;
}

}  // namespace jevbridge::run
