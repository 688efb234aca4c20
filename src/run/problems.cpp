#include "run/problems.hpp"

#include <jevbridge/core/data/codec.hpp>
#include <jevbridge/core/page/reading.hpp>
#include <jevbridge/core/redaction/fields.hpp>
#include <jevbridge/core/redaction/redaction.hpp>

#include "browser/tabs/logbook.hpp"
#include "run/held_writes.hpp"

namespace jevbridge::run {

namespace {

constexpr std::size_t longestLine = 2000;
constexpr std::size_t longestExcerpt = 1000;

/// Redacts before it cuts, since half a secret would not be known for one.
std::string cleared(const Run& run, std::string_view text, std::size_t longest) {
  constexpr std::size_t margin = 8000;
  const std::string known = run.session->vault.redacted(core::shortened(text, longest + margin));
  return core::shortened(
      withoutKeys(core::withoutCredentialsInLinks(core::withoutCredentialMembers(known))), longest);
}

std::string clearedFailure(const Run& run, const std::string& text) {
  return cleared(run, run.session->perimeter->explained(text), longestLine);
}

json::object shownExchange(const Run& run, core::Exchange exchange) {
  exchange.failure = run.session->perimeter->explained(exchange.failure, exchange.url);
  exchange.url = cleared(run, exchange.url, longestLine);
  return core::toObject(exchange);
}

/// Whoever typed them, the passwords and card numbers that a page sends are not shown.
std::string withoutConfidentialFields(const std::string& body) {
  core::Redactor redactor;
  for (const core::RequestField& field : core::bodyFieldsOf(body)) {
    if (!field.value.empty() && isConfidential(field)) redactor.add(field.value);
  }
  return redactor.redacted(body);
}

/// The latest of `items` that hold the query's text. It is sought in what is shown, or a search
/// would spell out a secret.
json::object latestOf(std::string_view key, json::array items, const ConsoleQuery& query) {
  const std::string wanted = core::asciiLower(query.search);
  const auto lacksIt = [&](const json::value& item) {
    std::string text;
    for (const char* member : {"method", "url", "type", "failure", "level", "text"}) {
      if (item.get_object().contains(member))
        text += core::stringAt(item.get_object(), member) + ' ';
    }
    return !core::contains(core::asciiLower(text), wanted);
  };
  items.erase(std::remove_if(items.begin(), items.end(), lacksIt), items.end());
  const std::size_t omitted = items.size() - std::min(items.size(), query.limit);
  items.erase(items.begin(), items.begin() + omitted);
  return {{key, std::move(items)}, {"omitted", omitted}};
}

}  // namespace

Async<std::vector<core::Problem>> takeProblems(Run& run) {
  constexpr std::size_t mostNotices = 100;
  std::vector<core::Problem> problems;
  if (!run.session || !run.session->window) co_return problems;
  problems = co_await run.session->window->logbook().takeProblems(run.scope().executor());
  auto& notices = run.session->notices;
  for (core::Problem& problem : problems) {
    problem.text = clearedFailure(run, problem.text);
    if (problem.url) problem.url = cleared(run, *problem.url, longestLine);
    if (problem.stack) problem.stack = cleared(run, *problem.stack, longestLine);
    if (problem.body) problem.body = cleared(run, *problem.body, longestExcerpt);
    run.record("problem", core::toObject(problem));
    if (notices.size() >= mostNotices) notices.erase(notices.begin());
    notices.push_back({problem.kind, problem.text});
  }
  co_return problems;
}

std::string firstProblem(const Run& run, std::string_view kind) {
  return clearedFailure(run, run.session->window->logbook().firstProblem(kind));
}

Async<json::value> listConsole(Run& run, ConsoleQuery query) {
  co_await run.enterSession(Access::read);
  const auto lines = co_await run.session->window->logbook().console(run.scope());
  json::array messages;
  for (const auto& line : lines) {
    json::object message{{"level", line->level},
                         {"text", cleared(run, line->text(), longestLine)},
                         {"step", line->step},
                         {"count", line->count}};
    if (!line->stack.empty()) message["stack"] = cleared(run, line->stack, longestLine);
    messages.push_back(std::move(message));
  }
  co_return latestOf("messages", std::move(messages), query);
}

Async<json::value> listRequests(Run& run, RequestsQuery query) {
  co_await run.enterSession(Access::read);
  json::array requests;
  for (const core::Exchange& each : run.session->window->logbook().requests()) {
    if (!query.failed || !each.failure.empty()) requests.push_back(shownExchange(run, each));
  }
  co_return latestOf("requests", std::move(requests), query);
}

Async<json::value> showRequest(Run& run, BodyQuery query) {
  constexpr std::size_t longestSentBody = 8000;
  co_await run.enterSession(Access::read);
  const auto request =
      co_await run.session->window->logbook().request(run.scope(), query.requestId);
  const std::string whole = request.body.value_or("");
  const std::string body = cleared(run, whole, 2 * whole.size() + longestLine);
  const std::string_view part = core::pageOf(body, query.offset, query.limit);
  json::object answer = shownExchange(run, request.exchange);
  answer["requestBody"] =
      cleared(run, withoutConfidentialFields(request.sentBody), longestSentBody);
  answer["body"] = part;
  answer["total"] = body.size();
  const std::size_t end = part.data() - body.data() + part.size();
  if (end < body.size()) answer["nextOffset"] = end;
  if (!request.body) answer["unavailable"] = request.unavailable;
  co_return answer;
}

}  // namespace jevbridge::run
