#pragma once

// What Linux and macOS do differently, but for starting a program and finding a browser.

#include <array>
#include <map>
#include <string>
#include <utility>

#include "async/descriptor.hpp"

namespace jevbridge::os {

using Environment = std::map<std::string, std::string>;

Environment processEnvironment();
/// `absent` stands in for a variable that is unset or empty.
std::string variable(const Environment& environment, const std::string& name,
                     const std::string& absent);

/// Such as "linux-x86_64".
std::string platform();
/// Changes whenever the system starts. Empty where it does not say.
std::string bootId();

/// Two connected sockets that no child inherits. An error says that they were for `purpose`.
std::pair<Descriptor, Descriptor> socketPair(const std::string& purpose);
/// Returns once what was written to `file` would outlast a power cut.
bool flushToDisk(int file);

// OpenSSL is built in, so its own default paths are those of the machine that built it.
inline constexpr const char* certificateFolder = "/etc/ssl/certs";
inline constexpr std::array certificateBundles = {"/etc/ssl/certs/ca-certificates.crt",
                                                  "/etc/pki/tls/certs/ca-bundle.crt",
                                                  "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"};

}  // namespace jevbridge::os
