// Handles and JSON text for lib/. Each run has a thread that waits for its events and posts them to
// the event loop, which therefore stays alive exactly as long as a run does.

#define NAPI_VERSION 8
#include <node_api.h>

#include <array>
#include <system_error>
#include <thread>

#include <jevbridge/raw.hpp>

namespace {

using jevbridge::Error;
using EngineSlot = std::optional<jevbridge::raw::Engine>;
using SharedRun = std::shared_ptr<const jevbridge::raw::Run>;
using Arguments = std::array<napi_value, 4>;

void expect(napi_status status) {
  if (status != napi_ok) throw Error("usage", "an argument has the wrong type");
}

std::string textOf(napi_env env, napi_value value) {
  std::size_t size = 0;
  expect(napi_get_value_string_utf8(env, value, nullptr, 0, &size));
  std::string text(size, '\0');
  expect(napi_get_value_string_utf8(env, value, text.data(), size + 1, &size));
  return text;
}

napi_value jsString(napi_env env, std::string_view text) {
  napi_value value = nullptr;
  napi_create_string_utf8(env, text.data(), text.size(), &value);
  return value;
}

template <class T>
napi_value wrap(napi_env env, T held) {
  auto owned = std::make_unique<T>(std::move(held));
  const auto destroy = [](napi_env, void* data, void*) { delete static_cast<T*>(data); };
  napi_value value = nullptr;
  expect(napi_create_external(env, owned.get(), destroy, nullptr, &value));
  static_cast<void>(owned.release());
  return value;
}

template <class T>
T& unwrap(napi_env env, napi_value value) {
  void* data = nullptr;
  expect(napi_get_value_external(env, value, &data));
  return *static_cast<T*>(data);
}

class EventPump {
 public:
  /// Calls `listener` with each event. Node deletes the pump after the last, or when it shuts down.
  static void start(napi_env env, SharedRun run, napi_value listener) {
    auto owned = std::make_unique<EventPump>();
    owned->run_ = std::move(run);
    expect(napi_create_threadsafe_function(env, listener, nullptr, jsString(env, "jevbridge.run"),
                                           0, 1, owned.get(), finish, nullptr, deliver,
                                           &owned->queue_));
    EventPump* pump = owned.release();
    try {
      pump->thread_ = std::thread([pump] { pump->forwardEvents(); });
    } catch (const std::system_error&) {
      napi_release_threadsafe_function(pump->queue_, napi_tsfn_release);
      throw;
    }
  }

 private:
  void forwardEvents() const {
    while (auto event = run_->nextEvent()) {
      auto text = std::make_unique<std::string>(std::move(*event));
      if (napi_call_threadsafe_function(queue_, text.get(), napi_tsfn_nonblocking) != napi_ok) {
        return;
      }
      text.release();  // NOLINT(bugprone-unused-return-value): the queue has it now.
    }
    napi_release_threadsafe_function(queue_, napi_tsfn_release);
  }

  static void deliver(napi_env env, napi_value listener, void* /*context*/, void* data) {
    const std::unique_ptr<std::string> text(static_cast<std::string*>(data));
    if (!env) return;
    napi_value event = jsString(env, *text);
    napi_call_function(env, listener, listener, 1, &event, nullptr);
  }

  static void finish(napi_env /*env*/, void* data, void* /*hint*/) {
    const std::unique_ptr<EventPump> pump(static_cast<EventPump*>(data));
    pump->run_->cancel();
    if (pump->thread_.joinable()) pump->thread_.join();
  }

  SharedRun run_;
  napi_threadsafe_function queue_ = nullptr;
  std::thread thread_;
};

/// (optionsJson) -> engine
napi_value openEngine(napi_env env, const Arguments& arguments) {
  return wrap(env, EngineSlot(textOf(env, arguments[0])));
}

/// (engine) -> promise. Closing waits for the browsers, so it happens off the event loop.
napi_value closeEngine(napi_env env, const Arguments& arguments) {
  struct Closing {
    EngineSlot engine;
    napi_deferred done = nullptr;
    napi_async_work work = nullptr;
  };
  const auto close = [](napi_env, void* data) { static_cast<Closing*>(data)->engine.reset(); };
  const auto report = [](napi_env loop, napi_status, void* data) {
    const std::unique_ptr<Closing> closed(static_cast<Closing*>(data));
    napi_value nothing = nullptr;
    napi_get_undefined(loop, &nothing);
    napi_resolve_deferred(loop, closed->done, nothing);
    napi_delete_async_work(loop, closed->work);
  };
  auto closing = std::make_unique<Closing>();
  closing->engine.swap(unwrap<EngineSlot>(env, arguments[0]));
  napi_value promise = nullptr;
  expect(napi_create_promise(env, &closing->done, &promise));
  expect(napi_create_async_work(env, nullptr, jsString(env, "jevbridge.close"), close, report,
                                closing.get(), &closing->work));
  expect(napi_queue_async_work(env, closing.release()->work));
  return promise;
}

const jevbridge::raw::Engine& engineOf(napi_env env, napi_value value) {
  const auto& engine = unwrap<EngineSlot>(env, value);
  if (!engine) throw Error("usage", "the engine is closed");
  return *engine;
}

napi_value watched(napi_env env, jevbridge::raw::Run started, napi_value listener) {
  const SharedRun run = std::make_shared<jevbridge::raw::Run>(std::move(started));
  EventPump::start(env, run, listener);
  return wrap(env, run);
}

/// (engine, taskJson, listener) -> run
napi_value runTask(napi_env env, const Arguments& arguments) {
  return watched(env, engineOf(env, arguments[0]).runTask(textOf(env, arguments[1])), arguments[2]);
}

/// (engine, method, paramsJson, listener) -> run
napi_value request(napi_env env, const Arguments& arguments) {
  const auto& engine = engineOf(env, arguments[0]);
  return watched(env, engine.request(textOf(env, arguments[1]), textOf(env, arguments[2])),
                 arguments[3]);
}

/// (run, approvalId, approved)
napi_value approve(napi_env env, const Arguments& arguments) {
  bool approved = false;
  expect(napi_get_value_bool(env, arguments[2], &approved));
  unwrap<SharedRun>(env, arguments[0])->approve(textOf(env, arguments[1]), approved);
  return nullptr;
}

/// (run)
napi_value cancel(napi_env env, const Arguments& arguments) {
  unwrap<SharedRun>(env, arguments[0])->cancel();
  return nullptr;
}

/// A failure becomes a JavaScript error whose `code` is its kind.
template <napi_value (*function)(napi_env, const Arguments&)>
napi_property_descriptor exported(const char* name) {
  napi_property_descriptor property{};
  property.utf8name = name;
  property.method = [](napi_env env, napi_callback_info call) -> napi_value {
    try {
      Arguments arguments{};
      std::size_t count = arguments.size();
      expect(napi_get_cb_info(env, call, &count, arguments.data(), nullptr, nullptr));
      return function(env, arguments);
    } catch (const Error& failure) {
      napi_throw_error(env, std::string(failure.kind()).c_str(), failure.what());
    } catch (const std::exception& failure) {
      napi_throw_error(env, "runtime", failure.what());
    }
    return nullptr;
  };
  return property;
}

}  // namespace

NAPI_MODULE_INIT() {
  const std::array functions = {
      exported<openEngine>("openEngine"), exported<closeEngine>("closeEngine"),
      exported<runTask>("runTask"),       exported<request>("request"),
      exported<approve>("approve"),       exported<cancel>("cancel"),
  };
  napi_define_properties(env, exports, functions.size(), functions.data());
  return exports;
}
