#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include <jevbridge/core/task/outcome.hpp>

#include "browser/tabs/console.hpp"

namespace jevbridge::browser {

/// What a window's pages have requested and logged, and what of that went wrong. Its texts are as
/// the pages gave them, secrets and all.
class Logbook {
 public:
  struct Request {
    core::Exchange exchange;
    std::string sentBody;
    /// The answer's body, once it has been read; else why it could not be.
    std::optional<std::string> body;
    std::string unavailable;
    std::string networkId;
    std::string sessionId;
    std::optional<Reply> reading;
    /// Until then, the body of a refusal is worth waiting for.
    TimePoint bodyDue;
  };

  Logbook(std::shared_ptr<Cdp> cdp, std::shared_ptr<Signal> signal, bool keepsAll)
      : cdp_(std::move(cdp)), signal_(std::move(signal)), keepsAll_(keepsAll) {}

  void apply(const std::string& sessionId, std::string_view method, const json::object& params,
             int step);
  /// The browser fetches what a link offers for download without telling the page's network.
  void downloaded(const std::string& url, int step);

  /// Of those since they were last taken: the text of the first of this kind, or nothing.
  std::string firstProblem(std::string_view kind) const;
  /// Waits a moment for their bodies and objects, even when the run is out of time.
  Async<std::vector<core::Problem>> takeProblems(IoExecutor executor);

  std::size_t requestCount() const { return requestCount_; }
  /// The latest of those that came after the first `earlier`.
  std::vector<core::Exchange> requests(std::size_t earlier = 0) const;
  /// With its body. A usage error if there is none of this id.
  Async<Request> request(Scope& scope, std::string id);
  /// The latest lines, oldest first.
  Async<std::deque<std::shared_ptr<ConsoleLine>>> console(Scope& scope);

 private:
  /// One of the two is set.
  struct Trouble {
    std::shared_ptr<ConsoleLine> line;
    std::shared_ptr<Request> request;
    int count = 1;

    std::string_view kind() const { return line ? "console_error" : "request_failed"; }
    std::string text() const;
  };

  void log(const std::string& sessionId, const json::object& event, int step);
  void start(const json::object& params, int step);
  void fail(const std::shared_ptr<Request>& request, std::string failure);
  void add(Trouble trouble);
  void askBody(Request& request);
  Async<> await(Scope& scope, std::vector<Reply> replies, TimePoint until);

  std::shared_ptr<Cdp> cdp_;
  std::shared_ptr<Signal> signal_;
  bool keepsAll_;
  std::deque<std::shared_ptr<ConsoleLine>> lines_;
  std::deque<std::shared_ptr<Request>> requests_;
  std::size_t requestCount_ = 0;
  /// By CDP's id.
  std::unordered_map<std::string, std::shared_ptr<Request>> underWay_;
  std::vector<Trouble> troubles_;
  /// How often a page was asked about them.
  int enquiries_ = 0;
};

}  // namespace jevbridge::browser
