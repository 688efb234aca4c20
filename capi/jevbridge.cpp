#include "boundary.hpp"
#include "run/engine.hpp"

using namespace jevbridge::capi;
namespace run = jevbridge::run;

struct jevbridge_engine {
  run::Engine engine;
};

struct jevbridge_run {
  std::shared_ptr<run::Job> job;
};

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
