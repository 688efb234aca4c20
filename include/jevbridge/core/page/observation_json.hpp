#pragma once

// An observation as callers get it. What is empty or false is left out, since large pages have
// tens of thousands of controls.

#include <cmath>
#include <unordered_map>
#include <unordered_set>

#include <jevbridge/core/data/codec.hpp>
#include <jevbridge/core/page/observation.hpp>

namespace jevbridge::core {

namespace detail {

inline void putText(json::object& object, std::string_view key, const std::string& text) {
  if (!text.empty()) object.emplace(key, text);
}

inline void putFlag(json::object& object, std::string_view key, bool flag) {
  if (flag) object.emplace(key, true);
}

}  // namespace detail

inline json::object controlJson(const Control& control, const json::storage_ptr& storage = {}) {
  using detail::putFlag;
  using detail::putText;
  json::object out(8, storage);
  out.emplace("ref", control.ref);
  out.emplace("role", control.role);
  out.emplace("name", control.name);
  if (!control.aliases.empty()) out.emplace("aliases", toJson(control.aliases));
  putText(out, "value", control.value);
  putText(out, "inputType", control.inputType);
  putText(out, "context", control.context);
  putText(out, "group", control.group);
  putText(out, "href", control.href);
  putText(out, "form", control.form);
  putText(out, "coveredBy", control.coveredBy);
  if (!control.options.empty()) out.emplace("options", toJson(control.options));
  if (control.checked) out.emplace("checked", *control.checked);
  if (control.selected) out.emplace("selected", *control.selected);
  if (control.expanded) out.emplace("expanded", *control.expanded);
  putFlag(out, "moreAbove", control.moreAbove);
  putFlag(out, "moreBelow", control.moreBelow);
  putFlag(out, "editable", control.editable);
  putFlag(out, "disabled", control.disabled);
  putFlag(out, "required", control.required);
  putFlag(out, "invalid", control.invalid);
  putFlag(out, "multiple", control.multiple);
  putFlag(out, "focused", control.focused);
  putFlag(out, "submits", control.submits);
  putFlag(out, "hasPopup", control.hasPopup);
  putFlag(out, "revealsOnHover", control.revealsOnHover);
  putFlag(out, "inViewport", control.inViewport);
  json::object& box = out["box"].emplace_object();
  box.reserve(4);
  box.emplace("x", std::lround(control.box.x));
  box.emplace("y", std::lround(control.box.y));
  box.emplace("width", std::lround(control.box.width));
  box.emplace("height", std::lround(control.box.height));
  return out;
}

inline json::object observationJson(const Observation& page,
                                    const json::storage_ptr& storage = {}) {
  json::object out(storage);
  out.emplace("url", page.url);
  out.emplace("title", page.title);
  out.emplace("text", page.text);
  out.emplace("tabs", toJson(page.tabs));
  if (page.dialog) out.emplace("dialog", toJson(*page.dialog));
  detail::putText(out, "cover", page.cover);
  detail::putText(out, "failure", page.failure);
  detail::putFlag(out, "moreAbove", page.moreAbove);
  detail::putFlag(out, "moreBelow", page.moreBelow);
  json::array& controls = out["controls"].emplace_array();
  controls.reserve(page.controls.size());
  for (const auto& control : page.controls) controls.push_back(controlJson(control, storage));
  return out;
}

}  // namespace jevbridge::core
