// The fuzzers link the C ABI to this in place of the engine, so no input can start a browser.

#include <cstdlib>

#include "run/engine.hpp"

namespace jevbridge::run {

class Engine::Loop {};

Engine::Engine(const json::value& /*options*/) {
  std::abort();
}

Engine::~Engine() = default;

std::shared_ptr<Job> Engine::runTask(const json::value& /*task*/) {
  std::abort();
}

std::shared_ptr<Job> Engine::request(std::string_view /*method*/, const json::value& /*params*/) {
  std::abort();
}

}  // namespace jevbridge::run
