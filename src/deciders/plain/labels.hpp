#pragma once

// Which fields, options and boxes some words name.

#include <vector>

#include "deciders/plain/scene.hpp"

namespace jevbridge::deciders::plain {

struct Entry {
  const Control* control = nullptr;
  /// A toggle's is "true" or "false". Where it has a name, only that counts.
  core::Input input;
};

struct Labels {
  /// Whether `label` says `wanted`, and no more than the goal does.
  bool isLabelFor(std::string_view label, const Stems& wanted) const;
  Controls labelled(const std::string& label) const;
  /// By the first of a list that any field bears.
  Controls labelledAny(std::string_view labels) const;
  /// By the labels that a verb or preposition stands for.
  Controls implied(std::string_view word) const;
  Controls forName() const;
  Controls forText() const;
  /// The options, and boxes to tick, that `words` name.
  std::vector<Entry> choices(const std::string& words, bool on) const;

  const Scene& scene;
  const Errand& errand;
  /// The words that a label may say besides.
  const Stems& known;
  Controls fields;
};

bool isFreeText(const Control& control);

/// The controls of a kind that `part` names by its noun.
Controls ofKind(const Controls& controls, const Part& part);

}  // namespace jevbridge::deciders::plain
