#pragma once

#include <memory>
#include <string>

#include <jevbridge/core/task/task.hpp>

#include "async/scope.hpp"

namespace jevbridge::net {

struct HttpRequest {
  std::string method = "POST";
  std::string url;
  core::Strings headers;
  std::string body;
  /// For the whole exchange, the reply's body included.
  std::int64_t timeoutMs = 30'000;
  /// Safe to send again when a kept-alive connection turns out to be closed.
  bool repeatable = false;
  /// Waits while this many requests, of all runs, went to the URL in the last minute; 0 for no
  /// limit.
  int perMinute = 0;
};

struct HttpResponse {
  int status = 0;
  /// Names are in lower case.
  core::Strings headers;
  std::string body;
};

/// No reply came: the name, connection, certificate or time limit failed.
class NetworkError : public core::Error {
 public:
  NetworkError(const std::string& message, bool transient)
      : Error(core::ErrorKind::runtime, message), transient_(transient) {}
  /// Whether trying again could help.
  bool transient() const noexcept { return transient_; }

 private:
  bool transient_;
};

/// HTTP/1.1 over kept-alive, verified connections. It follows no redirects.
class HttpClient {
 public:
  /// `environment` supplies the proxy variables, SSL_CERT_FILE and SSL_CERT_DIR.
  static std::shared_ptr<HttpClient> create(IoExecutor executor, const core::Strings& environment);
  virtual ~HttpClient() = default;

  /// Opens a connection to the URL's host in the background, unless one is idle.
  virtual void warm(const std::string& url) = 0;
  virtual Async<HttpResponse> send(Scope& scope, HttpRequest request) = 0;
  /// Drops every connection, so that the I/O thread can end.
  virtual void close() = 0;
};

}  // namespace jevbridge::net
