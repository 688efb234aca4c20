#pragma once

// How a goal speaks of text, and how it asks.

#include <string_view>

namespace jevbridge::core::words {

/// The text goes after what a field holds.
inline constexpr std::string_view addingToEnd =
    "append|appended|to the end|at the end|onto the end|to the bottom of|at the bottom of|"
    "anhängen|ans ende|am ende|à la fin|al final|alla fine|ao final|в конец|末尾";
inline constexpr std::string_view ownLine = "line|paragraph|zeile|absatz|ligne|línea|párrafo";

/// The text is to be taken from the page.
inline constexpr std::string_view copying =
    "copy|paste|same|shown|listed|displayed|above|below|look up|find|kopiere|copie|copia";

/// They part the texts that a sentence names, and seldom begin or end one.
inline constexpr std::string_view betweenTexts =
    "a|an|the|to|into|in|on|at|as|of|for|from|with|by|and|or|then|is|be|it|its|my|that|called|"
    "named|titled|saying|says|enter|type|set|change";

inline constexpr std::string_view everyRow = "all|every|each|both|those|any|alle|tous|todos";

/// On the button that keeps what was entered.
inline constexpr std::string_view keepingEntries =
    "save submit confirm apply update done ok send search continue next create add";

/// In the name of a field that wants the password so far, and not the new one again.
inline constexpr std::string_view formerValue = "current|old|existing|aktuelles|actuel|actual";

inline constexpr std::string_view askingWhich =
    "what|what's|which|who|who's|whom|whose|when|where|why|how|in which|in what|on which|on what|"
    "at what|was|welche|welcher|welches|wer|wann|wo|wie|quel|quelle|qui|quand|où|combien|qué|cuál|"
    "quién|cuándo|dónde|cuántos|cuántas";
inline constexpr std::string_view askingWhether =
    "is|are|was|were|does|do|did|has|have|can|will|ist|sind|hat|gibt es|est ce|whether";
inline constexpr std::string_view askingToTell =
    "tell me|find out|let me know|sag mir|dis moi|dime";
/// A request, though it ends in a question mark.
inline constexpr std::string_view askingToDo =
    "can you|could you|would you|will you|can we|could we|how about|why not|why don't|do you mind";
inline constexpr std::string_view askingHowMany =
    "how many|number of|count|wie viele|combien|cuántos|cuántas";

}  // namespace jevbridge::core::words
