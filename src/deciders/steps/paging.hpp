#pragma once

#include <optional>

#include "deciders/steps/tables.hpp"

namespace jevbridge::deciders {

/// Every row of a table, once, less those that are struck out. With a `pager`, that is followed
/// until it is gone or disabled. Throws if a page or row is missing, or may be.
Async<Table> readWholeTable(Hand hand, TableQuery query, std::optional<core::Target> pager);

}  // namespace jevbridge::deciders
