#pragma once

// A driver over a page that is only data, so that deciders are tested without a browser.

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/describe/enum_to_string.hpp>

#include "deciders/steps/steps.hpp"

namespace jevbridge::deciders {

class FakeDriver final : public Driver {
 public:
  explicit FakeDriver(core::Observation start, core::Inputs inputs = {})
      : now(std::move(start)), inputs_(std::move(inputs)) {
    task_.stepTimeoutMs = 0;
  }

  /// Follows a goal of steps to its last verdict.
  Verdict follow(const std::string& goal) {
    const WrittenGoal written = readGoal(goal);
    if (!written.decider) throw std::invalid_argument(written.obstacle);
    Verdict verdict;
    while (verdict.kind == Verdict::Kind::going) {
      boost::asio::co_spawn(io_, written.decider->advance(*this, {}),
                            [&](const std::exception_ptr& failure, Verdict next) {
                              if (failure) std::rethrow_exception(failure);
                              verdict = std::move(next);
                            });
      io_.restart();
      io_.run();
    }
    return verdict;
  }

  core::Observation now;
  /// What the page does after an action's plain effect.
  std::function<void(const core::Action&, core::Observation&)> script;
  /// Each action as "operation ref text".
  std::vector<std::string> actions;

  core::ObservationPtr page() override { return std::make_shared<core::Observation>(now); }
  Async<core::ObservationPtr> look(Look /*look*/) override { co_return page(); }
  Async<bool> awaitChange(TimePoint /*until*/) override { co_return false; }
  Async<std::vector<core::Control>> findText(std::string text) override {
    std::vector<core::Control> passages;
    for (const auto line : core::piecesOf(now.text, '\n')) {
      for (const auto cell : core::piecesOf(line, '\t')) {
        if (!core::contains(core::folded(cell), core::folded(text))) continue;
        passages.push_back({.ref = "text", .role = "text", .name = std::string(cell)});
        passages.back().context = passages.back().contextParts = line;
      }
    }
    co_return passages;
  }
  Async<std::string> read() override { co_return now.text; }
  Async<std::string> screenshot() override { throw std::logic_error("a fake page has no picture"); }

  Scope& scope() override { return scope_; }
  const core::Task& task() const override { return task_; }
  const core::Inputs& inputs() const override { return inputs_; }
  const core::Settings& settings() const override { return settings_; }
  net::HttpClient& http() override { throw std::logic_error("a fake driver has no network"); }
  const std::vector<core::HistoryEntry>& history() const override { return history_; }
  std::vector<core::Download> downloads() const override { return {}; }
  std::string redacted(std::string_view text) const override { return std::string(text); }
  bool showsSecret(const std::string& /*name*/) const override { return false; }
  Recorder* recorder() override { return nullptr; }
  void mayCallModel() override {}
  void charge(ModelCall /*call*/) override {}
  void decided(core::Source /*source*/, std::string /*summary*/, json::object /*detail*/) override {
  }
  void checked(Expectation /*expectation*/) override {}

 private:
  Async<ActResult> dispatch(core::Action action, Intent /*intent*/) override {
    using core::Operation;
    if (const auto* input = core::findInput(inputs_, action.valueName); input && !action.option)
      action.text = input->kind == core::Input::Kind::secret ? "[redacted]" : input->text;
    for (auto& control : now.controls) {
      if (control.ref != action.ref) continue;
      if (action.operation == Operation::type || action.option) control.value = action.text;
      for (auto& option : control.options) option.selected = option.label == control.value;
      if (action.operation == Operation::check || action.operation == Operation::uncheck)
        control.checked = action.operation == Operation::check;
    }
    const std::string operation = boost::describe::enum_to_string(action.operation, "");
    actions.emplace_back(core::trimmed(operation + " " + action.ref + " " + action.text));
    history_.emplace_back();
    if (script) script(action, now);
    co_return ActResult{.pageChanged = true};
  }

  boost::asio::io_context io_;
  Scope scope_{io_.get_executor()};
  core::Task task_;
  core::Settings settings_;
  core::Inputs inputs_;
  std::vector<core::HistoryEntry> history_;
};

}  // namespace jevbridge::deciders
