#pragma once

// The page's side of input. `Frames::value` gives each call's result.
// Input events overtake script calls, so await whatever must happen before the input.

#include <string>
#include <vector>

#include "browser/sight/sight.hpp"

namespace jevbridge::browser::element {

/// From now on, a press that begins on anything but the element as it was aimed at is swallowed.
/// Gives false if the element is gone or has changed already.
Reply arm(Frames& frames, const Spot& spot);
/// Ends that. Gives `{reached, withheld}`: whether the press began on the element, and why it was
/// swallowed, or "". With neither, the press never arrived in this document.
Reply disarm(Frames& frames, const Spot& spot);

/// Focuses the element, or the field inside it, and with `selectAll` selects its content.
/// `box` counts along split code boxes or segments. Gives the `state` of what it focused.
Reply focus(Frames& frames, const Spot& spot, bool selectAll, std::size_t box = 0);

/// Gives `{connected, focused, value, expanded, manner, maxLength, boxes, joined}`. `manner` is
/// "code" for a code editor, "keys" for a field that hears only keys, or "". `maxLength` is 0
/// without a limit. In a row of split code boxes, `boxes` has the size of each from this one on and
/// `joined` their content; else they are empty and `value`.
/// A password's content is as many "•" as it has characters.
Reply state(Frames& frames, const Spot& spot);
/// Gives `{state, lost}`: "checked", "unchecked" or "half checked", or "" once the element is gone,
/// and whether it went between the last press and its click.
Reply tick(Frames& frames, const Spot& spot);
/// Pastes into a code editor, and gives whether it took the paste. If not, and with `replacing`,
/// the field behind it is selected for text to be inserted.
Reply paste(Frames& frames, const Spot& spot, const std::string& text, bool replacing);
/// Gives the text of a code editor in which all is selected.
Reply copy(Frames& frames, const Spot& spot);
/// How `text` goes into a date or time that is made of segments. Gives null for any other field,
/// and else `{refusal}` or `{value, keys}`: what it should then read, and `[box, keys]` in turn.
Reply planSegments(Frames& frames, const Spot& spot, const std::string& text);
/// For a few seconds, `showOpenFilePicker` opens the chooser of a file input, which CDP can answer.
Reply offerFile(Frames& frames, const Spot& spot);
/// Gives whether `value` or `joined` is exactly `text`; this is how a password is read back.
Reply holds(Frames& frames, const Spot& spot, const std::string& text);
/// Gives how `text` has newly appeared in the page's own text: "alone", as a tag does, or
/// "in words", which may be a complaint; else "".
Reply echoOf(Frames& frames, const Spot& spot, const std::string& text);

/// Sets a date, time, range or colour input as its picker would, with `input` and `change`.
/// Gives "", or why the input does not take `text`, in which case nothing has changed.
Reply setValue(Frames& frames, const Spot& spot, const std::string& text);
/// Chooses a native select's option by its observed index, adding to a multiple choice. Gives "",
/// or why not, in which case nothing has changed; an option not labelled `label` is refused.
Reply chooseOption(Frames& frames, const Spot& spot, std::size_t index, const std::string& label,
                   bool chosen);

/// Scrolls the element, or the nearest region around it that can move that way, and gives whether
/// anything moved. Element 0 stands for the page, or its main region where the page cannot move.
Reply scrollBy(Frames& frames, const Spot& spot, double deltaX, double deltaY);

/// The element as a CDP object, for `Frames::answer`: `result.objectId`, in group "jevbridge".
Reply handle(Frames& frames, const Spot& spot);

/// Paints over `texts` wherever they show in the frame's text and fields; none removes the paint.
Reply mask(Frames& frames, const Frame& frame, const std::vector<std::string>& texts);

}  // namespace jevbridge::browser::element
