#pragma once

// Pages made of controls alone, for rules that need no browser.

#include <algorithm>
#include <string>
#include <vector>

#include <jevbridge/core/page/observation.hpp>

namespace jevbridge::core {

/// Controls without a ref get their index for one.
inline Observation pageOf(std::vector<Control> controls, std::string text = "") {
  for (std::size_t index = 0; index < controls.size(); ++index) {
    if (controls[index].ref.empty()) controls[index].ref = std::to_string(index);
  }
  return {.text = std::move(text), .controls = std::move(controls)};
}

/// `row` has tabs between its cells.
inline Control button(std::string name, std::string row = "") {
  Control control{.role = "button", .name = std::move(name), .context = row};
  std::ranges::replace(control.context, '\t', ' ');
  control.contextParts = std::move(row);
  return control;
}

inline Control field(std::string name, std::string form = "", std::string group = "") {
  return {.role = "textbox",
          .name = std::move(name),
          .group = std::move(group),
          .form = std::move(form),
          .editable = true};
}

inline Control checkbox(std::string name, bool checked = false) {
  return {.role = "checkbox", .name = std::move(name), .checked = checked};
}

inline Control radio(std::string name, std::string group) {
  return {.role = "radio", .name = std::move(name), .group = std::move(group), .checked = false};
}

inline Control dropdown(std::string name, const std::vector<std::string>& labels) {
  Control control{.role = "select", .name = std::move(name), .value = labels.at(0)};
  for (const auto& label : labels) control.options.push_back({label, label, label == labels[0]});
  return control;
}

}  // namespace jevbridge::core
