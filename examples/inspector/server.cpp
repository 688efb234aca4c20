#include "inspector/server.hpp"

#include <fcntl.h>

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http.hpp>

#include "inspector/pages.hpp"

#include "common/plumbing.hpp"

namespace jevbridge::app {
namespace {

namespace http = boost::beast::http;
using Tcp = asio::ip::tcp;
using HttpRequest = http::request<http::string_body>;
using HttpResponse = http::response<http::string_body>;

/// A browser sends the cookies of every other server on this host too.
constexpr std::uint32_t maxHeaderBytes = 65536;

HttpResponse response(std::string body, const char* type = "application/json") {
  HttpResponse made(http::status::ok, 11, std::move(body));
  made.set("Content-Type", fmt::format("{}; charset=utf-8", type));
  made.set("Cache-Control", "no-store");
  made.set("X-Content-Type-Options", "nosniff");
  made.set("X-Frame-Options", "DENY");
  made.keep_alive(false);
  made.prepare_payload();
  return made;
}

HttpResponse refusal(unsigned status, std::string_view why) {
  HttpResponse made = response(jsonText(json::object{{"error", why}}));
  made.result(status);
  return made;
}

/// Takes as long wherever the two differ.
bool isSameSecret(std::string_view given, std::string_view secret) {
  if (given.size() != secret.size()) return false;
  int difference = 0;
  for (std::size_t at = 0; at < secret.size(); ++at) difference |= given[at] ^ secret[at];
  return difference == 0;
}

struct InspectorServer {
  Loop& loop;
  Workbench& workbench;
  int port;
  std::string token = randomHex(32);
  std::string page = inspectorPage();

  Async<> serve(Tcp::socket socket) const {
    ::fcntl(socket.native_handle(), F_SETFD, FD_CLOEXEC);
    boost::beast::tcp_stream stream(std::move(socket));
    stream.expires_after(std::chrono::minutes(1));
    boost::beast::flat_buffer buffer;
    http::request_parser<http::string_body> parser;
    parser.header_limit(maxHeaderBytes);
    HttpResponse reply;
    try {
      co_await http::async_read(stream, buffer, parser, asio::use_awaitable);
      reply = co_await answer(parser.get());
    } catch (const std::exception& failure) {
      reply = refusal(400, failure.what());
    }
    co_await http::async_write(stream, reply, asio::as_tuple(asio::use_awaitable));
  }

  Async<HttpResponse> answer(const HttpRequest& request) const {
    const std::string host = request["Host"];
    const std::string origin = request["Origin"];
    const std::string route =
        std::string(request.method_string()) + " " + std::string(request.target());
    const bool ownHost =
        host == fmt::format("127.0.0.1:{}", port) || host == fmt::format("localhost:{}", port);
    if (!ownHost || (!origin.empty() && origin != "http://" + host)) {
      co_return refusal(403, "Only the inspector's own page is served.");
    }
    if (route == "GET /") co_return response(page, "text/html");
    if (!isSameSecret(request["X-Jevbridge-Token"], token)) {
      co_return refusal(403, "Open the whole address that `jevbridge inspect` printed.");
    }
    constexpr std::string_view events = "GET /api/events?from=";
    if (!route.starts_with(events)) co_return carryOut(route, request.body());
    const std::size_t first = std::strtoul(route.c_str() + events.size(), nullptr, 10);
    std::string news = co_await workbench.eventsFrom(first);
    co_return response(std::move(news));
  }

  HttpResponse carryOut(const std::string& route, const std::string& text) const {
    if (route == "GET /api/defaults") return response(jsonText(workbench.defaults()));
    if (route == "GET /api/report" && !workbench.auditLogPath().empty()) {
      return response(reportPage(workbench.auditLogPath()), "text/html");
    }
    const json::value body = parseJson(text.empty() ? "{}" : text, "The request");
    if (!body.is_object()) return refusal(400, "The request must be a JSON object.");
    const json::object& given = body.get_object();
    if (route == "POST /api/start") {
      workbench.start(given);
    } else if (route == "POST /api/pace") {
      workbench.setPace(flagAt(given, "playing"), flagAt(given, "slow"));
    } else if (route == "POST /api/answer") {
      workbench.answer(stringAt(given, "approvalId"), flagAt(given, "approved"));
    } else if (route == "POST /api/cancel") {
      workbench.cancel();
    } else {
      return refusal(404, "There is no such page.");
    }
    return response("{}");
  }
};

Async<> acceptPages(Tcp::acceptor acceptor, InspectorServer server) {
  while (true) {
    Tcp::socket socket = co_await acceptor.async_accept(asio::use_awaitable);
    server.loop.spawn(server.serve(std::move(socket)));
  }
}

}  // namespace

std::string serveInspector(Loop& loop, Workbench& workbench, int port) {
  try {
    Tcp::acceptor acceptor(loop.io(), Tcp::endpoint(asio::ip::address_v4::loopback(), port));
    ::fcntl(acceptor.native_handle(), F_SETFD, FD_CLOEXEC);
    const InspectorServer server{loop, workbench, acceptor.local_endpoint().port()};
    loop.spawn(acceptPages(std::move(acceptor), server));
    // The token is in the fragment, which a browser sends nowhere.
    return fmt::format("http://127.0.0.1:{}/#{}", server.port, server.token);
  } catch (const boost::system::system_error& failure) {
    throw environmentError(fmt::format("cannot listen on port {}: {}; choose another --port", port,
                                       failure.code().message()));
  }
}

}  // namespace jevbridge::app
