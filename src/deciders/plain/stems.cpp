#include "deciders/plain/stems.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include <jevbridge/core/text/lexicon/names.hpp>
#include <jevbridge/core/text/phrases.hpp>

namespace jevbridge::deciders::plain {
namespace {

std::string withoutEnding(std::string word) {
  const auto cut = [&](std::string_view ending, std::size_t least) {
    if (!word.ends_with(ending) || word.size() < ending.size() + least) return false;
    word.resize(word.size() - ending.size());
    return true;
  };
  if (!std::ranges::all_of(word, core::isAsciiLetter)) return word;
  if (cut("ies", 3)) {
    word += 'y';
  } else if (!word.ends_with("ss") && !word.ends_with("us")) {
    cut("s", 3);
  }
  // "directed" and "director", "assigned" and "assignee"; but "closed" is not "close".
  if (cut("ed", 6) || cut("or", 6) || cut("ee", 6)) return word;
  cut("e", 3);
  return word;
}

bool comesFrom(std::string_view word, std::string_view root) {
  return word == root ||
         (word.starts_with(root) && core::hasWords("ing ation ion ment", word.substr(root.size())));
}

std::string stemOf(const std::string& word) {
  static const auto common = [] {
    std::map<std::string, std::string> stems;
    for (const auto list : prose::things) {
      const auto words = core::piecesOf(list, '|');
      for (const auto each : words)
        stems[withoutEnding(std::string(each))] = withoutEnding(std::string(words[0]));
    }
    return stems;
  }();
  std::string stem = withoutEnding(word);
  const auto found = common.find(stem);
  return found == common.end() ? stem : found->second;
}

}  // namespace

bool isOne(std::string_view text, std::string_view list) {
  return core::Phrases(text).is(list);
}

bool hasOne(std::string_view text, std::string_view list) {
  return core::Phrases(text).has(list);
}

bool startsWith(std::string_view text, std::string_view list) {
  const core::Words words(text);
  return core::Vocabulary::of(list).endAt(words, 0, words.size()) > 0;
}

std::string afterOne(std::string_view text, std::string_view list) {
  const core::Words words(text);
  const std::size_t end = core::Vocabulary::of(list).endAt(words, 0, words.size());
  return std::string(end == 0 ? text : words.textOf({end, words.size()}));
}

Stems stemsOf(std::string_view text) {
  // A decision asks for the same labels and rows many times over.
  constexpr std::size_t mostBytes = 1 << 18;
  thread_local std::unordered_map<std::size_t, std::pair<std::string, Stems>> known;
  thread_local std::size_t bytes = 0;
  if (bytes > mostBytes) {
    known.clear();
    bytes = 0;
  }
  auto& [kept, stems] = known[std::hash<std::string_view>()(text)];
  if (kept == text) return stems;
  kept = text;
  bytes += text.size();
  stems.clear();
  const core::Words words(text);
  const core::Vocabulary& skipped = core::Vocabulary::of(prose::idle);
  for (std::size_t at = 0; at < words.size(); ++at) {
    const bool ending = words[at].before == core::Gap::apostrophe;
    if (!ending && skipped.endAt(words, at, at + 1) == at) stems.push_back(stemOf(words[at].text));
  }
  return stems;
}

bool holds(const Stems& stems, std::string_view stem) {
  return std::ranges::find(stems, stem) != stems.end();
}

bool holdsAll(const Stems& stems, const Stems& wanted) {
  return std::ranges::all_of(wanted, [&](const auto& stem) { return holds(stems, stem); });
}

bool isKind(std::string_view text, std::string_view list) {
  thread_local std::map<const char*, Stems> known;
  const auto [kinds, added] = known.try_emplace(list.data());
  if (added) kinds->second = stemsOf(list);
  const Stems stems = stemsOf(text);
  return !stems.empty() && holds(kinds->second, stems.back());
}

Stems leftIn(std::string_view label, const Stems& known) {
  static const Stems idle = stemsOf(prose::idleInLabels);
  Stems stems = stemsOf(label);
  std::erase_if(stems, [&](const auto& stem) {  // "Confirm booking" is in a goal that says "book".
    const auto isRoot = [&](const std::string& root) { return comesFrom(stem, root); };
    return holds(idle, stem) || std::ranges::any_of(known, isRoot);
  });
  return stems;
}

bool speaksOfVerb(std::string_view text, std::string_view verb) {
  const Stems said = stemsOf(text);
  return std::ranges::all_of(stemsOf(verb), [&](const std::string& root) {
    return std::ranges::any_of(said, [&](auto& stem) { return comesFrom(stem, root); });
  });
}

std::string synonymsOf(std::string_view verb) {
  const core::Phrases said(verb);
  std::string list(verb);
  const auto* found =
      std::ranges::find_if(prose::commands, [&](auto each) { return said.is(each); });
  if (found != prose::commands.end()) (list += '|') += *found;
  return list;
}

bool isCommand(std::string_view label) {
  const core::Words words(label);
  const auto starts = [&](std::string_view list) {
    return core::Vocabulary::of(list).endAt(words, 0, words.size()) > 0;
  };
  return starts(prose::otherVerbs) || std::ranges::any_of(prose::commands, starts);
}

}  // namespace jevbridge::deciders::plain
