/// @file
/// Converts the typed interface's structs to and from JSON. Not for callers.
#pragma once

#include <array>
#include <charconv>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <jevbridge/json.h>
#include <jevbridge/raw.hpp>

/// Inside a struct, names the members that cross the interface; each is its own JSON key.
#define JEVBRIDGE_MEMBERS(...)                               \
  static constexpr std::string_view wireKeys = #__VA_ARGS__; \
  template <class Visitor>                                   \
  void visitMembers(Visitor&& visit) {                       \
    visit(__VA_ARGS__);                                      \
  }                                                          \
  template <class Visitor>                                   \
  void visitMembers(Visitor&& visit) const {                 \
    visit(__VA_ARGS__);                                      \
  }

/// Declares an enum whose enumerators are their JSON names, and `nameOf` for it. A name from a
/// newer library reads as `unknown`, which is also the default.
#define JEVBRIDGE_ENUM(Name, ...)                                                          \
  enum class Name : std::uint8_t { unknown, __VA_ARGS__ };                                 \
  constexpr std::string_view nameOf(Name value) {                                          \
    return ::jevbridge::detail::nameAt("unknown, " #__VA_ARGS__, static_cast<int>(value)); \
  }

namespace jevbridge {

/// JSON text, where the shape is the caller's own.
struct Json {
  std::string text;
};

namespace detail {

/// A name in a list such as "a, b, delete_", less the underscore that a keyword needs.
constexpr std::string_view nameAt(std::string_view names, int index) {
  for (; index > 0; --index) {
    const auto comma = names.find(',');
    if (comma == std::string_view::npos) return {};
    names = names.substr(names.find_first_not_of(' ', comma + 1));
  }
  names = names.substr(0, names.find(','));
  return names.back() == '_' ? names.substr(0, names.size() - 1) : names;
}

template <class T, template <class...> class Template>
inline constexpr bool isA = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool isA<Template<Arguments...>, Template> = true;

template <class Struct, class Visitor>
void forEachMember(Struct& record, Visitor visit) {
  record.visitMembers([&](auto&... members) {
    int index = 0;
    (visit(nameAt(Struct::wireKeys, index++), members), ...);
  });
}

using Document = Owned<jevbridge_json, jevbridge_json_free>;

inline Document parse(const std::string& text) {
  jevbridge_json* document = nullptr;
  check(jevbridge_json_parse(whole(text), &document));
  return Document(document);
}

inline std::string_view textOf(const jevbridge_json* value) {
  std::size_t size = 0;
  const char* text = jevbridge_json_string(value, &size);
  return {text, size};
}

template <class T>
void decode(const jevbridge_json* value, T& target) {
  if (!value) return;
  if constexpr (std::is_same_v<T, std::string>) {
    target = textOf(value);
  } else if constexpr (std::is_same_v<T, Json>) {
    char* text = nullptr;
    check(jevbridge_json_write(value, &text));
    target.text = take(text).value();
  } else if constexpr (std::is_arithmetic_v<T>) {
    target = static_cast<T>(jevbridge_json_number(value));
  } else if constexpr (std::is_enum_v<T>) {
    for (int each = 1; !nameOf(static_cast<T>(each)).empty(); ++each) {
      if (nameOf(static_cast<T>(each)) == textOf(value)) target = static_cast<T>(each);
    }
  } else if constexpr (isA<T, std::optional>) {
    decode(value, target.emplace());
  } else if constexpr (isA<T, std::vector>) {
    while (const auto* item = jevbridge_json_item(value, target.size())) {
      decode(item, target.emplace_back());
    }
  } else {
    forEachMember(target, [&](std::string_view key, auto& member) {
      decode(jevbridge_json_member(value, std::string(key).c_str()), member);
    });
  }
}

/// Reads an answer into a struct that also keeps the text, as `json`.
template <class T>
T decoded(std::string text) {
  T target;
  decode(parse(text).get(), target);
  target.json = std::move(text);
  return target;
}

inline std::string quote(std::string_view text) {
  char* quoted = nullptr;
  check(jevbridge_json_quote(text.data(), text.size(), &quoted));
  return take(quoted).value();
}

/// A member that the caller did not set is left out, so that the library's default applies.
template <class T>
bool isUnset(const T& member) {
  if constexpr (isA<T, std::optional> || std::is_same_v<T, bool>) {
    return !member;
  } else if constexpr (std::is_enum_v<T>) {
    return member == T::unknown;
  } else if constexpr (std::is_arithmetic_v<T>) {
    return false;
  } else {
    return member.empty();
  }
}

inline void append(std::string& list, const std::string& item) {
  if (!list.empty() && !item.empty()) list += ',';
  list += item;
}

template <class T>
std::string encode(const T& source);

/// A struct's members as `"key":value,...`, without the braces.
template <class Struct>
std::string encodeMembers(const Struct& source) {
  std::string members;
  forEachMember(source, [&](std::string_view key, const auto& member) {
    if (!isUnset(member)) append(members, quote(key) + ':' + encode(member));
  });
  return members;
}

template <class T>
std::string encode(const T& source) {
  if constexpr (std::is_same_v<T, std::string>) {
    return quote(source);
  } else if constexpr (std::is_same_v<T, Json>) {
    parse(source.text);  // Text that is not one value could add keys to the task around it.
    return source.text;
  } else if constexpr (std::is_same_v<T, bool>) {
    return source ? "true" : "false";
  } else if constexpr (std::is_arithmetic_v<T>) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), source).ptr};
  } else if constexpr (std::is_enum_v<T>) {
    return quote(nameOf(source));
  } else if constexpr (isA<T, std::optional>) {
    return encode(*source);
  } else if constexpr (isA<T, std::vector>) {
    std::string items;
    for (const auto& item : source) append(items, encode(item));
    return '[' + items + ']';
  } else if constexpr (isA<T, std::map>) {
    std::string members;
    for (const auto& [key, item] : source) append(members, quote(key) + ':' + encode(item));
    return '{' + members + '}';
  } else {
    return '{' + encodeMembers(source) + '}';
  }
}

}  // namespace detail
}  // namespace jevbridge
