#pragma once

// A request as a page makes it, and the fields that it carries.

#include <algorithm>
#include <boost/json/parse.hpp>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/data/json.hpp>
#include <jevbridge/core/web/url.hpp>

namespace jevbridge::core {

struct Request {
  /// In capitals.
  std::string method;
  std::string url;
  /// CDP's resource type: "Document", "XHR", "Fetch", "Ping" and so on.
  std::string type;
  /// May be cut short, or missing where it is a file.
  std::string body;
};

struct RequestField {
  /// "user.name" for a nested member. An array's items share its name; a bare body has none.
  std::string name;
  std::string value;
};
using RequestFields = std::vector<RequestField>;

namespace detail {

inline constexpr std::size_t mostRequestFields = 500;

inline void addJsonFields(const json::value& value, const std::string& name, RequestFields& out) {
  if (out.size() >= mostRequestFields) return;
  if (const auto* members = value.if_object()) {
    for (const auto& member : *members)
      addJsonFields(member.value(), (name.empty() ? "" : name + ".").append(member.key()), out);
  } else if (const auto* items = value.if_array()) {
    for (const auto& item : *items) addJsonFields(item, name, out);
  } else {
    out.push_back({name, value.is_string() ? std::string(value.get_string()) : jsonText(value)});
  }
}

inline void addFormFields(std::string text, RequestFields& out) {
  std::ranges::replace(text, '+', ' ');
  for (std::string_view rest = text; !rest.empty() && out.size() < mostRequestFields;) {
    const std::string_view pair = rest.substr(0, rest.find('&'));
    rest.remove_prefix(std::min(pair.size() + 1, rest.size()));
    const auto equals = std::min(pair.find('='), pair.size());
    if (pair.empty()) continue;
    out.push_back({percentDecoded(pair.substr(0, equals)),
                   percentDecoded(pair.substr(std::min(equals + 1, pair.size())))});
  }
}

/// A file's value is its name.
inline void addMultipartFields(std::string_view body, RequestFields& out) {
  const std::string boundary = "\r\n" + std::string(body.substr(0, body.find("\r\n")));
  const auto quoted = [](std::string_view head, std::string_view key) {
    const auto at = head.find(key);
    head.remove_prefix(at == std::string_view::npos ? head.size() : at + key.size());
    return std::string(head.substr(0, head.find('"')));
  };
  for (auto end = body.find("\r\n\r\n");
       end != std::string_view::npos && out.size() < mostRequestFields;
       end = body.find("\r\n\r\n")) {
    const std::string_view head = body.substr(0, end);
    const auto next = std::min(body.find(boundary, end + 4), body.size());
    const std::string file = quoted(head, "filename=\"");
    out.push_back({quoted(head, " name=\""),
                   file.empty() ? std::string(body.substr(end + 4, next - end - 4)) : file});
    body.remove_prefix(next);
  }
}

}  // namespace detail

inline RequestFields queryFieldsOf(std::string_view url) {
  RequestFields fields;
  url = url.substr(0, url.find('#'));
  if (const auto mark = url.find('?'); mark != std::string_view::npos)
    detail::addFormFields(std::string(url.substr(mark + 1)), fields);
  return fields;
}

/// Goes by the body's shape, since pages often send JSON as plain text.
inline RequestFields bodyFieldsOf(std::string_view body) {
  RequestFields fields;
  if (body.empty()) return fields;
  boost::system::error_code failure;
  const json::value parsed = json::parse(body, failure);
  if (!failure) {
    detail::addJsonFields(parsed, "", fields);
  } else if (body.starts_with("--") && contains(body, "form-data;")) {
    detail::addMultipartFields(body, fields);
  } else if (contains(body, "=") && body.find_first_of("{<\" \n") > body.find('=')) {
    detail::addFormFields(std::string(body), fields);
  } else {
    fields.push_back({"", std::string(body)});
  }
  return fields;
}

}  // namespace jevbridge::core
