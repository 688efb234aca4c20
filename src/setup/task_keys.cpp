#include "setup/task_keys.hpp"

#include <utility>

namespace jevbridge::setup {
namespace {

using enum Shape;
using Keys = std::vector<TaskKey>;

Keys whatToDo() {
  return {
      {"url", text, "--url URL", "the start page, or a local file", 65'536},
      {"goal", text, "--goal TEXT", "the whole task, in plain words or as steps", 65'536},
      {"stepsFile", text, "", "a file of steps and task keys, in the place of a goal", 4096},
      {"baseUrl", text, "--base-url URL", "what a relative url starts from", 2048},
      {"values", pairs, "--value NAME=TEXT", "text that may be typed or chosen, as {NAME}", 1000},
      {"secrets", object, "", "{NAME: {value, domains}}; an otpauth:// value gives its code", 100},
      {"files", pairs, "--file NAME=PATH", "the only files that may be uploaded", 100},
      {"mode", text, "--mode MODE", "hybrid (default), fast (no agent), agent or steps (no model)"},
      {"suppliedTextOnly", flag, "--supplied-text-only", "no model writes text"},
      {"extract", object, "--extract SCHEMA_FILE", "JSON Schema of the data to bring back"},
      {"recipe", path, "--recipe FILE", "replayed if it exists; written after a verified run"},
      {"name", text, "--name TEXT", "comes back in the outcome", 1000},
  };
}

Keys evidence() {
  return {
      {"verifiers", verifiers, "--verifier JSON", "checks that must all pass", 100},
      {"requireAction", flag, "--require-action", "no success before an action"},
      {"record", flag, "--record", "keep a screenshot for each step"},
      {"recordFailure", flag, "--record-failure", "keep one only if the run fails"},
      {"reuseTab", flag, "--reuse-tab", "take an earlier task's wiped tab: faster, less isolated"},
      {"trace", flag, "", "events carry each observation and model request"},
  };
}

Keys permission() {
  return {
      {"review", flag, "--review", "ask before every action"},
      {"readOnly", flag, "--read-only", "let no write leave, whatever is allowed"},
      {"allowRisky", kinds, "--allow-risky[=KINDS]",
       "approve in advance: purchase, delete, send, terms, account, write; script and offsite only "
       "when named"},
      {"askApproval", flag, "", "the caller answers approval events"},
      {"approvalTimeoutMs", number, "--approval-timeout-ms MS",
       "then an unanswered approval is declined", longestMs, 1},
      {"allowedDomains", list, "--allowed-domain HOST", "visit only these: host, *.host or *",
       1000},
      {"prohibitedDomains", list, "--prohibited-domain HOST", "send no request to these", 1000},
      {"untrustedCaller", flag, "", "a model chose the URL, so only public sites open"},
  };
}

Keys budget() {
  return {
      {"maxSteps", number, "--max-steps N", "actions in the run (default 40)", mostSteps, 1},
      {"timeoutMs", number, "--timeout-ms MS", "time for the run (default 300000)", longestMs, 1},
      {"maxCostUsd", number, "--max-cost-usd USD", "what models may cost (default 1)", mostUsd},
      {"stepTimeoutMs", number, "--step-timeout-ms MS",
       "how long a step or check waits for its target (default 5000)", longestMs},
  };
}

Keys browser() {
  return {
      {"profile", text, "--profile NAME", "a saved profile, with its sign-ins", 40},
      {"storageState", path, "--storage-state FILE", "load a Playwright storage-state file"},
      {"saveStorageState", path, "--save-storage-state FILE", "save one at the end"},
      {"cookieGrant", text, "", "the grantId that cookies.import gave", 100},
      {"downloadDir", path, "--download-dir DIR", "where downloads go (default: the workspace)"},
      {"sessionId", text, "", "go on in this open session", 100},
      {"keepSession", flag, "", "keep the session open afterwards"},
  };
}

Keys emulation() {
  return {
      {"viewport", text, "--viewport WIDTHxHEIGHT", "the page's size (default 1280x800)"},
      {"locale", text, "--locale TAG", "the browser's language, such as de-CH", 35},
      {"device", text, "--device NAME", "its size, touch and user agent, such as Pixel 7", 100},
      {"userAgent", text, "--user-agent TEXT", "what the browser calls itself", 1000},
      {"timezone", text, "--timezone NAME", "such as Europe/Zurich", 100},
      {"colorScheme", text, "--color-scheme SCHEME", "light or dark"},
      {"geolocation", text, "--geolocation LAT,LON", "where the browser is"},
      {"permissions", list, "--permission NAME", "granted to pages, such as notifications", 100},
      {"offline", flag, "--offline", "no request reaches a server"},
      {"headers", pairs, "--header NAME=VALUE", "sent to the start site alone", 100},
      {"httpCredentials", text, "--http-credentials USER:PASSWORD",
       "the same, as Basic authentication"},
      {"stubs", text, "--stubs JSON",
       "[{url, method, status, headers, body, abort}] answer for the server", 1000},
  };
}

Keys network() {
  return {
      {"proxy", text, "--proxy URL", "the browser's proxy", 2048},
      {"proxyBypass", list, "--proxy-bypass HOST", "hosts reached without it", 1000},
      {"hostMappings", pairs, "--host-mapping HOST=ADDRESS", "stands in for DNS", 1000},
      {"caCert", path, "--ca-cert FILE", "one more authority to trust, in PEM"},
      {"ignoreHttpsErrors", flag, "--ignore-https-errors", "accept any certificate"},
  };
}

}  // namespace

const std::vector<TaskKey>& taskKeys() {
  static const Keys table = [] {
    const std::pair<const char*, Keys> groups[] = {{"Task", whatToDo()},
                                                   {"Evidence", evidence()},
                                                   {"Permission", permission()},
                                                   {"Budget", budget()},
                                                   {"Browser", browser()},
                                                   {"Shape", emulation()},
                                                   {"Development networks", network()}};
    Keys all;
    for (const auto& [group, keys] : groups) {
      for (const TaskKey& key : keys) all.emplace_back(key).group = group;
    }
    return all;
  }();
  return table;
}

const std::vector<VerifierKind>& verifierKinds() {
  using Type = core::VerifierType;
  static const std::vector<VerifierKind> table = {
      {Type::url_contains, {"text"}, {}, "the URL holds the text"},
      {Type::url_matches, {"pattern"}, {}, "the whole URL matches the glob (`*`, `?`)"},
      {Type::text_contains, {"text"}, {}, "the page shows the text"},
      {Type::text_absent, {"text"}, {}, "the page does not show it"},
      {Type::element_exists, {}, {"role", "name"}, "a control has that role and name"},
      {Type::element_gone, {}, {"role", "name"}, "no control has them"},
      {Type::value_equals, {"ref", "value"}, {}, "that control has the value"},
      {Type::element_value_equals, {"name", "value"}, {"role"}, "each such control has it"},
      {Type::checked, {"ref"}, {"state"}, "that control is checked, or is as `state` says"},
      {Type::downloaded,
       {},
       {"name", "min"},
       "at least `min` (1) files have that whole name, stem or glob"},
  };
  return table;
}

}  // namespace jevbridge::setup
