#pragma once

// Converts described structs and enums to and from JSON, so a type's members are its wire format.

#include <boost/describe.hpp>
#include <boost/mp11/algorithm.hpp>
#include <limits>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include <jevbridge/core/data/json.hpp>

namespace jevbridge::core {

namespace detail {

template <class T>
concept Optional = std::is_same_v<T, std::optional<typename T::value_type>>;
template <class T>
concept Dictionary = requires { typename T::mapped_type; };
template <class T>
concept Described = boost::describe::has_describe_members<T>::value;
template <class T>
using Members = boost::describe::describe_members<T, boost::describe::mod_public |
                                                         boost::describe::mod_inherited>;

/// A name that is a C++ keyword is declared with a trailing underscore.
inline std::string_view wireName(std::string_view name) {
  return name.ends_with('_') ? name.substr(0, name.size() - 1) : name;
}

[[noreturn]] inline void wrongType(const std::string& path, std::string_view wanted,
                                   const json::value& found) {
  // The value itself may be a secret, so only its kind is named.
  const char* kind = found.is_number() ? "number" : json::to_string(found.kind()).data();
  throw usageError(fmt::format("{} must be {}, but is of type {}", path, wanted, kind));
}

}  // namespace detail

template <class Enum>
std::string_view nameOf(Enum value) {
  return detail::wireName(boost::describe::enum_to_string(value, ""));
}

/// The enumerator called `name`; a usage error about `what` if there is none.
template <class Enum>
Enum enumNamed(std::string_view name, std::string_view what) {
  std::optional<Enum> found;
  std::vector<std::string> known;
  boost::mp11::mp_for_each<boost::describe::describe_enumerators<Enum>>([&](auto each) {
    if (known.emplace_back(detail::wireName(each.name)) == name) found = each.value;
  });
  if (found) return *found;
  throw usageError(
      fmt::format("{} cannot be \"{}\"{}", what, shortened(name, 60), suggestion(name, known)));
}

/// Members that are empty optionals are left out.
template <class T>
json::value toJson(const T& source) {
  if constexpr (std::is_enum_v<T>) {
    return json::value(nameOf(source));
  } else if constexpr (detail::Described<T>) {
    json::object object;
    boost::mp11::mp_for_each<detail::Members<T>>([&](auto member) {
      const auto& field = source.*member.pointer;
      if constexpr (detail::Optional<std::remove_cvref_t<decltype(field)>>) {
        if (field) object.emplace(detail::wireName(member.name), toJson(*field));
      } else {
        object.emplace(detail::wireName(member.name), toJson(field));
      }
    });
    return object;
  } else if constexpr (detail::Optional<T>) {
    return source ? toJson(*source) : json::value();
  } else if constexpr (std::is_constructible_v<json::value, const T&>) {
    return json::value(source);
  } else if constexpr (detail::Dictionary<T>) {
    json::object object;
    for (const auto& [key, item] : source) object.emplace(key, toJson(item));
    return object;
  } else {
    json::array array;
    for (const auto& item : source) array.push_back(toJson(item));
    return array;
  }
}

template <detail::Described T>
json::object toObject(const T& source) {
  return std::move(toJson(source).get_object());
}

/// Strict: an unknown key or a wrong type is a usage error that names its `path`.
/// Absent and null members keep the value they have.
template <class T>
void readJson(const json::value& source, T& target, const std::string& path) {
  if constexpr (std::is_same_v<T, json::value>) {
    target = source;
  } else if constexpr (detail::Optional<T>) {
    readJson(source, target.emplace(), path);
  } else if constexpr (std::is_same_v<T, bool>) {
    if (!source.is_bool()) detail::wrongType(path, "true or false", source);
    target = source.get_bool();
  } else if constexpr (std::is_arithmetic_v<T>) {
    if (!source.is_number()) detail::wrongType(path, "a number", source);
    boost::system::error_code failure;
    target = source.to_number<T>(failure);
    if (failure) throw usageError(path + " must be a whole number within range");
  } else if constexpr (std::is_same_v<T, std::string> || std::is_enum_v<T>) {
    if (!source.is_string()) detail::wrongType(path, "a string", source);
    if constexpr (std::is_enum_v<T>) {
      target = enumNamed<T>(source.get_string(), path);
    } else {
      target = std::string_view(source.get_string());
    }
  } else if constexpr (detail::Described<T>) {
    if (!source.is_object()) detail::wrongType(path, "an object", source);
    for (const auto& entry : source.get_object()) {
      bool matched = false;
      boost::mp11::mp_for_each<detail::Members<T>>([&](auto member) {
        if (detail::wireName(member.name) != std::string_view(entry.key())) return;
        matched = true;
        if (entry.value().is_null()) return;
        readJson(entry.value(), target.*member.pointer, path + "." + std::string(entry.key()));
      });
      if (matched) continue;
      std::vector<std::string> known;
      boost::mp11::mp_for_each<detail::Members<T>>(
          [&](auto member) { known.emplace_back(detail::wireName(member.name)); });
      throw usageError(fmt::format("{} has an unknown key \"{}\"{}", path,
                                   shortened(entry.key(), 60), suggestion(entry.key(), known)));
    }
  } else if constexpr (detail::Dictionary<T>) {
    if (!source.is_object()) detail::wrongType(path, "an object", source);
    for (const auto& entry : source.get_object()) {
      const std::string key(entry.key());
      readJson(entry.value(), target[key], path + "." + key);
    }
  } else {
    if (!source.is_array()) detail::wrongType(path, "an array", source);
    target.clear();
    for (const auto& item : source.get_array()) {
      typename T::value_type read{};
      readJson(item, read, fmt::format("{}[{}]", path, target.size()));
      target.insert(target.end(), std::move(read));
    }
  }
}

template <class T>
T fromJson(const json::value& source, const std::string& path) {
  T target{};
  readJson(source, target, path);
  return target;
}

}  // namespace jevbridge::core
