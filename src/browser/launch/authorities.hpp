#pragma once

// Extra certificate authorities. Chromium reads them from the preference behind its CACertificates
// policy, and then checks chains, names and dates as for any other.

#include <filesystem>
#include <string>
#include <vector>

namespace jevbridge::browser {

/// The certificates of a PEM or DER file, in base64 DER; none for an empty path.
std::vector<std::string> readAuthorities(const std::string& path);

/// Makes these the only extra authorities in a Preferences file that no browser is using.
void trustOnly(const std::vector<std::string>& authorities, const std::filesystem::path& path);

}  // namespace jevbridge::browser
