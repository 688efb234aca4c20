#pragma once

#include <functional>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string>

namespace jevbridge::app {

struct HttpRequest {
  std::string method;
  std::string target;
  /// By their names in lower case.
  std::map<std::string, std::string> headers;
  std::string body;

  std::string header(const std::string& name) const {
    return headers.contains(name) ? headers.at(name) : "";
  }
};

struct HttpResponse {
  unsigned status = 200;
  std::string body;
  std::string type = "application/json";
};

/// HTTP on 127.0.0.1, on the caller's thread, with one request to a connection.
class HttpServer {
 public:
  /// No response keeps the request waiting, and it is asked again whenever something has happened.
  using Handler = std::function<std::optional<HttpResponse>(const HttpRequest&)>;

  /// Port 0 is any free one.
  explicit HttpServer(int port);
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;
  ~HttpServer();

  int port() const { return port_; }

  /// Waits until something arrives, `other` is readable or the program is interrupted.
  void receive(int other);
  void answer(const Handler& handler);

 private:
  class Socket;
  class Connection;

  std::unique_ptr<Socket> listener_;
  std::list<std::unique_ptr<Connection>> connections_;
  int port_ = 0;
};

}  // namespace jevbridge::app
