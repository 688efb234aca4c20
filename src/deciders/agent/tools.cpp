#include "deciders/agent/tools.hpp"

#include <jevbridge/core/text/words.hpp>

namespace jevbridge::deciders {

namespace {

struct Parameter {
  std::string_view name;
  std::string_view type;
  std::string_view description;
  /// Separated by spaces.
  std::string_view choices;
  bool required = false;
};

struct Tool {
  std::string_view name;
  std::string_view description;
  std::vector<Parameter> parameters;
  bool Situation::*onlyIf = nullptr;
};

constexpr Parameter needed(Parameter parameter) {
  parameter.required = true;
  return parameter;
}

const std::vector<Tool>& tools() {
  constexpr Parameter ref{"ref", "string"};
  constexpr Parameter x{"x", "number"};
  constexpr Parameter y{"y", "number"};
  constexpr Parameter text{"text", "string"};
  constexpr Parameter value{"value", "string", "The name of something the user supplied"};
  constexpr Parameter commits{"commits", "string",
                              "Whether this very action spends money, deletes, sends or publishes, "
                              "accepts terms, or changes an account's security",
                              "nothing purchase delete send terms account"};
  static const std::vector<Tool> table = {
      {"click",
       "Click a ref, or the point x, y.",
       {ref, x, y, {"how", "string", "", "single double right shift ctrl hold"}, commits}},
      {"type",
       "Replace a field's content with text or a supplied value. Without a ref, type at the focus.",
       {ref, text, value}},
      {"append",
       "Add text or a supplied value after what a field holds.",
       {needed(ref), text, value}},
      {"select",
       "Choose in a dropdown, radio group or suggestion box, or set a slider, by an option's text "
       "or a supplied value.",
       {needed(ref), text, value}},
      {"check", "Tick or untick a box.", {needed(ref), needed({"checked", "boolean"})}},
      {"press",
       "Press a key or chord, such as Enter or Control+a.",
       {needed({"key", "string"}), ref, commits}},
      {"hover", "Move the pointer onto a ref, or to x, y.", {ref, x, y}},
      {"drag",
       "Drag from a ref or x, y to to_ref or to_x, to_y.",
       {ref, x, y, {"to_ref", "string"}, {"to_x", "number"}, {"to_y", "number"}}},
      {"scroll",
       "Scroll the page or a scrollable ref. A ref without a direction is brought into view.",
       {{"direction", "string", "", "down up left right"}, ref}},
      {"upload", "Attach a supplied file.", {needed(ref), needed(value)}, &Situation::hasFiles},
      {"navigate", "Open a URL in this tab.", {needed({"url", "string"})}},
      {"go",
       "Move in this tab's history.",
       {needed({"where", "string", "", "back forward reload"})}},
      {"tab",
       "Open a tab at a url, or switch to or close the one with an id.",
       {needed({"action", "string", "", "open switch close"}),
        {"url", "string"},
        {"id", "string"}}},
      {"dialog",
       "Answer an alert, confirm or prompt.",
       {needed({"accept", "boolean"}), text, value, commits}},
      {"wait", "Wait for the page to change.", {{"seconds", "number", "The longest to wait"}}},
      {"script",
       "Evaluate JavaScript in the page. The last resort: unless the user approves, the task ends.",
       {needed({"code", "string"})}},
      {"read", "Read the whole page as Markdown, a part at a time.", {{"offset", "number"}}},
      {"search",
       "Find controls and text anywhere on the page, with their refs.",
       {needed({"query", "string"})}},
      {"screenshot", "See the viewport; its pixels are x and y.", {}, &Situation::canSee},
      {"remember", "Keep a note for later turns.", {needed({"note", "string"})}},
      {"hand_back",
       "Let the faster helper go on with the task, or do just a sub_goal and return to you.",
       {{"sub_goal", "string"}},
       &Situation::canHandBack},
      {"done",
       "The page shows the goal achieved.",
       {{"answer", "string",
         "For a question: only the answer, in the page's words; or yes, no, or a count"}}},
      {"give_up",
       "The goal cannot be achieved.",
       {needed({"reason", "string"}),
        {"field", "string", "The ref of a field that needs something the user did not supply"}}},
  };
  return table;
}

bool isOffered(const Tool& tool, const Situation& situation) {
  return !tool.onlyIf || situation.*tool.onlyIf;
}

json::object schemaOf(const Tool& tool) {
  json::object properties;
  json::array required;
  for (const auto& parameter : tool.parameters) {
    json::object schema = {{"type", parameter.type}};
    if (!parameter.description.empty()) schema["description"] = parameter.description;
    const auto choices = core::piecesOf(parameter.choices);
    if (!choices.empty()) schema["enum"] = json::array(choices.begin(), choices.end());
    properties[parameter.name] = std::move(schema);
    if (parameter.required) required.emplace_back(parameter.name);
  }
  return {{"type", "object"}, {"properties", std::move(properties)}, {"required", required}};
}

bool fits(const json::value& given, const Parameter& parameter) {
  if (parameter.type == "number")
    return given.is_number() && std::abs(given.to_number<double>()) < 1e9;
  if (parameter.type == "boolean") return given.is_bool();
  if (!given.is_string()) return false;
  const auto choices = core::piecesOf(parameter.choices);
  return choices.empty() ||
         std::ranges::find(choices, std::string_view(given.get_string())) != choices.end();
}

const Tool& toolNamed(const std::string& name, const Situation& situation) {
  std::vector<std::string> known;
  for (const auto& tool : tools()) {
    if (!isOffered(tool, situation)) continue;
    if (tool.name == name) return tool;
    known.emplace_back(tool.name);
  }
  throw BadCall(fmt::format("there is no tool \"{}\"{}", core::shortened(name, 60),
                            core::suggestion(name, known)));
}

}  // namespace

json::array toolDefinitions(const Situation& situation) {
  json::array definitions;
  for (const auto& tool : tools()) {
    if (!isOffered(tool, situation)) continue;
    const json::object function = {
        {"name", tool.name}, {"description", tool.description}, {"parameters", schemaOf(tool)}};
    definitions.push_back(json::object{{"type", "function"}, {"function", function}});
  }
  return definitions;
}

json::object checkedArguments(const ToolCall& call, const Situation& situation) {
  const Tool& tool = toolNamed(call.name, situation);
  if (!call.arguments) throw BadCall("the arguments are not a JSON object");
  json::object arguments;
  std::vector<std::string> known;
  for (const auto& parameter : tool.parameters) {
    known.emplace_back(parameter.name);
    // Some models fill every parameter, with blanks for those they do not mean.
    const json::value* given = call.arguments->if_contains(parameter.name);
    if (!given || given->is_null() || (*given == "" && parameter.name != "text")) {
      if (parameter.required) throw BadCall(fmt::format("\"{}\" is required", parameter.name));
    } else if (parameter.name == "answer" && given->is_number()) {
      arguments[parameter.name] = core::jsonText(*given);
    } else if (fits(*given, parameter)) {
      arguments[parameter.name] = *given;
    } else {
      throw BadCall(fmt::format("\"{}\" must be {}{}", parameter.name,
                                parameter.choices.empty() ? "a " : "one of: ",
                                parameter.choices.empty() ? parameter.type : parameter.choices));
    }
  }
  // Nothing can be misread here, and models like to add a summary to `done`.
  if (tool.parameters.empty() || tool.name == "done") return arguments;
  for (const auto& member : *call.arguments) {
    if (std::ranges::find(known, std::string_view(member.key())) != known.end()) continue;
    throw BadCall(fmt::format("there is no parameter \"{}\"{}", core::shortened(member.key(), 60),
                              core::suggestion(member.key(), known)));
  }
  return arguments;
}

}  // namespace jevbridge::deciders
