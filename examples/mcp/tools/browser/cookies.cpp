#include "mcp/tools/browser/cookies.hpp"

#include <fmt/ranges.h>

#include "common/terminal.hpp"
#include "common/wording.hpp"
#include "mcp/tools/views.hpp"

namespace jevbridge::mcp {
namespace {

constexpr std::int64_t consentMs = 120'000;
constexpr double usualPage = 20;
constexpr double longestPage = 100;

Result withheld(const Errand& errand) {
  return failure("denied", errand.elicits
                               ? "The user did not approve, and no cookie was read. Go on without."
                               : "Cookies need a person's approval, which this client cannot ask "
                                 "for. No cookie was read. Go on without.");
}

std::string listed(const Texts& texts, std::string_view none) {
  return texts.empty() ? std::string(none) : printable(fmt::to_string(fmt::join(texts, ", ")));
}

}  // namespace

Async<Result> listCookies(Errand& errand, json::object arguments) {
  const Texts origins = exactOrigins(textsAt(arguments, "origins"));
  const double limit = numberAt(arguments, "limit", usualPage);
  if (limit > longestPage) throw usageError("limit must be at most 100 for list_cookies.");
  const std::string question = fmt::format(
      "May the agent see a list of your Chromium's cookies?\n\nSites: {}\nUp to {} cookies, from "
      "number {}: names, domains and dates, but no values. It signs the agent in nowhere.",
      listed(origins, "all"), limit, numberAt(arguments, "offset", 1));
  const bool agreed = co_await errand.consent(question, consentMs);
  if (!agreed) co_return withheld(errand);
  const json::object query = picked(arguments, {"origins", "offset", "limit"});
  const json::object page = co_await errand.ask("cookies.list", query);
  Result result;
  result.text = jsonText(page);
  result.structured = page;
  result.structured["status"] = "ok";
  co_return result;
}

Async<Result> requestCookies(Errand& errand, Access& access, json::object arguments) {
  const Texts origins = exactOrigins(textsAt(arguments, "origins"));
  const Texts names = textsAt(arguments, "cookieNames");
  json::object facts{{"status", "ok"}, {"origins", listOf(origins)}};
  if (access.covers(origins, names)) {
    facts["next"] = "These cookies were granted before. Navigate to use them.";
    co_return actionReport("browser request_cookies", facts);
  }
  const std::string question = fmt::format(
      "May the agent act as you on these sites, with your Chromium's cookies?\n\nSites: {}\n"
      "Cookies: {}\nThis replaces earlier access and closes the agent's tabs. The agent sees no "
      "values, and the copy ends with this conversation.",
      listed(origins, ""), listed(names, "all of theirs"));
  const bool agreed = co_await errand.consent(question, consentMs);
  if (!agreed) co_return withheld(errand);
  const double count = co_await access.importCookies(errand, origins, names);
  facts["count"] = count;
  facts["next"] = "Access is granted and the tabs are closed. Navigate to use it.";
  co_return actionReport("browser request_cookies", facts);
}

}  // namespace jevbridge::mcp
