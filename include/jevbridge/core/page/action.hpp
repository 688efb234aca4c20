#pragma once

#include <boost/describe/class.hpp>
#include <boost/describe/enum.hpp>
#include <cstdint>
#include <optional>
#include <set>
#include <string>

#include <jevbridge/core/page/observation.hpp>

namespace jevbridge::core {

/// `expand` and `collapse` are only asked for: they reach the page as clicks and keys.
BOOST_DEFINE_FIXED_ENUM_CLASS(Operation, std::uint8_t, click, double_click, right_click, hover,
                              type, select, check, uncheck, press, scroll, drag, upload, wait, back,
                              forward, reload, navigate, accept_dialog, dismiss_dialog, new_tab,
                              switch_tab, close_tab, script, expand, collapse)

/// Who chose an action.
BOOST_DEFINE_FIXED_ENUM_CLASS(Source, std::uint8_t, recipe, steps, plain, jev, agent, caller)

/// The kinds of action that need approval.
BOOST_DEFINE_FIXED_ENUM_CLASS(RiskKind, std::uint8_t, purchase, delete_, send, terms, account,
                              script, offsite, write)
using RiskKinds = std::set<RiskKind>;

/// One thing to do to the page.
struct Action {
  Operation operation = Operation::click;
  /// The target control. `type` and `press` without a target go to the focused element;
  /// `scroll` without one moves the page, and with one but no distance brings it into view.
  std::string ref;
  /// The target by position, instead of `ref`.
  std::optional<Point> at;
  /// Where `drag` ends.
  std::string toRef;
  std::optional<Point> to;
  /// By operation: the text to type, an option's label, a key chord ("Control+a"), a URL, a tab's
  /// id, a prompt's answer, or a script.
  std::string text;
  /// The value, secret or file that supplies `text`.
  std::string valueName;
  /// For `select` on a native select: the index into its observed options.
  std::optional<std::size_t> option;
  /// For `scroll`, in pixels.
  double deltaX = 0;
  double deltaY = 0;
  /// For `wait`: the longest to wait for the page to change.
  std::int64_t timeoutMs = 1000;
  /// For a click: the keys that are down, as in "Control+Shift", and how long the button is.
  std::string modifiers;
  std::int64_t holdMs = 0;
  /// `type` keeps what is there, and `select` takes its option off.
  bool append = false;
  bool deselect = false;
  /// A caller's target by CSS selector, instead of `ref`.
  std::string css;
};
BOOST_DESCRIBE_STRUCT(Action, (),
                      (operation, ref, at, toRef, to, text, valueName, option, deltaX, deltaY,
                       timeoutMs, modifiers, holdMs, append, deselect, css))

}  // namespace jevbridge::core
