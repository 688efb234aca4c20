#pragma once

// From the agent's tool calls to the executor's typed actions.

#include <optional>
#include <string>

#include "deciders/agent/tools.hpp"
#include "deciders/models/authorship.hpp"

namespace jevbridge::deciders {

/// A call that would have the model write what only the user may supply.
class Unsupplied : public BadCall {
 public:
  Unsupplied(const std::string& objection, const core::Control* field) : BadCall(objection) {
    if (field) field_ = core::mentionOf(*field);
  }
  const std::optional<core::Mention>& field() const { return field_; }

 private:
  std::optional<core::Mention> field_;
};

/// Carries out a call to one of the tools that act on `page`, with checked `arguments`.
/// Throws `BadCall` before anything is dispatched.
Async<ActResult> makeMove(Driver& driver, std::string tool, json::object arguments,
                          core::ObservationPtr page, const Sources& sources);

}  // namespace jevbridge::deciders
