#pragma once

// A target holds a parser to its properties on any bytes. libFuzzer drives it under `./dev fuzz`,
// and seeded mutations do under `./dev test`.

#include <sys/mman.h>

#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include <jevbridge/core/data/json.hpp>

#include "async/descriptor.hpp"

namespace jevbridge::fuzz {

using Check = void (*)(std::string_view input);

/// The targets that are linked in.
inline std::map<std::string, Check> targets;

struct Target {
  Target(const char* name, Check check) { targets[name] = check; }
};

inline void require(bool holds, const char* property) {
  if (!holds) throw std::logic_error(std::string("This does not hold: ") + property);
}

inline bool isUtf8(std::string_view text) {
  return core::wellFormed(text) == text;
}

/// What `read` returns, or nothing if it refuses with our own error. Any other is a finding.
template <class Read>
auto unlessRefused(Read read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const core::Error& refusal) {
    require(*refusal.what() != '\0', "a refusal says why");
    return std::nullopt;
  }
}

/// Takes the text up to the next line break.
inline std::string_view takeLine(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

inline std::string replaced(std::string_view text, char old, std::string_view replacement) {
  std::string result;
  for (const char& c : text) result += c == old ? replacement : std::string_view(&c, 1);
  return result;
}

/// A file that lives in memory alone.
class MemoryFile {
 public:
  explicit MemoryFile(std::string_view bytes = "") : file_(memfd_create("input", MFD_CLOEXEC)) {
    require(pwrite(file_.get(), bytes.data(), bytes.size(), 0) == std::ssize(bytes),
            "the input can be stored");
  }

  int descriptor() const { return file_.get(); }
  std::string path() const { return fmt::format("/proc/self/fd/{}", file_.get()); }

  std::string bytes() const {
    std::string all(lseek(file_.get(), 0, SEEK_END), '\0');
    require(pread(file_.get(), all.data(), all.size(), 0) == std::ssize(all), "it can be read");
    return all;
  }

 private:
  Descriptor file_;
};

}  // namespace jevbridge::fuzz
