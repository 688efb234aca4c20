#pragma once

#include <string>
#include <vector>

#include "common/flags.hpp"
#include "common/plumbing.hpp"

namespace jevbridge::app {

/// `--task FILE`, and a flag for each key that has one in the library's table.
std::vector<Flag> taskFlags();

/// The task file, if any, with the flags laid over it.
json::object taskFrom(const Arguments& arguments);

/// The library's `complaint` about a task, naming the flag or file that the user gave.
std::string inUsersTerms(std::string complaint, const Arguments& arguments);

}  // namespace jevbridge::app
