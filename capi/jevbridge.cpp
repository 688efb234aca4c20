#include <jevbridge/jevbridge.h>

#include <cstring>

#include "run/engine.hpp"

namespace core = jevbridge::core;
namespace run = jevbridge::run;

struct jevbridge_engine {
  run::Engine engine;
};

struct jevbridge_run {
  std::shared_ptr<run::Job> job;
};

struct jevbridge_error {
  run::Failure failure;
};

namespace {

constexpr std::size_t maxInputBytes = std::size_t{16} << 20;

/// Returned where even an error cannot be made. It is never changed or freed.
const jevbridge_error outOfMemory{{"runtime", "Out of memory."}};

/// No exception crosses the ABI.
template <class Body>
jevbridge_error* guarded(Body body) noexcept {
  try {
    try {
      body();
      return nullptr;
    } catch (...) {
      return new jevbridge_error{run::Failure::of(std::current_exception())};
    }
  } catch (...) {
    return const_cast<jevbridge_error*>(&outOfMemory);
  }
}

template <class T>
T* required(T* pointer, const char* name) {
  if (!pointer) throw core::usageError(fmt::format("{} is NULL.", name));
  return pointer;
}

template <class T>
T*& output(T** slot, const char* name) {
  return *required(slot, name) = nullptr;
}

jevbridge::json::value input(const char* text, const char* what) {
  if (!text) return jevbridge::json::object();
  const std::size_t size = strnlen(text, maxInputBytes + 1);
  if (size > maxInputBytes) throw core::usageError(fmt::format("{} is over 16 MiB.", what));
  return core::parseJson({text, size}, what);
}

char* copyOut(const std::optional<std::string>& text) {
  if (!text) return nullptr;
  return static_cast<char*>(
      std::memcpy(new char[text->size() + 1], text->c_str(), text->size() + 1));
}

}  // namespace

uint32_t jevbridge_abi_version(void) {
  return JEVBRIDGE_ABI_VERSION;
}

const char* jevbridge_version(void) {
  return JEVBRIDGE_RELEASE;
}

jevbridge_error* jevbridge_engine_new(const char* options_json, jevbridge_engine** engine) {
  return guarded([&] {
    auto& made = output(engine, "engine");
    made = new jevbridge_engine{run::Engine(input(options_json, "The options object"))};
  });
}

void jevbridge_engine_free(jevbridge_engine* engine) {
  delete engine;
}

jevbridge_error* jevbridge_run_task(jevbridge_engine* engine, const char* task_json,
                                    jevbridge_run** run) {
  return guarded([&] {
    auto& started = output(run, "run");
    const auto task = input(required(task_json, "task_json"), "The task");
    started = new jevbridge_run{required(engine, "engine")->engine.runTask(task)};
  });
}

jevbridge_error* jevbridge_request(jevbridge_engine* engine, const char* method,
                                   const char* params_json, jevbridge_run** run) {
  return guarded([&] {
    auto& started = output(run, "run");
    const auto params = input(params_json, "The parameters object");
    started = new jevbridge_run{
        required(engine, "engine")->engine.request(required(method, "method"), params)};
  });
}

jevbridge_error* jevbridge_next_event(jevbridge_run* run, int timeout_ms, char** event_json) {
  return guarded([&] {
    auto& event = output(event_json, "event_json");
    event = copyOut(required(run, "run")->job->nextEvent(timeout_ms));
  });
}

jevbridge_error* jevbridge_event_descriptor(jevbridge_run* run, int* descriptor) {
  return guarded([&] {
    *required(descriptor, "descriptor") = -1;
    *descriptor = required(run, "run")->job->descriptor();
  });
}

jevbridge_error* jevbridge_wait(jevbridge_run* run, int timeout_ms, char** result_json) {
  return guarded([&] {
    auto& result = output(result_json, "result_json");
    result = copyOut(required(run, "run")->job->wait(timeout_ms));
  });
}

jevbridge_error* jevbridge_approve(jevbridge_run* run, const char* approval_id, int approved) {
  return guarded(
      [&] { required(run, "run")->job->approve(required(approval_id, "approval_id"), approved); });
}

void jevbridge_cancel(jevbridge_run* run) {
  if (run) jevbridge_error_free(guarded([&] { run->job->cancel(); }));
}

void jevbridge_run_free(jevbridge_run* run) {
  jevbridge_cancel(run);
  delete run;
}

void jevbridge_string_free(char* string) {  // NOLINT(readability-non-const-parameter)
  delete[] string;
}

const char* jevbridge_error_kind(const jevbridge_error* error) {
  return error ? error->failure.kind : "";
}

const char* jevbridge_error_message(const jevbridge_error* error) {
  return error ? error->failure.message.c_str() : "";
}

void jevbridge_error_free(jevbridge_error* error) {
  if (error != &outOfMemory) delete error;
}
