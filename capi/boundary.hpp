#pragma once

// What every export does at the edge: checks pointers, copies strings, and lets no exception out.

#include <jevbridge/jevbridge.h>

#include <cstring>

#include "run/job.hpp"

struct jevbridge_error {
  jevbridge::run::Failure failure;
};

namespace jevbridge::capi {

inline constexpr std::size_t maxInputBytes = std::size_t{16} << 20;

/// Returned where even an error cannot be made. It is never changed or freed.
inline const jevbridge_error outOfMemory{{"runtime", "Out of memory."}};

/// No exception crosses the ABI.
template <class Body>
jevbridge_error* guarded(Body body) noexcept {
  try {
    try {
      body();
      return nullptr;
    } catch (...) {
      return new jevbridge_error{run::Failure::of(std::current_exception())};
    }
  } catch (...) {
    return const_cast<jevbridge_error*>(&outOfMemory);
  }
}

template <class T>
T* required(T* pointer, const char* name) {
  if (!pointer) throw core::usageError(fmt::format("{} is NULL.", name));
  return pointer;
}

template <class T>
T*& output(T** slot, const char* name) {
  return *required(slot, name) = nullptr;
}

inline json::value input(const char* text, const char* what) {
  if (!text) return json::object();
  const std::size_t size = strnlen(text, maxInputBytes + 1);
  if (size > maxInputBytes) throw core::usageError(fmt::format("{} is over 16 MiB.", what));
  return core::parseFiniteJson({text, size}, what);
}

inline char* copyOut(const std::optional<std::string>& text) {
  if (!text) return nullptr;
  return static_cast<char*>(
      std::memcpy(new char[text->size() + 1], text->c_str(), text->size() + 1));
}

}  // namespace jevbridge::capi
