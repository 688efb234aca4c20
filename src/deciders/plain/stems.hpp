#pragma once

// Words compared by their meaning: without endings, and with their synonyms.

#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/text/lexicon/prose.hpp>

namespace jevbridge::deciders::plain {

namespace prose = core::words::prose;

using Stems = std::vector<std::string>;

/// Whether all of `text` is an entry of `list`.
bool isOne(std::string_view text, std::string_view list);
/// Whether an entry of `list` is anywhere in `text`.
bool hasOne(std::string_view text, std::string_view list);
bool startsWith(std::string_view text, std::string_view list);
/// What follows the entry of `list` that `text` starts with; `text` itself if it starts with none.
std::string afterOne(std::string_view text, std::string_view list);

/// The words of `text` that carry meaning. Words for one thing get one stem.
Stems stemsOf(std::string_view text);
bool holds(const Stems& stems, std::string_view stem);
bool holdsAll(const Stems& stems, const Stems& wanted);
/// Whether the last word of `text` is an entry of `list`, in any form.
bool isKind(std::string_view text, std::string_view list);
/// The words of `label` that say more than `known` does.
Stems leftIn(std::string_view label, const Stems& known);

/// Whether `text` has `verb`, or a noun made of it: "Sharing".
bool speaksOfVerb(std::string_view text, std::string_view verb);
/// `verb` and the other words for its command, as a list.
std::string synonymsOf(std::string_view verb);
/// Whether `label` starts with the word for some command.
bool isCommand(std::string_view label);

}  // namespace jevbridge::deciders::plain
