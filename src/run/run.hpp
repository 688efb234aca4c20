#pragma once

#include <memory>
#include <set>
#include <string>

#include <jevbridge/core/data/inputs.hpp>
#include <jevbridge/core/task/budget.hpp>

#include "net/http.hpp"
#include "run/job.hpp"
#include "run/session.hpp"

namespace jevbridge::run {

/// What an engine's runs share.
struct Services {
  Sessions sessions;
  browser::Browsers browsers;
  std::shared_ptr<net::HttpClient> http;
};

/// One call's work in a session: what was asked, what it may spend, and what has come of it.
struct Run {
  /// Starts the clock.
  Run(Services& services, Job& job, core::Task task, core::Settings settings);
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run();

  /// Takes the task's session or a new one, and moves the task's secrets into its vault.
  Async<> enterSession(Access access = Access::act);
  /// Moves `secretText` into the vault under a new name, and returns that name.
  std::string nameSecret(const std::string& secretText);
  /// Makes `text` an input of this run; null takes that input away.
  void setValue(const std::string& name, const std::string* text);
  /// Starts the browser side if need be, and sets the boundary for `url`.
  Async<> connect(std::string url);
  /// Changes the session's shape by the keys that `given` sets, and by its viewport if `resized`.
  Async<> reshape(core::Emulation given, bool resized = false);

  /// Gives `question` its id and times.
  void stamp(core::Approval& question);
  void recordAnswer(const core::Approval& question, std::optional<bool> answer);
  /// Does both, and between them puts it to the caller. Empty if nobody answers.
  Async<std::optional<bool>> ask(core::Approval& question);

  Scope& scope() { return job.scope(); }
  /// This run's part of the session's history.
  std::vector<core::HistoryEntry> actions() const;
  int firstStep() const { return static_cast<int>(earlierActions_) + 1; }
  std::vector<core::Download> downloads() const;
  std::vector<core::Exchange> requests() const;

  // All that leaves a run passes through these, which take the secrets out.
  json::object redacted(json::object details) const;
  std::string shownUrl(const std::string& url) const;
  void record(std::string_view type, json::object payload);
  void emit(std::string_view type, json::object details);
  void note(std::string text);

  Services& services;
  Job& job;
  core::Task task;
  core::Settings settings;
  core::Budget budget;
  TimePoint began = Clock::now();

  Lease session;
  /// It has the session to act in, not only to read.
  bool acts = false;
  core::Inputs inputs;
  std::shared_ptr<Journal> journal;
  core::Outcome outcome;
  /// The form that was edited and has not been submitted since.
  std::string editedForm;
  /// Why the browser held back the last form, until a check has seen a change.
  std::string unsentForm;
  /// The numbers of the written steps that have reached their targets.
  std::set<int> stepsMade;

 private:
  void listInputs();
  Async<bool> consent(std::string what);

  core::Strings values_;
  std::size_t earlierActions_ = 0;
  std::size_t earlierDownloads_ = 0;
  std::size_t earlierRequests_ = 0;
};

}  // namespace jevbridge::run
