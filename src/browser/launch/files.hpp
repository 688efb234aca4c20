#pragma once

// Whole files that hold a browser's state, and so are private.

#include <filesystem>
#include <string>
#include <string_view>

namespace jevbridge::browser {

bool isFile(const std::filesystem::path& path);
/// An error calls the file `what`.
std::string readBytes(const std::filesystem::path& path, std::string_view what);
/// The same, without a byte order mark.
std::string readFile(const std::filesystem::path& path, std::string_view what);
/// Makes it and its missing parents, owner-only.
void makePrivateFolder(const std::filesystem::path& path);
/// Throws unless `replaceFile` could write `path`, whose folder it makes. `what` names it.
void requireWritable(const std::filesystem::path& path, std::string_view what);
/// Writes an owner-only file, whole or not at all.
void replaceFile(const std::filesystem::path& path, std::string_view bytes);

}  // namespace jevbridge::browser
