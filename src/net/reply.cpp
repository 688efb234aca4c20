#include "net/reply.hpp"

#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

namespace jevbridge::net {

namespace {

namespace http = boost::beast::http;
using Parser = http::response_parser<http::string_body>;

constexpr std::uint32_t maxHeadBytes = 64 * 1024;
constexpr std::uint64_t maxBodyBytes = 16 * 1024 * 1024;

/// Gives `parser` all of `pending` that it can use.
void feed(Parser& parser, std::string& pending) {
  while (!pending.empty() && !parser.is_done()) {
    boost::system::error_code failure;
    pending.erase(0, parser.put(boost::asio::buffer(pending), failure));
    if (failure == http::error::need_more && pending.size() <= maxHeadBytes) return;
    if (failure == http::error::body_limit) {
      throw NetworkError(fmt::format("its reply is over {} MiB", maxBodyBytes >> 20), false);
    }
    if (failure) throw NetworkError("its reply is not valid HTTP: " + failure.message(), false);
  }
}

}  // namespace

Async<Reply> readReply(Scope& scope, Stream& stream, ReplyPart part, TimePoint until) {
  std::string pending;
  while (true) {
    Parser parser;
    parser.header_limit(maxHeadBytes);
    parser.body_limit(maxBodyBytes);
    parser.skip(part == ReplyPart::head);
    for (feed(parser, pending); !parser.is_done(); feed(parser, pending)) {
      const std::string_view bytes = co_await stream.receive(scope, until);
      pending += bytes;
      if (!bytes.empty()) continue;
      if (!parser.is_header_done() || !parser.need_eof()) {
        throw ConnectionLost("it closed before the reply was complete");
      }
      boost::system::error_code impossible;
      parser.put_eof(impossible);
    }
    if (parser.get().result_int() / 100 == 1) continue;

    Reply reply;
    reply.reusable = parser.keep_alive() && pending.empty();
    reply.response.status = static_cast<int>(parser.get().result_int());
    for (const auto& field : parser.get()) {
      reply.response.headers[core::asciiLower(field.name_string())] = field.value();
    }
    reply.response.body = std::move(parser.get().body());
    co_return reply;
  }
}

NetworkError failureAt(const Address& address, const std::optional<Address>& proxy,
                       const NetworkError& error) {
  const std::string through = proxy ? " through the proxy " + proxy->authority() : "";
  return {fmt::format("No reply from {}{}: {}.", address.authority(), through, error.what()),
          error.transient()};
}

}  // namespace jevbridge::net
