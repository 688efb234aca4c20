/// @file
/// What a session sees of its page. All of it is the page's own text: treat it as untrusted.
/// An answer's `json` is its whole text.
#pragma once

#include <jevbridge/typed/outcome.hpp>

namespace jevbridge {

struct Box {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;
  JEVBRIDGE_MEMBERS(x, y, width, height)
};

struct Option {
  std::string label;
  std::string value;
  bool selected = false;
  bool disabled = false;
  JEVBRIDGE_MEMBERS(label, value, selected, disabled)
};

/// Something that a person could operate. Actions name it by `ref`.
struct Control {
  std::string ref;
  std::string role;
  std::string name;
  std::vector<std::string> aliases;
  std::string value;
  std::string inputType;
  std::string context;
  std::string group;
  std::string href;
  std::string form;
  std::string coveredBy;
  std::vector<Option> options;
  std::optional<bool> checked;
  std::optional<bool> selected;
  std::optional<bool> expanded;
  bool editable = false;
  bool disabled = false;
  bool required = false;
  bool invalid = false;
  bool multiple = false;
  bool focused = false;
  bool submits = false;
  bool hasPopup = false;
  bool revealsOnHover = false;
  bool inViewport = false;
  bool moreAbove = false;
  bool moreBelow = false;
  Box box;
  JEVBRIDGE_MEMBERS(ref, role, name, aliases, value, inputType, context, group, href, form,
                    coveredBy, options, checked, selected, expanded, editable, disabled, required,
                    invalid, multiple, focused, submits, hasPopup, revealsOnHover, inViewport,
                    moreAbove, moreBelow, box)
};

struct Tab {
  std::string id;
  std::string url;
  std::string title;
  bool active = false;
  JEVBRIDGE_MEMBERS(id, url, title, active)
};

struct Dialog {
  std::string type;
  std::string message;
  JEVBRIDGE_MEMBERS(type, message)
};

struct Notice {
  std::string kind;
  std::string text;
  JEVBRIDGE_MEMBERS(kind, text)
};

struct Opened {
  std::string sessionId;
  std::string url;
  std::string title;
  std::string failure;
  std::vector<Notice> notices;
  std::string json;
  JEVBRIDGE_MEMBERS(sessionId, url, title, failure, notices)
};

struct Observation {
  std::string url;
  std::string title;
  std::string text;
  std::vector<Control> controls;
  std::vector<Tab> tabs;
  std::optional<Dialog> dialog;
  std::string cover;
  std::string failure;
  bool moreAbove = false;
  bool moreBelow = false;
  std::string json;
  JEVBRIDGE_MEMBERS(url, title, text, controls, tabs, dialog, cover, failure, moreAbove, moreBelow)
};

/// A stretch of the page as Markdown.
struct Reading {
  std::string url;
  std::string title;
  std::string markdown;
  std::int64_t total = 0;
  std::optional<std::int64_t> nextOffset;
  std::string json;
  JEVBRIDGE_MEMBERS(url, title, markdown, total, nextOffset)
};

struct Screenshot {
  std::string mimeType;
  /// In base64.
  std::string data;
  JEVBRIDGE_MEMBERS(mimeType, data)
};

struct Changes {
  std::vector<std::string> added;
  std::vector<std::string> removed;
  std::vector<Control> controls;
  bool navigated = false;
  /// How many more there are than these lists hold.
  std::int64_t omitted = 0;
  JEVBRIDGE_MEMBERS(added, removed, controls, navigated, omitted)
};

struct ActResult {
  /// Only "done" means that every action was made.
  std::string result;
  std::string detail;
  std::vector<HistoryEntry> history;
  std::string url;
  std::string title;
  std::vector<Tab> tabs;
  Changes changes;
  std::vector<Notice> notices;
  std::vector<Download> downloads;
  std::string auditLogPath;
  std::optional<Dialog> dialog;
  std::optional<Approval> pendingAction;
  std::string json;
  JEVBRIDGE_MEMBERS(result, detail, history, url, title, tabs, changes, notices, downloads,
                    auditLogPath, dialog, pendingAction)
};

}  // namespace jevbridge
