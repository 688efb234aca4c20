#include "browser/launch/cloud.hpp"

#include <boost/url/encode.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>

namespace jevbridge::browser {

namespace {

constexpr int stopAttempts = 3;

bool succeeded(const net::HttpResponse& response) {
  return response.status / 100 == 2;
}

std::string adviceFor(int status) {
  if (status == 401 || status == 403) return " Check BROWSER_USE_API_KEY.";
  if (status == 402) return " The account is out of credit.";
  return status == 429 ? " Too many browsers are running." : "";
}

/// The service takes ISO codes in lower case, but for Britain's.
std::string countryCode(const std::string& given) {
  const std::string code = core::asciiLower(given);
  return code == "gb" ? "uk" : code;
}

/// The service's own words: its `detail` is a text, or a list of what is wrong with each field.
std::string complaintIn(const std::string& body, const std::string& key) {
  boost::system::error_code notJson;
  const json::value answer = json::parse(body, notJson);
  if (!answer.is_object()) return "";
  std::string said = core::stringAt(answer.get_object(), "detail");
  for (const json::value& each : core::arrayAt(answer.get_object(), "detail")) {
    if (!each.is_object()) continue;
    const json::array& place = core::arrayAt(each.get_object(), "loc");
    said += fmt::format("{} {} ", place.empty() ? "" : core::jsonText(place.back()),
                        core::stringAt(each.get_object(), "msg"));
  }
  if (said.empty() || core::contains(said, key)) return "";
  return ": " + core::shortened(core::trimmed(said), 300);
}

}  // namespace

CloudBrowser::CloudBrowser(const IoExecutor& executor, const core::Settings& settings)
    : scope_(executor),
      settings_(settings.browser),
      client_(net::HttpClient::create(executor, settings.environment)) {}

std::shared_ptr<CloudBrowser> CloudBrowser::rent(const IoExecutor& executor,
                                                 const core::Settings& settings,
                                                 std::int64_t minutes) {
  auto browser = std::make_shared<CloudBrowser>(executor, settings);
  spawn(executor, live(browser, minutes));
  return browser;
}

Async<> CloudBrowser::live(std::shared_ptr<CloudBrowser> self, std::int64_t minutes) {
  try {
    co_await self->create(minutes);
    self->changed_.notify();
    while (self->wanted_ && !self->cdpUrl_.empty()) co_await self->scope_.wait(self->changed_);
    co_await self->destroy();
  } catch (const std::exception& error) {
    self->failure_ = std::make_exception_ptr(
        core::environmentError(fmt::format("Browser Use Cloud: {}", error.what())));
  }
  self->client_->close();
  self->finished_ = true;
  self->changed_.notify();
}

Async<net::HttpResponse> CloudBrowser::call(std::string method, std::string path,
                                            json::object body) {
  net::HttpRequest request;
  request.method = std::move(method);
  request.url = settings_.cloudBaseUrl + path;
  request.headers["X-Browser-Use-API-Key"] = settings_.cloudApiKey;
  request.headers["Content-Type"] = "application/json";
  request.body = core::jsonText(body);
  co_return co_await client_->send(scope_, std::move(request));
}

/// Never tried twice: the first attempt may have made a browser.
Async<> CloudBrowser::create(std::int64_t minutes) {
  json::object order{{"timeout", minutes}, {"enableRecording", false}};
  if (!settings_.cloudProfileId.empty()) order["profileId"] = settings_.cloudProfileId;
  if (!settings_.cloudProxyCountry.empty()) {
    order["proxyCountryCode"] = countryCode(settings_.cloudProxyCountry);
  }
  const net::HttpResponse response = co_await call("POST", "/browsers", std::move(order));
  if (!succeeded(response)) {
    throw core::environmentError(fmt::format("it made no browser (HTTP {}{}).{}", response.status,
                                             complaintIn(response.body, settings_.cloudApiKey),
                                             adviceFor(response.status)));
  }
  const json::value answer = core::parseJson(response.body, "its answer");
  if (answer.is_object()) id_ = core::stringAt(answer.get_object(), "id");
  if (id_.empty()) throw core::environmentError("its answer names no browser.");
  cdpUrl_ = core::stringAt(answer.get_object(), "cdpUrl");
}

Async<> CloudBrowser::destroy() {
  const std::string path = "/browsers/" + boost::urls::encode(id_, boost::urls::unreserved_chars);
  const json::object order{{"action", "stop"}};
  std::string why;
  for (std::int64_t attempt = 0; attempt < stopAttempts; ++attempt) {
    co_await scope_.sleepUntil(after(attempt * 250));
    try {
      const net::HttpResponse response = co_await call("PATCH", path, order);
      if (succeeded(response) || response.status == 404) co_return;
      why = fmt::format("HTTP {}", response.status);
    } catch (const net::NetworkError& error) {
      why = error.what();
    }
  }
  throw core::environmentError(
      fmt::format("browser {} could not be stopped ({}). Stop it in your account.", id_, why));
}

Async<std::string> CloudBrowser::cdpUrl(Scope& scope) {
  while (cdpUrl_.empty() && !finished_) co_await scope.wait(changed_);
  if (failure_) std::rethrow_exception(failure_);
  if (finished_) throw core::environmentError("Browser Use Cloud: its answer has no cdpUrl.");
  co_return cdpUrl_;
}

void CloudBrowser::giveUp() {
  wanted_ = false;
  changed_.notify();
}

Async<> CloudBrowser::stop(Scope& scope) {
  giveUp();
  while (!finished_) co_await scope.wait(changed_);
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

}  // namespace jevbridge::browser
