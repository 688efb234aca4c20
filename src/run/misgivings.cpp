#include "run/misgivings.hpp"

#include <jevbridge/core/data/codec.hpp>
#include <jevbridge/core/ledger/sent.hpp>
#include <jevbridge/core/text/lexicon/failure.hpp>
#include <jevbridge/core/text/showing.hpp>

#include "run/problems.hpp"

namespace jevbridge::run {

namespace {

/// A longer line is an article's, not a message.
constexpr std::size_t longestMessage = 240;
constexpr std::size_t maxNamedWrites = 3;

std::string_view withoutQuery(std::string_view url) {
  return url.substr(0, url.find('?'));
}

bool drawsNothing(const core::Observation& page) {
  const std::string_view text = core::trimmed(page.text);
  const bool waiting =
      !core::contains(text, "\n") && (text.ends_with("…") || text.ends_with("..."));
  return !page.dialog && page.controls.empty() && (text.empty() || waiting);
}

}  // namespace

void Misgivings::acted(core::ObservationPtr before) {
  Session& session = *run_.session;
  // A dialog's answer goes on with the action that opened it.
  if (before && !before->dialog) before_ = std::move(before);
  if (!trusted_) trusted_ = before_;
  // What a page says of itself, an article on errors for one, is not raised by the link to it.
  const bool moved = before_ && withoutQuery(before_->url) != withoutQuery(session.page->url);
  if (moved && session.history.back().writes.empty()) trusted_ = session.page;
  if (settled_.empty()) settled_ = open_;
  open_.clear();
  proven_ = false;
}

void Misgivings::expected(const deciders::Expectation& expectation) {
  if (!expectation.ofAbsence) found(expectation.sought);
  // A message that has given way to an error shows as little as an old one.
  const core::Observation& page = *run_.session->page;
  const bool gone = !expectation.ofAbsence && core::showsText(page.fleeting, expectation.sought) &&
                    !core::showsText(page.text, expectation.sought);
  if ((!expectation.heldBefore && !gone) || errorWasExpected()) {
    proven_ = true;
    trusted_ = run_.session->page;
    run_.unsentForm.clear();
    open_.clear();
  } else if (!proven_ && open_.empty()) {
    const bool isText = !expectation.ofAbsence && core::showsText(page.text, expectation.sought);
    open_ = againstOldEvidence(isText ? expectation.sought : "");
  }
}

void Misgivings::found(const std::string& text) {
  if (!before_ || text.empty() || wasTyped(text)) return;
  const core::Observation& page = *run_.session->page;
  const core::HistoryEntry& last = run_.session->history.back();
  // A second wrong password leaves the first one's message where it is.
  const bool again = std::ranges::find(messages_, text, &Message::text) != messages_.end();
  if (!again && core::showsText(before_->text, text)) return;
  const bool refusal = core::tellsOfRefusal(text, last.label) ||
                       (text == "invalid" && !core::showsText(page.text, text));
  messages_.push_back({last.step, text, refusal});
}

bool Misgivings::wasTyped(std::string_view text) const {
  return std::ranges::any_of(run_.session->history, [&](const core::HistoryEntry& entry) {
    return entry.operation == core::Operation::type && entry.textSummary &&
           core::showsText(*entry.textSummary, text);
  });
}

bool Misgivings::errorWasExpected() const {
  return std::ranges::any_of(messages_, [&](const Message& message) {
    return message.refusal && message.step == run_.session->history.back().step;
  });
}

std::vector<std::string> Misgivings::failedWrites() const {
  const Session& session = *run_.session;
  const core::Sent& sent = session.window->sent();
  const auto failures = sent.failures(run_.firstStep());
  std::vector<std::string> clauses;
  for (const core::Sent::Entry& failure : failures) {
    if (failure.cause > std::ssize(session.history)) continue;
    const core::HistoryEntry& action = session.history[failure.cause - 1];
    const auto tellsOfIt = [&](const Message& message) {
      // A message answers for the writes of one action: the last before it that had any.
      const auto later = session.history.begin() + failure.cause;
      if (message.step < failure.cause ||
          std::any_of(later, session.history.begin() + message.step,
                      [&](const auto& entry) { return !sent.writesOf(entry.step).empty(); })) {
        return false;
      }
      return message.refusal || (failure.rejected() && core::contains(message.text, " ") &&
                                 core::contains(failure.complaint, message.text));
    };
    // A model may put right what a form rejects; written steps mean each of their writes.
    const bool written =
        action.source == core::Source::steps || action.source == core::Source::recipe;
    if (!written && failure.rejected() && sent.isCorrected(failure)) continue;
    if (std::ranges::any_of(messages_, tellsOfIt) || clauses.size() == maxNamedWrites) continue;
    core::Sent::Entry shown = failure;
    shown.url = run_.shownUrl(failure.url);
    shown.fault = session.perimeter->explained(failure.fault, failure.url);
    clauses.push_back(fmt::format("after {} \"{}\", {}", core::nameOf(action.operation),
                                  core::shortened(action.label, 60), shown.story()));
  }
  return clauses;
}

std::string Misgivings::againstOldEvidence(const std::string& sought) const {
  if (!run_.unsentForm.empty()) return run_.unsentForm;
  if (!trusted_ || errorWasExpected()) return "";
  const core::Observation& page = *run_.session->page;
  const std::string announced = run_.session->window->announced();
  const std::string shown = page.text + '\n' + page.fleeting;
  if (trusted_->fingerprint == page.fingerprint && page.fleeting.empty()) return "";
  for (const std::string_view line : core::piecesOf(shown, '\n')) {
    if (line.size() > longestMessage || core::contains(trusted_->text, line)) continue;
    const auto inLine = [&](std::string_view text) { return core::showsText(line, text); };
    const bool alarms = !sought.empty() &&
                        std::ranges::any_of(core::piecesOf(announced, '\n'), inLine) &&
                        !inLine(sought) && !core::Phrases(line).has(core::words::succeeding);
    if (!alarms && !core::tellsOfFailure(line)) continue;
    // A control's name is no message, nor is the echo of what was typed.
    const bool named = std::ranges::any_of(
        page.controls, [&](const core::Control& control) { return control.name == line; });
    const bool echoed = std::ranges::any_of(run_.session->history, [&](const auto& entry) {
      return entry.textSummary && inLine(*entry.textSummary) &&
             core::tellsOfFailure(*entry.textSummary);
    });
    if (!named && !echoed) return fmt::format("the page said \"{}\"", line);
  }
  return "";
}

bool Misgivings::isBlank() const {
  const Session& session = *run_.session;
  if (!drawsNothing(*session.page)) return false;
  // An action may take away the last thing that a page showed.
  const bool emptied = before_ && !drawsNothing(*before_) && before_->url == session.page->url;
  return !emptied || !session.page->text.empty() || !firstProblem(run_, "console_error").empty();
}

}  // namespace jevbridge::run
