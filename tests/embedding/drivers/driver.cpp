#include <boost/json/parse.hpp>
#include <boost/json/value_to.hpp>
#include <fstream>
#include <future>
#include <iostream>

#include <jevbridge/jevbridge.hpp>

namespace {

using namespace jevbridge;
namespace json = boost::json;
using Clock = std::chrono::steady_clock;

Task taskFrom(const json::object& keys) {
  Task task{.url = keys.at("url").as_string().c_str(),
            .goal = keys.at("goal").as_string().c_str(),
            .values = json::value_to<Strings>(keys.at("values")),
            .askApproval = keys.contains("askApproval")};
  if (const auto* limit = keys.if_contains("timeoutMs")) task.timeoutMs = limit->as_int64();
  if (const auto* limit = keys.if_contains("stepTimeoutMs")) task.stepTimeoutMs = limit->as_int64();
  return task;
}

Outcome inSession(const Engine& engine, const Task& task) {
  const Session session = engine.open({.url = task.url});
  const Control field = session.observe().controls.at(0);
  session.act({.operation = Operation::type, .ref = field.ref, .text = task.values.at("name")});
  return session.runTask({.goal = task.goal}).wait();
}

std::string attend(const Engine& engine, const Task& task, std::string_view caller) try {
  if (caller.starts_with("types")) return std::string(nameOf(inSession(engine, task).status));
  const Run run = engine.runTask(task);
  for (const Event& event : run) {
    if (event.approval) run.approve(event.approval->approvalId, caller == "approves");
    if (event.type == EventType::step && caller.starts_with("cancels")) run.cancel();
  }
  return std::string(nameOf(run.wait().status));
} catch (const Error& failure) {
  return std::string(failure.kind());
}

}  // namespace

int main(int /*argc*/, char** argv) {
  std::ifstream file(argv[1]);
  const json::value entries = json::parse(std::string(std::istreambuf_iterator<char>(file), {}));
  const Engine engine;
  for (const auto& entry : entries.as_array()) {
    const auto began = Clock::now();
    std::vector<std::future<std::string>> endings;
    for (const auto& task : entry.at("tasks").as_array()) {
      endings.push_back(std::async(std::launch::async, attend, engine, taskFrom(task.as_object()),
                                   entry.at("caller").as_string().c_str()));
    }
    for (auto& ending : endings) {
      std::cout << ending.get() << ' ' << (Clock::now() - began) / std::chrono::microseconds(1)
                << '\n';
    }
  }
}
