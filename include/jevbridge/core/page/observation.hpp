#pragma once

#include <boost/describe/class.hpp>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace jevbridge::core {

/// CSS pixels from the top left of the tab's viewport.
struct Point {
  double x = 0;
  double y = 0;
};
BOOST_DESCRIBE_STRUCT(Point, (), (x, y))

struct Box {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;
};
BOOST_DESCRIBE_STRUCT(Box, (), (x, y, width, height))

/// One entry of a native `<select>`.
struct Option {
  std::string label;
  std::string value;
  bool selected = false;
  bool disabled = false;
};
BOOST_DESCRIBE_STRUCT(Option, (), (label, value, selected, disabled))

/// Where a slider or spin button stands, whatever words it puts that in.
struct Range {
  double now = 0;
  std::optional<double> least;
  std::optional<double> most;
};

/// Something on the page that a person could operate. All its text is the page's, so untrusted.
struct Control {
  /// "e12", or "f2e12" inside a frame. Stable between looks and never reused within a session.
  std::string ref;
  /// An ARIA role, or "select" (native), "file", "clickable" (script-only), "draggable",
  /// "scrollable", "canvas".
  std::string role;
  std::string name;
  /// Other names a person might use: placeholder, title, adjacent text, icon, name attribute.
  std::vector<std::string> aliases;
  /// What it holds or shows as chosen. A filled password reads "[redacted]".
  std::string value;
  /// The `type` of an `<input>`, "textarea" or "richtext".
  std::string inputType;
  std::string autocomplete;
  /// The text of its row, card or list item.
  std::string context;
  /// `name` and `context` with a tab wherever a cell, line or element ends; empty if none does.
  std::string nameParts;
  std::string contextParts;
  /// Its legend, radio group, dialog title, calendar month or nearest heading.
  std::string group;
  std::string href;
  /// Equal among the controls of one form, or of one form-like container; else empty.
  std::string form;
  /// The name of what lies over it. A covered control is not offered to a model.
  std::string coveredBy;
  /// Equal among the entries of one list, menu or branch of a tree. It is the ref of the control
  /// that opens them, where the page says which does.
  std::string offeredBy;
  /// The ref of the dropdown whose box, chip, arrow or clear button this is.
  std::string partOf;
  /// What a dropdown or slider displays, a line for each piece: its choices, or a prompt.
  std::string shown;
  std::optional<Range> range;
  std::vector<Option> options;
  std::optional<bool> checked;
  std::optional<bool> selected;
  std::optional<bool> expanded;
  /// Set on a scrollable region: whether there is more on each side.
  bool moreAbove = false;
  bool moreBelow = false;
  bool moreLeft = false;
  bool moreRight = false;
  bool editable = false;
  bool disabled = false;
  bool required = false;
  bool invalid = false;
  bool multiple = false;
  bool focused = false;
  /// Activating it submits its form.
  bool submits = false;
  /// It opens a list, menu or calendar.
  bool hasPopup = false;
  /// Hovering it may reveal more controls.
  bool revealsOnHover = false;
  bool inViewport = false;
  /// It is half ticked, and so neither checked nor unchecked. `checked` is false.
  bool mixed = false;
  /// It lies in the page's own content or a dialog, not in the site's header, navigation or footer.
  bool inMain = false;
  /// It may fade in once it is scrolled to. Until then it is a target, but no evidence.
  bool transparent = false;
  /// It lies in a popover or a pinned panel, to which scrolling the page adds nothing.
  bool floats = false;
  Box box;
};

/// A native alert, confirm, prompt or beforeunload. The page is frozen until it is answered.
struct Dialog {
  std::string type;
  std::string message;
};
BOOST_DESCRIBE_STRUCT(Dialog, (), (type, message))

struct TabInfo {
  std::string id;
  std::string url;
  std::string title;
  bool active = false;
};
BOOST_DESCRIBE_STRUCT(TabInfo, (), (id, url, title, active))

/// One look at the active tab, through all its frames and shadow roots.
struct Observation {
  std::string url;
  std::string title;
  /// All rendered text, a line per block. What was typed into fields is not part of it.
  std::string text;
  /// The passages that are struck out, a line each. They are on the page, but not in `text`.
  std::string struck;
  /// The lines that were shown after the last input and have gone again, as a toast's do.
  std::string fleeting;
  /// In reading order.
  std::vector<Control> controls;
  /// While set, `text` and `controls` are empty.
  std::optional<Dialog> dialog;
  /// The name of the modal dialog or overlay on top, if any.
  std::string cover;
  std::vector<TabInfo> tabs;
  /// Why this is an error page ("HTTP 500", "net::ERR_CONNECTION_REFUSED"); else empty.
  std::string failure;
  bool moreAbove = false;
  bool moreBelow = false;
  bool canGoBack = false;
  bool canGoForward = false;
  /// Differs whenever the tab, document, URL, text, a control's state or a scroll position does.
  std::uint64_t fingerprint = 0;

  const Control* find(std::string_view ref) const {
    for (const auto& control : controls) {
      if (control.ref == ref) return &control;
    }
    return nullptr;
  }
};

inline std::string activeTabOf(const Observation& page) {
  for (const auto& tab : page.tabs) {
    if (tab.active) return tab.id;
  }
  return "";
}

using ObservationPtr = std::shared_ptr<const Observation>;

/// What surrounds an action's target at the moment of input; the approval gate judges by it.
struct Surroundings {
  /// The document that holds the target. Secrets are typed only where this is their domain.
  std::string frameUrl;
  /// Where the target's form is sent, and by "get" or "post"; empty outside a real form.
  std::string formAction;
  std::string formMethod;
  /// The fields and buttons of its form or form-like container, with their values.
  std::vector<Control> fields;
  /// The text of that form, or else of its nearest section, up to 2,000 characters.
  std::string text;
  /// The nearest heading above it.
  std::string heading;
  /// The text of the modal dialog that holds it, if one does.
  std::string dialogText;
  /// How the refs begin in the frames that lie within that text.
  std::vector<std::string> frames;
  /// The target is a link that leads nowhere, or that a script sends as another request than GET.
  bool linkActs = false;
  /// The words that a person sees on the target, or on `defaultButton` if there is one.
  std::string shown;
  /// The button that Enter in the target would activate.
  std::optional<Control> defaultButton;
};

}  // namespace jevbridge::core
