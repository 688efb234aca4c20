#include "net/stream.hpp"

#include <unistd.h>

#include <boost/asio/ssl.hpp>
#include <boost/asio/ssl/impl/src.hpp>
#include <boost/asio/write.hpp>
#include <filesystem>

#include "net/http.hpp"
#include "net/reply.hpp"

#include "os/system.hpp"

namespace jevbridge::net {

namespace {

namespace asio = boost::asio;
namespace ssl = asio::ssl;

constexpr std::size_t readBytes = 32 * 1024;

/// OpenSSL reads a folder of hashed names one certificate at a time, where a bundle costs tens of
/// milliseconds up front.
bool hasHashedNames(const char* folder) {
  std::error_code missing;
  for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
    if (entry.path().extension() == ".0") return true;
  }
  return false;
}

void addSystemRoots(SSL_CTX* context) {
  if (hasHashedNames(os::certificateFolder) &&
      SSL_CTX_load_verify_dir(context, os::certificateFolder)) {
    return;
  }
  for (const char* bundle : os::certificateBundles) {
    if (access(bundle, R_OK) == 0 && SSL_CTX_load_verify_file(context, bundle)) return;
  }
  SSL_CTX_set_default_verify_paths(context);
}

void expectHost(SSL* connection, const std::string& host) {
  if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(connection), host.c_str())) return;
  const std::string name = host.ends_with('.') ? host.substr(0, host.size() - 1) : host;
  SSL_set_hostflags(connection, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
  if (name.empty() || !SSL_set1_host(connection, name.c_str()) ||
      !SSL_set_tlsext_host_name(connection, name.c_str())) {
    throw NetworkError("TLS cannot check that host name", false);
  }
}

NetworkError handshakeError(SSL* connection, const boost::system::error_code& failure) {
  const long verdict = SSL_get_verify_result(connection);
  if (verdict == X509_V_OK) {
    return {"the TLS handshake failed: " + failure.message(),
            failure.category() != asio::error::get_ssl_category()};
  }
  const bool wrongName =
      verdict == X509_V_ERR_HOSTNAME_MISMATCH || verdict == X509_V_ERR_IP_ADDRESS_MISMATCH;
  return {fmt::format("its certificate was refused: {}{}", X509_verify_cert_error_string(verdict),
                      wrongName ? "" : " (SSL_CERT_FILE names a private authority)"),
          false};
}

Async<> tunnel(Scope& scope, Stream& stream, Address proxy, Address address, TimePoint until) {
  std::string head = fmt::format("CONNECT {0} HTTP/1.1\r\nHost: {0}\r\n", address.authority());
  if (!proxy.credentials.empty()) head += "Proxy-Authorization: " + proxy.credentials + "\r\n";
  stream.send(head + "\r\n");
  const Reply reply = co_await readReply(scope, stream, ReplyPart::head, until);
  const int status = reply.response.status;
  if (status / 100 == 2) co_return;
  throw NetworkError(
      fmt::format("the proxy answered HTTP {}{}", status,
                  status == 407 ? " (its URL needs the right user name and password)" : ""),
      status >= 500);
}

}  // namespace

struct Trust::Context {
  ssl::context tls{ssl::context::tls_client};
};

Trust::Trust(const core::Strings& environment) {
  if (environment.contains("SSL_CERT_FILE")) file_ = environment.at("SSL_CERT_FILE");
  if (environment.contains("SSL_CERT_DIR")) folders_ = environment.at("SSL_CERT_DIR");
}

Trust::~Trust() = default;

Trust::Context& Trust::context() {
  if (context_) return *context_;
  auto made = std::make_unique<Context>();
  made->tls.set_verify_mode(ssl::verify_peer);
  SSL_CTX* context = made->tls.native_handle();
  SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
  if (!file_.empty() && !SSL_CTX_load_verify_file(context, file_.c_str())) {
    throw NetworkError("SSL_CERT_FILE names no readable PEM certificates: " + file_, false);
  }
  if (folders_.empty()) {
    addSystemRoots(context);
  } else {
    SSL_CTX_load_verify_dir(context, folders_.c_str());
  }
  return *(context_ = std::move(made));
}

struct Stream::Tls : ssl::stream<Socket&> {
  using ssl::stream<Socket&>::stream;
};

Stream::Stream(Socket socket) : socket_(std::move(socket)) {}

Stream::~Stream() = default;

void Stream::close() {
  boost::system::error_code alreadyClosed;
  socket_.close(alreadyClosed);
}

void Stream::readSome(asio::mutable_buffer buffer, Done done) {
  if (tls_) return tls_->async_read_some(buffer, std::move(done));
  socket_.async_read_some(buffer, std::move(done));
}

void Stream::writeAll(asio::const_buffer buffer, Done done) {
  if (tls_) return asio::async_write(*tls_, buffer, std::move(done));
  asio::async_write(socket_, buffer, std::move(done));
}

Async<> Stream::await(Scope& scope, TimePoint until) {
  while (reading_) {
    if (Clock::now() >= until) throw NetworkError("it did not answer in time", true);
    co_await scope.wait(progressed_, until);
  }
}

Async<> Stream::startTls(Scope& scope, Trust& trust, std::string host, TimePoint until) {
  tls_ = std::make_unique<Tls>(socket_, trust.context().tls);
  expectHost(tls_->native_handle(), host);
  reading_ = true;
  tls_->async_handshake(Tls::client, [self = shared_from_this()](auto failure) {
    self->failure_ = failure;
    self->reading_ = false;
    self->progressed_.notify();
  });
  co_await await(scope, until);
  if (failure_) throw handshakeError(tls_->native_handle(), failure_);
}

void Stream::send(std::string bytes) {
  outgoing_ = std::move(bytes);
  sending_ = true;
  // A server may refuse a request before reading it all, so its answer counts for more than a
  // failed write, and the read fails too if there is none.
  writeAll(asio::buffer(outgoing_), [self = shared_from_this()](auto, std::size_t) {
    self->sending_ = false;
    self->outgoing_ = {};
  });
}

void Stream::readAhead() {
  if (reading_ || arrived_) return;
  reading_ = true;
  incoming_.resize(readBytes);
  readSome(asio::buffer(incoming_), [self = shared_from_this()](auto failure, std::size_t bytes) {
    self->failure_ = failure;
    self->arrived_ = bytes;
    self->reading_ = false;
    self->progressed_.notify();
  });
}

Async<std::string_view> Stream::receive(Scope& scope, TimePoint until) {
  readAhead();
  co_await await(scope, until);
  if (failure_ && failure_ != asio::error::eof && failure_ != ssl::error::stream_truncated) {
    throw ConnectionLost(failure_.message());
  }
  co_return std::string_view(incoming_.data(), *std::exchange(arrived_, std::nullopt));
}

Async<OpenStream> dial(Scope& scope, Address address, TimePoint until) {
  auto addresses = co_await resolve(scope, address.host, until);
  Socket socket = co_await connect(scope, std::move(addresses), address.port, until);
  co_return OpenStream(std::make_shared<Stream>(std::move(socket)));
}

Async<OpenStream> openStream(Scope& scope, Address address, std::optional<Address> proxy,
                             Trust& trust, TimePoint until) {
  const Address first = proxy.value_or(address);
  OpenStream stream = co_await dial(scope, first, until);
  if (proxy) co_await tunnel(scope, *stream, first, address, until);
  if (address.secure) co_await stream->startTls(scope, trust, address.host, until);
  co_return stream;
}

}  // namespace jevbridge::net
