// The C interface under misuse, and the C++ one over it. test_interface.py serves the page.

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <random>
#include <thread>

#include <jevbridge/jevbridge.hpp>

using namespace jevbridge;
using namespace std::chrono_literals;

namespace {

std::string kindOf(jevbridge_error* error) {
  const detail::Owned<jevbridge_error, jevbridge_error_free> owned(error);
  return jevbridge_error_kind(error);
}

Task task(const std::string& goal) {
  return {.url = std::getenv("CHECKOUT_URL"), .goal = goal, .stepTimeoutMs = 100'000};
}

std::string endlessTask() {
  return detail::encode(task(R"(wait for "Never")"));
}

struct WithEngine {
  WithEngine() { REQUIRE(jevbridge_engine_new(nullptr, &engine) == nullptr); }
  ~WithEngine() { jevbridge_engine_free(engine); }
  jevbridge_engine* engine = nullptr;
  jevbridge_run* run = nullptr;
  char* text = nullptr;
};

}  // namespace

TEST_CASE_FIXTURE(WithEngine, "null is an error or nothing, never a crash") {
  int descriptor = 0;
  jevbridge_json* document = nullptr;
  CHECK(kindOf(jevbridge_engine_new("{}", nullptr)) == "usage");
  CHECK(kindOf(jevbridge_run_task(nullptr, endlessTask().c_str(), &run)) == "usage");
  CHECK(kindOf(jevbridge_run_task(engine, nullptr, &run)) == "usage");
  CHECK(kindOf(jevbridge_run_task(engine, endlessTask().c_str(), nullptr)) == "usage");
  CHECK(kindOf(jevbridge_request(engine, nullptr, nullptr, &run)) == "usage");
  CHECK(kindOf(jevbridge_next_event(nullptr, 0, &text)) == "usage");
  CHECK(kindOf(jevbridge_wait(nullptr, 0, &text)) == "usage");
  CHECK(kindOf(jevbridge_event_descriptor(nullptr, &descriptor)) == "usage");
  CHECK(kindOf(jevbridge_approve(nullptr, "a", 1)) == "usage");
  CHECK(kindOf(jevbridge_json_parse(nullptr, &document)) == "usage");
  CHECK(kindOf(jevbridge_json_quote(nullptr, 1, &text)) == "usage");
  CHECK((!run && !text && !document));

  REQUIRE(jevbridge_request(engine, "describe", nullptr, &run) == nullptr);
  CHECK(kindOf(jevbridge_wait(run, 0, nullptr)) == "usage");
  CHECK(kindOf(jevbridge_approve(run, nullptr, 1)) == "usage");
  CHECK(kindOf(jevbridge_approve(run, "", 1)) == "usage");
  jevbridge_run_free(run);

  jevbridge_cancel(nullptr);
  jevbridge_run_free(nullptr);
  jevbridge_engine_free(nullptr);
  jevbridge_string_free(nullptr);
  jevbridge_json_free(nullptr);
  CHECK(jevbridge_json_item(jevbridge_json_member(nullptr, "a"), 0) == nullptr);
  CHECK(detail::textOf(nullptr).empty());
}

TEST_CASE_FIXTURE(WithEngine, "bad JSON and bad UTF-8 are usage errors") {
  for (const std::string& bad :
       {std::string(), std::string("{"), std::string("[]"), std::string("{\"goal\": \"\xff\"}"),
        std::string("{}{}"), std::string(R"({"goal": "\ud83d"})"), std::string(100'000, '['),
        std::string(R"({"nonsense": 1})"), std::string(17 << 20, ' ')}) {
    CAPTURE(bad.substr(0, 20));
    jevbridge_engine* other = nullptr;
    CHECK(kindOf(jevbridge_engine_new(bad.c_str(), &other)) == "usage");
    CHECK(kindOf(jevbridge_run_task(engine, bad.c_str(), &run)) == "usage");
    CHECK(kindOf(jevbridge_request(engine, "session.open", bad.c_str(), &run)) == "usage");
    CHECK(kindOf(jevbridge_request(engine, bad.c_str(), "{}", &run)) == "usage");
    CHECK((!other && !run));
  }
}

TEST_CASE("an engine and its runs may be freed in any order, from any thread") {
  std::array order{0, 1, 2};
  do {
    std::optional<raw::Engine> engine(std::in_place);
    std::array<std::optional<raw::Run>, 2> runs{engine->runTask(endlessTask()),
                                                engine->request("describe")};
    for (const int next : order) {
      std::thread([&] { next == 2 ? engine.reset() : runs.at(next).reset(); }).join();
      if (engine || !runs[0]) continue;
      runs[0]->cancel();
      CHECK(detail::decoded<Outcome>(runs[0]->waitFor(0ms).value()).status == Status::cancelled);
    }
  } while (std::ranges::next_permutation(order).found);
}

TEST_CASE("threads that share a run get each event once, and one approval among them") {
  Task paying = task(R"(click "Pay now"; expect "Paid")");
  paying.askApproval = true;
  const Run run = Engine().runTask(paying);
  std::optional<Event> event;
  while ((event = run.nextEvent()) && !event->approval) continue;
  REQUIRE(event);

  std::atomic<int> approvals = 0;
  std::atomic<int> endings = 0;
  std::array<std::thread, 8> threads;
  for (auto& thread : threads) {
    thread = std::thread([&] {
      try {
        run.approve(event->approval->approvalId);
        ++approvals;
      } catch (const Error&) {
        // Another thread was first.
      }
      run.descriptor();
      for (const Event& each : run) endings += each.type == EventType::finished;
      CHECK(run.wait().status == Status::completed);
      run.cancel();
    });
  }
  for (auto& thread : threads) thread.join();
  CHECK(approvals == 1);
  CHECK(endings == 1);
}

TEST_CASE("a typed outcome holds what its JSON does") {
  Task paying = task(R"(type {name} into "Name"; click "Pay now")");
  paying.values = {{"name", "Ada"}};
  paying.maxCostUsd = 0.25;
  paying.allowRisky = {RiskKind::delete_};
  paying.verifiers = {{.type = VerifierType::text_contains, .text = "Paid"}};
  const Outcome outcome = runTask(paying);
  CHECK(outcome.status == Status::stopped_by_approval);
  CHECK(outcome.pendingAction.value().riskKinds == std::vector{RiskKind::purchase});
  CHECK(outcome.history.at(0).operation == Operation::type);
  CHECK(outcome.history.at(0).valueName == "name");
  CHECK(outcome.budget.limits.maxCostUsd == 0.25);
  CHECK_FALSE(outcome.budget.exhausted);
}

TEST_CASE("text stays text on its way through JSON") {
  std::mt19937 random(7);
  const std::array<std::string, 9> pieces{"\"", "\\", "\n", std::string(1, '\0'), "é", "🚆",
                                          "}",  ",",  "a"};
  for (int round = 0; round < 500; ++round) {
    std::string text;
    for (auto length = random() % 12; length > 0; --length)
      text += pieces[random() % pieces.size()];
    Secret read;
    detail::decode(detail::parse(detail::encode(Secret{text, {text}})).get(), read);
    CHECK(read.value == text);
    CHECK(read.domains == std::vector{text});
  }
  CHECK_THROWS_AS(detail::encode(Task{.goal = "\xff"}), Error);
  CHECK_THROWS_AS(detail::encode(Task{.extract = Json{R"({},"allowRisky":true)"}}), Error);
}

TEST_CASE("a batch gives each outcome, and a log its report") {
  const Engine engine;
  const Batch batch{.tasks = {task(R"(expect "Name")"), Task{}}, .noLedger = true};
  const BatchResult result = engine.runBatch(batch).wait();
  REQUIRE(result.outcomes.size() == 2);
  CHECK(result.outcomes[0].status == Status::completed);
  CHECK(result.outcomes[1].errorKind == "usage");
  CHECK(engine.report(result.outcomes[0].auditLogPath).starts_with("<!doctype html>"));
}
