#pragma once

#include <string_view>

namespace jevbridge::mcp {

inline constexpr std::string_view browserDefinitions = R"json([
{"name": "browser",
 "description": "An isolated browser. navigate {url}; snapshot {snapshotId?, offset?, limit?, depth?}; screenshot {image?}; click, hover {ref}; type {ref, text}; press {key, ref?}; scroll {direction?, ref?}; wait {timeoutMs?}; select {ref, value}; check {ref, checked?}; tabs {tabAction, tabId?, url?}; back; dialog {accept, text?}; close. Refs come from the latest snapshot. list_cookies {origins?, offset?, limit?} and request_cookies {origins, cookieNames?} ask the user about their own Chromium's cookies; values are never shown.",
 "annotations": {"readOnlyHint": false, "destructiveHint": true, "openWorldHint": true},
 "properties": {
   "action": {"type": "string", "enum": ["navigate", "snapshot", "screenshot", "click", "hover",
     "type", "press", "scroll", "wait", "select", "check", "tabs", "back", "dialog", "close",
     "list_cookies", "request_cookies"]},
   "url": {"type": "string", "maxLength": 2048},
   "ref": {"type": "string"},
   "text": {"type": "string", "minLength": 0, "maxLength": 4000},
   "key": {"type": "string"},
   "value": {"type": "string", "minLength": 0},
   "checked": {"type": "boolean"},
   "accept": {"type": "boolean"},
   "direction": {"type": "string", "enum": ["down", "up"]},
   "timeoutMs": {"type": "integer", "minimum": 0, "maximum": 30000},
   "image": {"type": "boolean", "description": "Attach the screenshot as well as saving it"},
   "snapshotId": {"type": "string"},
   "offset": {"type": "integer", "minimum": 1},
   "limit": {"type": "integer", "minimum": 1, "maximum": 1000},
   "depth": {"type": "integer", "minimum": 1, "maximum": 30},
   "tabAction": {"type": "string", "enum": ["list", "new", "switch", "close"]},
   "tabId": {"type": "string"},
   "origins": {"type": "array", "items": {"type": "string"}, "minItems": 1, "maxItems": 8},
   "cookieNames": {"type": "array", "items": {"type": "string", "minLength": 1, "maxLength": 256},
     "minItems": 1, "maxItems": 32}},
 "required": ["action"]}
])json";

}  // namespace jevbridge::mcp
