#pragma once

// The entries that lie in a tree's closed branches, or in submenus.

#include <string>
#include <vector>

#include "deciders/steps/hand.hpp"

namespace jevbridge::deciders {

/// The names of an entry's branches, outermost first, and its own.
using EntryPath = std::vector<std::string>;

/// "Reports > 2027 > March".
EntryPath entryPathOf(std::string_view text);
std::string spelledPath(const EntryPath& path);

/// Opens the branches of `path` among `entries`, and gives what the last one holds; nothing if
/// the path is not there.
Async<std::vector<core::Control>> openPath(Hand hand, std::vector<core::Control> entries,
                                           EntryPath path);

struct BranchSearch {
  std::vector<EntryPath> found;
  std::vector<core::Control> seen;
  /// There were too many branches to open them all.
  bool cutShort = false;
};

/// Looks for `name` in every branch, since a second of that name would make it a guess.
Async<BranchSearch> searchBranches(Hand hand, std::vector<core::Control> entries, std::string name);

}  // namespace jevbridge::deciders
