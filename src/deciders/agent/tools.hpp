#pragma once

// The agent's tools: one table gives both what the model is told and what its calls are held to.

#include <stdexcept>
#include <string>

#include "deciders/models/chat.hpp"

namespace jevbridge::deciders {

/// A call that cannot be carried out as written. The message goes back to the model.
class BadCall : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// What decides whether a tool is of any use just now.
struct Situation {
  bool canHandBack = false;
  bool canSee = true;
  bool hasFiles = false;
};

/// The `tools` of a chat request.
json::array toolDefinitions(const Situation& situation);

/// The arguments of `call`, without those left blank. Throws `BadCall` unless they fit its tool.
json::object checkedArguments(const ToolCall& call, const Situation& situation);

}  // namespace jevbridge::deciders
