#pragma once

#include <filesystem>

namespace jevbridge::app {

/// The folder of the running program.
std::filesystem::path programFolder();

/// The program that a shell would run for `name`; empty if there is none.
std::filesystem::path programOnPath(const std::filesystem::path& name);

/// A file that ships with the programs, such as "demo/index.html", whether installed or just built.
std::filesystem::path bundledFile(const std::filesystem::path& name);

}  // namespace jevbridge::app
