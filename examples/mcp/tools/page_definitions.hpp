#pragma once

#include <string_view>

namespace jevbridge::mcp {

// Every byte here is in every request that a host sends to its model.
inline constexpr std::string_view pageDefinitions = R"json([
{"name": "browser_open",
 "description": "Open a URL. Returns the start of the page, with refs like e12.",
 "annotations": {"destructiveHint": false},
 "properties": {"url": {"type": "string"}},
 "required": ["url"]},
{"name": "browser_run",
 "description": "Preferred: many actions on the open page in one call. Write goal as steps, a line each: click \"Edit\" near \"Row 2\"; type {name} into \"From\"; fill in the form; select or deselect \"A\" in \"B\"; check, expand, hover, press Enter, go back, accept the dialog, wait for \"X\". End with expect \"Text\". Prose needs a model key. Types only what you supply. Only status done is verified.",
 "annotations": {"destructiveHint": true},
 "properties": {
   "goal": {"type": "string"},
   "values": {"type": "object", "additionalProperties": {"type": "string"}},
   "maxSteps": {"type": "integer", "minimum": 1, "maximum": 60, "description": "Default 20, max 60"},
   "verifiers": {"type": "array", "items": {"type": "object", "additionalProperties": true},
     "description": "Like {type: text_contains|text_absent|url_contains, text}"}},
 "required": ["goal"]},
{"name": "browser_snapshot",
 "description": "Read the page as Markdown with refs. search keeps matching lines; offset and limit are bytes.",
 "annotations": {"readOnlyHint": true},
 "properties": {
   "search": {"type": "string"},
   "offset": {"type": "integer", "minimum": 0},
   "limit": {"type": "integer", "minimum": 100, "maximum": 40000}}},
{"name": "browser_screenshot",
 "description": "See the viewport. Its pixels are the x and y of other tools.",
 "annotations": {"readOnlyHint": true}},
{"name": "browser_click",
 "description": "Click a ref, a css selector, or x and y. Returns what changed.",
 "annotations": {"destructiveHint": true},
 "properties": {
   "ref": {"type": "string"}, "x": {"type": "number"}, "y": {"type": "number"},
   "button": {"type": "string", "enum": ["left", "right"]},
   "double": {"type": "boolean"}, "css": {"type": "string"},
   "modifiers": {"type": "string", "description": "Like Control+Shift"}, "holdMs": {"type": "integer"}}},
{"name": "browser_type",
 "description": "Replace (or append to) the text of a ref, or type at the focus. submit presses Enter.",
 "annotations": {"destructiveHint": true},
 "properties": {"text": {"type": "string"}, "ref": {"type": "string"}, "submit": {"type": "boolean"},
   "append": {"type": "boolean"}},
 "required": ["text"]},
{"name": "browser_keys",
 "description": "Press keys in order, between spaces: \"Control+a Delete Enter\".",
 "annotations": {"destructiveHint": true},
 "properties": {"keys": {"type": "string"}, "ref": {"type": "string"}},
 "required": ["keys"]},
{"name": "browser_scroll",
 "description": "Scroll the page or a ref by amount pixels (600). A ref alone is brought into view.",
 "annotations": {"destructiveHint": false},
 "properties": {
   "direction": {"type": "string", "enum": ["down", "up", "left", "right"]},
   "amount": {"type": "number"}, "ref": {"type": "string"}}},
{"name": "browser_drag",
 "description": "Drag between refs or points.",
 "annotations": {"destructiveHint": true},
 "properties": {
   "fromRef": {"type": "string"}, "toRef": {"type": "string"},
   "fromX": {"type": "number"}, "fromY": {"type": "number"},
   "toX": {"type": "number"}, "toY": {"type": "number"}}},
{"name": "browser_tabs",
 "description": "List (default), open, switch or close tabs.",
 "annotations": {"destructiveHint": false},
 "properties": {
   "action": {"type": "string", "enum": ["list", "new", "switch", "close"]},
   "tabId": {"type": "string"}, "url": {"type": "string"}}},
{"name": "browser_close",
 "description": "Close the browser, ending any run.",
 "annotations": {"destructiveHint": false, "openWorldHint": false}}
])json";

}  // namespace jevbridge::mcp
