#pragma once

// What a chat model does for a run: act, judge, and bring data back.

#include <memory>
#include <string>

#include "deciders/decider.hpp"

namespace jevbridge::deciders {

/// The last rung, on `Settings::agent`. One decider serves a whole run and remembers its turns.
std::unique_ptr<Decider> makeAgentDecider();

/// Whether `page` shows `goal` achieved, by the agent's model or else the text model. The call
/// sees nothing that the agent said, and SATISFIED needs evidence that is really on the page.
/// Throws `core::Error` when the model cannot be asked.
Async<Judgement> judgeWithChat(Driver& driver, std::string goal, core::ObservationPtr page,
                               std::vector<std::string> trail);

/// Data from the whole current page that fits `schema`, by the text model or else the agent's.
/// Throws a runtime `core::Error` that says what is missing, rather than return invented values.
Async<json::value> extractData(Driver& driver, json::value schema);

/// Throws a usage error unless `schema` is a JSON Schema that `extractData` can hold data to.
void checkSchema(const json::value& schema);

}  // namespace jevbridge::deciders
