#include "run/misgivings.hpp"

#include <jevbridge/core/check/condition.hpp>
#include <jevbridge/core/data/codec.hpp>
#include <jevbridge/core/ledger/sent.hpp>
#include <jevbridge/core/text/lexicon/failure.hpp>
#include <jevbridge/core/text/showing.hpp>

#include "run/problems.hpp"

namespace jevbridge::run {

namespace {

/// A longer line is an article's, not a message.
constexpr std::size_t longestMessage = 240;
constexpr std::size_t linesOfAMessage = 2;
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

/// By its address, its title or its first line.
bool asksToSignIn(const core::Observation& page) {
  const std::string_view path =
      withoutQuery(page.url).substr(std::min(page.url.find('/', 8), withoutQuery(page.url).size()));
  const std::string heading = page.title + '\n' + page.text.substr(0, page.text.find('\n'));
  return core::Phrases(path).has(core::words::signInPages) ||
         core::Phrases(heading).has(core::words::signInPages);
}

bool isInAddress(const core::Observation& page, const std::string& sought) {
  const core::Condition address{.kind = core::Condition::Kind::url, .expected = sought};
  const core::Condition pattern{.kind = core::Condition::Kind::urlPattern, .expected = sought};
  return core::evaluate(address, page, {}).holds || core::evaluate(pattern, page, {}).holds;
}

}  // namespace

void Misgivings::acted(core::ObservationPtr before) {
  Session& session = *run_.session;
  // A dialog's answer goes on with the action that opened it.
  if (before && !before->dialog) before_ = std::move(before);
  if (!trusted_) first_ = trusted_ = before_;
  // What a page says of itself, an article on errors for one, is not raised by the link to it.
  const bool moved = before_ && withoutQuery(before_->url) != withoutQuery(session.page->url);
  if (moved && session.history.back().writes.empty()) trusted_ = session.page;
  if (settled_.empty()) settled_ = open_;
  open_.clear();
  closing_.clear();
  proven_ = checked_ = false;
}

void Misgivings::expected(const deciders::Expectation& expectation) {
  checked_ = true;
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

void Misgivings::verified(const core::Verifier& verifier) {
  using enum core::VerifierType;
  if (verifier.type == text_contains) found(verifier.text);
  if (verifier.type == url_contains) closing_.push_back(verifier.text);
  if (verifier.type == url_matches) closing_.push_back(verifier.pattern);
}

void Misgivings::found(const std::string& text) {
  if (!text.empty()) closing_.push_back(text);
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
    if ((alarms || core::tellsOfFailure(line)) && isNews(line))
      return fmt::format("the page said \"{}\"", line);
  }
  return againstOldMessage(sought);
}

/// A control's name is no message, nor is the echo of what was typed.
bool Misgivings::isNews(std::string_view line) const {
  const Session& session = *run_.session;
  const auto isName = [&](const core::Control& control) { return control.name == line; };
  const auto isEchoed = [&](const core::HistoryEntry& entry) {
    return entry.textSummary && core::showsText(line, *entry.textSummary) &&
           core::tellsOfFailure(*entry.textSummary);
  };
  return std::ranges::none_of(session.page->controls, isName) &&
         std::ranges::none_of(session.history, isEchoed);
}

/// An earlier save's "Saved" does not answer a later one that sent nothing or got other words.
std::string Misgivings::againstOldMessage(const std::string& sought) const {
  const auto actions = run_.actions();
  if (actions.size() < 2 || !core::Phrases(sought).has(core::words::succeeding)) return "";
  const core::HistoryEntry& last = actions.back();
  const core::Phrases label(last.label);
  const core::Control* pressed = before_->find(last.actionId);
  const bool saves = label.has(core::words::saving) || label.has(core::words::sending) ||
                     (pressed && pressed->submits);
  if (!saves || last.operation != core::Operation::click || !core::showsText(before_->text, sought))
    return "";
  const core::Sent& sent = run_.session->window->sent();
  const auto wrote = [&](const core::HistoryEntry& each) {
    return !sent.writesOf(each.step).empty();
  };
  const auto lines = core::linesOnlyIn(run_.session->page->text, before_->text);
  const auto objects = [&](std::string_view line) {
    const core::Phrases said(line);
    return lines.size() <= linesOfAMessage && isNews(line) && !said.has(core::words::succeeding) &&
           (core::tellsOfRefusal(line, last.label) ||
            (!wrote(last) && said.wordCount() > 3 && line.ends_with('.')));
  };
  if (const auto line = std::ranges::find_if(lines, objects); line != lines.end())
    return fmt::format("the page said \"{}\"", *line);
  if (wrote(last) || std::ranges::none_of(actions, wrote) || core::showsText(first_->text, sought))
    return "";
  return fmt::format("\"{}\" was shown before \"{}\", which sent nothing", sought, last.label);
}

std::string Misgivings::againstClick(std::string_view label) const {
  const Session& session = *run_.session;
  if (!before_ || checked_ || !session.window->aftermath().failedRequest ||
      session.page->url != before_->url || session.history.back().label == label) {
    return "";
  }
  const core::Phrases words(label);
  const auto lines = core::linesOnlyIn(session.page->text, before_->text);
  const auto error = std::ranges::find_if(lines, core::tellsOfFailure);
  if (lines.size() > linesOfAMessage || error == lines.end() ||
      words.has(core::words::recovering) || words.has(core::words::resetting)) {
    return "";
  }
  return fmt::format(
      "a request of the step before failed, and the page says \"{}\". To go on all the same, "
      "`expect` that first",
      core::shortened(*error, 120));
}

bool Misgivings::mayBounce() const {
  constexpr std::size_t controlsOfAShell = 5;
  const core::Observation& page = *run_.session->page;
  if (!before_ || before_->url == page.url || asksToSignIn(page)) return false;
  const auto isAddress = [&](const std::string& sought) { return isInAddress(page, sought); };
  return asksToSignIn(*before_) ||
         (page.controls.size() <= controlsOfAShell && std::ranges::any_of(closing_, isAddress));
}

std::string Misgivings::takenBack(const core::Observation& later) const {
  const core::Observation& page = *run_.session->page;
  if (later.dialog || !before_) return "";
  const bool turnedAway = asksToSignIn(later) && !asksToSignIn(page);
  const auto news = core::linesOnlyIn(later.text, page.text);
  const auto error = std::ranges::find_if(news, [&](std::string_view line) {
    return news.size() <= linesOfAMessage && core::tellsOfFailure(line);
  });
  for (const std::string& sought : closing_) {
    const bool left = isInAddress(page, sought) && !isInAddress(later, sought);
    const std::string_view line = core::lineShowing(page.text, sought);
    if (!left && (line.empty() || core::showsText(later.text, sought))) continue;
    // A message may fade, and its page move on. "Account created" even leads to the sign-in.
    const bool message = core::Phrases(line).has(core::words::succeeding) &&
                         !core::Phrases(line).has(core::words::greeting);
    if (turnedAway && (left || (asksToSignIn(*before_) && !message)))
      return fmt::format("the page then went on to {}", run_.shownUrl(later.url));
    if (error != news.end() && !errorWasExpected())
      return fmt::format("\"{}\" then gave way to \"{}\"", sought, core::shortened(*error, 120));
    if (later.url == page.url && wasTyped(line))
      return fmt::format("the page then took \"{}\" away again", sought);
  }
  return "";
}

bool Misgivings::isBlank() const {
  const Session& session = *run_.session;
  if (!drawsNothing(*session.page)) return session.window->aftermath().hollow;
  // An action may take away the last thing that a page showed.
  const bool emptied = before_ && !drawsNothing(*before_) && before_->url == session.page->url;
  return !emptied || !session.page->text.empty() || !firstProblem(run_, "console_error").empty();
}

}  // namespace jevbridge::run
