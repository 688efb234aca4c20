#pragma once

#include <set>
#include <string>
#include <vector>

#include "deciders/decider.hpp"

namespace jevbridge::deciders {

/// A text model is set, and the task lets a model write.
bool canWrite(const Driver& driver);

/// One call to the text model for all of `fields`: ref to text, to be typed as `Intent::authored`.
/// It leaves out a field that the goal has no use for, a credential, and personal data that the
/// goal does not give; if such a field is needed, that is `needs_values`. For the refs in `added`
/// it gives only what goes after their text. Throws `ModelError`.
Async<core::Strings> writeFields(Driver& driver, std::string goal, core::ObservationPtr page,
                                 std::vector<core::Control> fields, std::set<std::string> added);

}  // namespace jevbridge::deciders
