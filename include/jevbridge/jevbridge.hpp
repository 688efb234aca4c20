/// @file
/// libjevbridge for C++17 and later: give it a URL and a goal, and it drives Chromium there.
///
///     jevbridge::Engine engine;
///     auto run = engine.runTask({.url = "https://example.com", .goal = R"(expect "Example")"});
///     bool verified = run.wait().status == jevbridge::Status::completed;
///
/// A call that fails throws `jevbridge::Error`. Any thread may use any object, also at the same
/// time, and objects may be destroyed in any order.
#pragma once

#include <functional>
#include <memory>
#include <utility>

#include <jevbridge/raw.hpp>
#include <jevbridge/typed/types.hpp>

namespace jevbridge {

using ApprovalHandler = std::function<bool(const Approval&)>;
using EventHandler = std::function<void(const Event&)>;

/// A task, or a session's actions, under way. Destroying it cancels what has not finished.
template <class Result>
class BasicRun {
 public:
  /// Reads the run's events as they happen, for `for (const Event& event : run)`.
  class Iterator {
   public:
    explicit Iterator(const BasicRun* run) : run_(run), event_(run ? run->nextEvent() : none()) {}
    const Event& operator*() const { return *event_; }
    Iterator& operator++() { return *this = Iterator(run_); }
    bool operator!=(const Iterator& other) const { return event_ || other.event_; }

   private:
    static std::optional<Event> none() { return std::nullopt; }
    const BasicRun* run_;
    std::optional<Event> event_;
  };

  BasicRun(std::shared_ptr<const raw::Engine> engine, raw::Run run)
      : engine_(std::move(engine)), run_(std::move(run)) {}

  Iterator begin() const { return Iterator(this); }
  Iterator end() const { return Iterator(nullptr); }

  /// The oldest unread event; none if the time ran out or `finished` has been read.
  std::optional<Event> nextEvent(Timeout timeout = forever) const {
    return decodedIfAny<Event>(run_.nextEvent(timeout));
  }

  Result wait() const { return detail::decoded<Result>(run_.wait()); }

  /// None if the time ran out; the run goes on.
  std::optional<Result> waitFor(Timeout timeout) const {
    return decodedIfAny<Result>(run_.waitFor(timeout));
  }

  /// Waits for the result, calling the handlers on this thread.
  Result follow(const ApprovalHandler& onApproval, const EventHandler& onEvent = {}) const {
    for (const Event& event : *this) {
      if (onEvent) onEvent(event);
      if (event.approval) answer(*event.approval, onApproval && onApproval(*event.approval));
    }
    return wait();
  }

  /// Answers an `approval` event. Throws if it is unknown, answered or expired.
  void approve(const std::string& approvalId, bool approved = true) const {
    run_.approve(approvalId, approved);
  }

  /// Asks the run to stop, and returns at once.
  void cancel() const noexcept { run_.cancel(); }

  /// For event loops: readable while an event is unread and once the run has finished.
  int descriptor() const { return run_.descriptor(); }

 private:
  template <class T>
  static std::optional<T> decodedIfAny(std::optional<std::string> text) {
    if (!text) return std::nullopt;
    return detail::decoded<T>(std::move(*text));
  }

  void answer(const Approval& approval, bool approved) const {
    try {
      approve(approval.approvalId, approved);
    } catch (const Error& late) {
      // An answer that comes too late approves nothing, and the result says so.
      if (late.kind() != "usage") throw;
    }
  }

  std::shared_ptr<const raw::Engine> engine_;
  raw::Run run_;
};

using Run = BasicRun<Outcome>;

/// Open tabs under direct control. Destroying it closes them.
class Session {
 public:
  Session(std::shared_ptr<const raw::Engine> engine, Opened opened)
      : engine_(std::move(engine)), opened_(std::move(opened)) {}
  Session(Session&&) noexcept = default;
  Session& operator=(Session other) noexcept {
    std::swap(engine_, other.engine_);
    std::swap(opened_, other.opened_);
    return *this;
  }

  ~Session() {
    try {
      if (engine_) request("session.close").wait();
    } catch (const std::exception&) {
      // It has expired already, or closes with its engine.
    }
  }

  const std::string& id() const { return opened_.sessionId; }
  const Opened& opened() const { return opened_; }

  Observation observe() const {
    return detail::decoded<Observation>(request("session.observe").wait());
  }

  Reading read(const ReadOptions& options = {}) const {
    return detail::decoded<Reading>(request("session.read", detail::encodeMembers(options)).wait());
  }

  /// `format` is "png" or "jpeg".
  Screenshot screenshot(std::string_view format = "png") const {
    const auto run = request("session.screenshot", "\"format\":" + detail::quote(format));
    return detail::decoded<Screenshot>(run.wait());
  }

  /// Starts actions, which stop at the first that is not done. `options` gives a task's members
  /// for inputs, approval and limits.
  [[nodiscard]] BasicRun<ActResult> startActions(const std::vector<Action>& actions,
                                                 const Task& options = {}) const {
    auto members = detail::encodeMembers(options);
    detail::append(members, "\"actions\":" + detail::encode(actions));
    return {engine_, request("session.act", members)};
  }

  ActResult act(const Action& action, const Task& options = {}) const {
    return startActions({action}, options).wait();
  }

  /// As `Engine::runTask`, from the page that is open.
  [[nodiscard]] Run runTask(Task task) const {
    task.sessionId = id();
    task.keepSession = true;
    return {engine_, engine_->runTask(detail::encode(task))};
  }

 private:
  raw::Run request(const std::string& method, std::string members = "") const {
    detail::append(members, "\"sessionId\":" + detail::quote(id()));
    return engine_->request(method, '{' + members + '}');
  }

  std::shared_ptr<const raw::Engine> engine_;
  Opened opened_;
};

/// Owns the browsers, and serves any number of runs at once. Copies share them, and they close
/// when the last copy, run and session is gone.
class Engine {
 public:
  explicit Engine(const EngineOptions& options = {})
      : engine_(std::make_shared<raw::Engine>(detail::encode(options))) {}

  /// Starts a task and returns at once. Throws if the task cannot be understood.
  [[nodiscard]] Run runTask(const Task& task) const { return runTaskJson(detail::encode(task)); }

  /// The same for a task that is already JSON, such as a task file.
  [[nodiscard]] Run runTaskJson(const std::string& task) const {
    return {engine_, engine_->runTask(task)};
  }

  /// Opens the `url` of a task without a goal, in a session with its own tabs and cookies.
  Session open(const Task& task) const {
    return {engine_, detail::decoded<Opened>(request("session.open", detail::encode(task)))};
  }

  /// Starts many tasks. Each outcome is an event, and is in the result. See docs/batch.md.
  [[nodiscard]] BasicRun<BatchResult> runBatch(const Batch& batch) const {
    return {engine_, engine_->request("batch", detail::encode(batch))};
  }

  /// An audit log as one page of HTML.
  std::string report(const std::string& auditLogPath) const {
    const auto page =
        detail::parse(request("report", "{\"path\":" + detail::quote(auditLogPath) + '}'));
    return std::string(detail::textOf(jevbridge_json_member(page.get(), "html")));
  }

  /// Any request of docs/api.md, as JSON text.
  std::string request(const std::string& method, const std::string& paramsJson = "{}") const {
    return engine_->request(method, paramsJson).wait();
  }

 private:
  std::shared_ptr<const raw::Engine> engine_;
};

/// Runs one task in a browser of its own. Without `onApproval`, a risky action stops the run.
inline Outcome runTask(Task task, const ApprovalHandler& onApproval = {},
                       const EventHandler& onEvent = {}) {
  task.askApproval = static_cast<bool>(onApproval);
  return Engine().runTask(task).follow(onApproval, onEvent);
}

}  // namespace jevbridge
