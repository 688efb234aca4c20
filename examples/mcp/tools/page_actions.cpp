#include "mcp/tools/page_actions.hpp"

#include <sstream>

#include "mcp/sessions/result.hpp"

namespace jevbridge::mcp {
namespace {

constexpr double usualScroll = 600;

/// Three arguments that name one place, and the action's keys for it.
struct Place {
  const char* ref;
  const char* x;
  const char* y;
  const char* refKey = "ref";
  const char* pointKey = "at";
};

/// Beside a name for the place, the point 0, 0 is only filler.
void aim(json::object& action, const json::object& arguments, const Place& place) {
  const bool named = arguments.contains(place.ref) || arguments.contains("css");
  const bool pointed = named
                           ? numberAt(arguments, place.x) != 0 || numberAt(arguments, place.y) != 0
                           : arguments.contains(place.x) && arguments.contains(place.y);
  if (named == pointed) {
    throw usageError(fmt::format("Give either {}, or {} and {}.", place.ref, place.x, place.y));
  }
  if (arguments.contains(place.ref)) action[place.refKey] = arguments.at(place.ref);
  if (pointed)
    action[place.pointKey] = {{"x", arguments.at(place.x)}, {"y", arguments.at(place.y)}};
}

json::object actionOn(const json::object& arguments, std::string_view operation) {
  json::object action = picked(arguments, {"ref", "text", "append"});
  action["operation"] = operation;
  return action;
}

json::object click(const json::object& arguments) {
  const bool right = stringAt(arguments, "button") == "right";
  const bool twice = flagAt(arguments, "double");
  if (right && twice) throw usageError("Only the left button can be double-clicked.");
  json::object action = picked(arguments, {"css", "modifiers", "holdMs"});
  action["operation"] = twice ? "double_click" : "click";
  if (right) action["operation"] = "right_click";
  aim(action, arguments, {"ref", "x", "y"});
  return action;
}

json::array keys(const json::object& arguments) {
  json::array actions;
  std::istringstream chords(stringAt(arguments, "keys"));
  for (std::string chord; chords >> chord;) {
    // Later keys go where the first has left the focus.
    json::object action = actionOn(actions.empty() ? arguments : json::object(), "press");
    action["text"] = chord;
    actions.push_back(std::move(action));
  }
  if (actions.empty()) throw usageError(R"(keys names no key; the space bar is "Space".)");
  return actions;
}

json::object scroll(const json::object& arguments) {
  json::object action = actionOn(arguments, "scroll");
  const std::string direction = stringAt(arguments, "direction");
  double amount = numberAt(arguments, "amount");
  const bool unasked = direction.empty() || arguments.contains("amount");
  if (amount == 0 && unasked && arguments.contains("ref")) return action;
  if (amount == 0) amount = usualScroll;
  action[direction == "left" || direction == "right" ? "deltaX" : "deltaY"] =
      direction == "left" || direction == "up" ? -amount : amount;
  return action;
}

json::object drag(const json::object& arguments) {
  json::object action{{"operation", "drag"}};
  aim(action, arguments, {"fromRef", "fromX", "fromY"});
  aim(action, arguments, {"toRef", "toX", "toY", "toRef", "to"});
  return action;
}

}  // namespace

json::object tabAction(const std::string& action, const json::object& arguments) {
  const bool opens = action == "new";
  if (const char* stray = opens ? "tabId" : "url"; !stringAt(arguments, stray).empty()) {
    throw usageError(fmt::format("{} does not go with \"{}\".", stray, action));
  }
  const std::string text = stringAt(arguments, opens ? "url" : "tabId");
  if (action == "switch" && text.empty()) throw usageError("tabId is required to switch.");
  return {{"operation", action + "_tab"}, {"text", text}};
}

json::array actionsFor(std::string_view tool, const json::object& arguments) {
  if (tool == "browser_keys") return keys(arguments);
  json::array actions;
  if (tool == "browser_click") actions.push_back(click(arguments));
  if (tool == "browser_scroll") actions.push_back(scroll(arguments));
  if (tool == "browser_drag") actions.push_back(drag(arguments));
  if (tool == "browser_type") actions.push_back(actionOn(arguments, "type"));
  if (tool == "browser_script") {
    actions.push_back(json::object{{"operation", "script"}, {"text", arguments.at("script")}});
  }
  if (flagAt(arguments, "submit")) {
    actions.push_back(json::object{{"operation", "press"}, {"text", "Enter"}});
  }
  if (tool == "browser_tabs")
    actions.push_back(tabAction(stringAt(arguments, "action"), arguments));
  return actions;
}

}  // namespace jevbridge::mcp
