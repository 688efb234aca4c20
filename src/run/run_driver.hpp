#pragma once

#include <vector>

#include "deciders/decider.hpp"
#include "run/executor.hpp"
#include "run/misgivings.hpp"
#include "run/trail.hpp"

namespace jevbridge::run {

/// A run as its deciders hold it. It also keeps the tallies that the ladder judges them by.
class RunDriver final : public deciders::Driver {
 public:
  explicit RunDriver(Run& run) : run_(run) {}

  Async<core::ObservationPtr> look(deciders::Look look) override { return observer.look(look); }
  Async<bool> awaitChange(TimePoint until) override { return observer.awaitChange(until); }
  Async<bool> awaitWork(TimePoint until) override { return observer.awaitWork(until); }
  core::ObservationPtr page() override { return observer.withoutSecrets(); }
  Async<std::vector<core::Control>> findText(std::string text) override {
    return observer.findText(std::move(text));
  }
  Async<std::vector<core::Control>> findOpeners(std::string text) override {
    return observer.findText(std::move(text), true);
  }
  Async<std::vector<core::Control>> locate(core::Target target, bool toRead) override {
    return observer.locate(std::move(target), toRead);
  }
  std::string firstNotice(const std::string& kind) override;
  std::vector<core::Exchange> requests() override { return run_.requests(); }
  Async<std::string> read() override { return observer.markdown(); }
  Async<json::array> tables(std::string selector, std::string shape) override;
  Async<std::string> screenshot() override { return observer.screenshot(true); }

  Scope& scope() override { return run_.scope(); }
  const core::Task& task() const override { return masked_ ? *masked_ : run_.task; }
  const core::Inputs& inputs() const override { return run_.inputs; }
  const core::Settings& settings() const override { return run_.settings; }
  net::HttpClient& http() override { return *run_.services.http; }
  const std::vector<core::HistoryEntry>& history() const override { return run_.session->history; }
  std::vector<core::Download> downloads() const override { return run_.downloads(); }
  std::string redacted(std::string_view text) const override {
    return run_.session->vault.redacted(text);
  }

  bool showsSecret(const std::string& name) const override;
  deciders::Recorder* recorder() override { return recording; }

  void mayCallModel() override { run_.budget.requireMoney(); }
  void charge(deciders::ModelCall call) override;
  void decided(core::Source source, std::string summary, json::object detail) override;
  void checked(deciders::Expectation expectation) override;
  void keep(const std::string& name, const json::value& data) override;
  std::vector<core::Write> writesSince(int step) const override;

  /// Shows deciders `outline` as the goal, since a text not typed yet may prove to be a password.
  void maskTypedTexts(const std::string& outline) { masked_.emplace(run_.task).goal = outline; }

 private:
  Async<deciders::ActResult> dispatch(core::Action action, deciders::Intent intent) override;

  Run& run_;
  std::optional<core::Task> masked_;

 public:
  Observer observer{run_};
  Executor executor{run_, observer};
  Misgivings misgivings{run_};
  Trail trail{run_};

  deciders::Recorder* recording = nullptr;
  std::vector<core::Check> expectations;
  bool lastExpectedPresence = false;
  /// The actions, other than auxiliary ones, since the present rung took over.
  std::vector<core::HistoryEntry> recentActions;
  /// The actions refused since one was last dispatched, and the last reason.
  int refusedInARow = 0;
  deciders::ActResult lastResult;
};

}  // namespace jevbridge::run
