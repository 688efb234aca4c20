#pragma once

// JSON, text and errors for the programs.

#include <jevbridge/core/data/base64.hpp>
#include <jevbridge/core/data/random.hpp>
#include <jevbridge/core/data/text_file.hpp>

namespace jevbridge::app {

using core::arrayAt, core::flagAt, core::numberAt, core::objectAt, core::stringAt;
using core::asciiLower, core::contains, core::piecesOf, core::shortened, core::suggestion;
using core::environmentError, core::runtimeError, core::usageError;
using core::jsonText, core::parseJson, core::randomHex, core::trimmed, core::utf8Prefix;
using core::wellFormed;

inline core::ErrorKind kindNamed(std::string_view kind) {
  return kind == "usage" ? core::ErrorKind::usage : core::ErrorKind::environment;
}

inline std::string readTextFile(const std::string& path, std::size_t maxBytes, const char* kind) {
  return core::readTextFile(path, maxBytes, kindNamed(kind));
}

inline json::value parseWrittenJson(std::string_view text, std::string_view what,
                                    const char* kind) {
  return core::parseWrittenJson(text, what, kindNamed(kind));
}

}  // namespace jevbridge::app
