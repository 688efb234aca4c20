#include "browser/launch/attach.hpp"

#include <boost/url/url.hpp>
#include <fstream>

#include "net/http.hpp"
#include "net/route.hpp"
#include "net/websocket.hpp"
#include "os/browsers.hpp"

#include <jevbridge/core/web/url.hpp>

namespace jevbridge::browser {

namespace {

/// Chrome may first ask its user whether to let us in.
constexpr std::int64_t handshakeTimeoutMs = 30'000;

/// The browser's WebSocket URL, as its HTTP endpoint gives it.
Async<std::string> discover(Scope& scope, std::string given, core::Strings environment) {
  boost::urls::url endpoint = core::parseUri(given).value();
  std::string root = endpoint.path();
  if (root.ends_with('/')) root.pop_back();
  if (root.ends_with("/json/version")) root.erase(root.rfind("/json/version"));
  net::HttpRequest request;
  request.method = "GET";
  request.url = endpoint.set_path(root + "/json/version").c_str();
  request.timeoutMs = 10'000;
  const auto client = net::HttpClient::create(scope.executor(), environment);
  const std::unique_ptr<net::HttpClient, void (*)(net::HttpClient*)> closer(
      client.get(), [](net::HttpClient* used) { used->close(); });
  const net::HttpResponse response = co_await client->send(scope, request);

  endpoint.set_scheme(net::parseAddress(given).secure ? "wss" : "ws");
  // Debugging that was turned on in chrome://inspect serves the socket and nothing else.
  if (response.status == 404) co_return endpoint.set_path(root + "/devtools/browser").c_str();
  boost::system::error_code notJson;
  const json::value version = json::parse(response.body, notJson);
  std::string named;
  if (version.is_object()) named = core::stringAt(version.get_object(), "webSocketDebuggerUrl");
  const auto socket = core::parseUri(named);
  if (!socket) {
    throw net::NetworkError(
        fmt::format("it answered HTTP {}, and not as a browser", response.status), false);
  }
  // Behind a forwarded port, a browser knows only the address that it listens on itself.
  const net::Address address = net::parseAddress(named);
  if (!address.isLoopback() && address.host != "0.0.0.0") co_return named;
  endpoint.set_encoded_path(socket->encoded_path());
  if (socket->has_query()) endpoint.set_encoded_query(socket->encoded_query());
  co_return endpoint.c_str();
}

struct Announcement {
  std::filesystem::file_time_type made;
  std::filesystem::path folder;
  std::string url;
};

/// Where browsers say that they listen, the latest first. One that has exited may leave its file.
std::vector<Announcement> announcements(const core::Settings& settings) {
  auto folders = os::userDataFolders({}, settings.environment);
  if (!settings.browser.profileDir.empty()) folders = {settings.browser.profileDir};
  std::vector<Announcement> found;
  for (const auto& folder : folders) {
    const auto file = folder / "DevToolsActivePort";
    std::uint16_t port = 0;
    std::string path;
    std::ifstream(file) >> port >> path;
    if (!path.starts_with("/devtools/browser")) continue;
    std::error_code gone;
    found.push_back(
        {last_write_time(file, gone), folder, fmt::format("ws://127.0.0.1:{}{}", port, path)});
  }
  std::ranges::sort(found, std::greater(), &Announcement::made);
  return found;
}

}  // namespace

Async<OwnBrowser> attachToOwn(Scope& scope, core::Settings settings) {
  std::string why = "No running browser has remote debugging on.";
  const std::vector<Announcement> announced = announcements(settings);
  for (const Announcement& each : announced) {
    try {
      const auto transport = co_await net::openWebSocket(scope, each.url, settings.environment,
                                                         after(handshakeTimeoutMs));
      OwnBrowser own{Cdp::over(transport), each.folder};
      co_return own;
    } catch (const net::NetworkError& error) {
      why = fmt::format("The browser of {} is not running, or did not let us in ({}).",
                        each.folder.string(), error.what());
    }
  }
  throw core::environmentError(
      why +
      " In Chrome 144 or later, switch it on at chrome://inspect/#remote-debugging, and "
      "allow the connection when Chrome asks.");
}

Async<std::shared_ptr<Cdp>> attach(Scope& scope, std::string url, core::Strings environment) {
  const std::string place = net::parseAddress(url, "The CDP URL").authority();
  try {
    if (core::asciiLower(url).starts_with("http")) url = co_await discover(scope, url, environment);
    const auto transport =
        co_await net::openWebSocket(scope, url, environment, after(handshakeTimeoutMs));
    co_return Cdp::over(transport);
  } catch (const net::NetworkError& error) {
    throw core::environmentError(
        fmt::format("Cannot attach to a browser at {} (--cdp-url); is it running with "
                    "--remote-debugging-port? {}",
                    place, error.what()));
  }
}

}  // namespace jevbridge::browser
