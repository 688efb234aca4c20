#pragma once

// A whole form in one decision: where each pending value goes, what the goal asks of each
// checkbox, radio group, select and filled field, and what is clicked afterwards.

#include <optional>
#include <string>
#include <vector>

#include "deciders/jev/menu.hpp"

namespace jevbridge::deciders::jev {

/// One thing to put into one field.
struct Entry {
  core::Control field;
  core::Input input;
  /// Set when the model chose an option or a state itself; `input` is then only marked as used.
  std::optional<core::Action> action;
  Intent intent{.source = core::Source::jev};
  /// Other values that the model is just as sure belong in this field.
  core::Inputs rivals;
  /// The field is to change, and its text is still to be found.
  bool lacksText = false;
};

/// The entries whose values name their fields, in reading order.
struct NamedEntries {
  std::vector<Entry> immediate;
  /// These would overwrite other text, or put a secret into a form that the goal may have no use
  /// for, so they wait until the model turns to their form.
  std::vector<Entry> deferred;
};
NamedEntries bindByName(const Scene& scene);

/// Whether `input` could go into `control`, whatever their names.
bool accepts(const Scene& scene, const core::Control& control, const core::Input& input);

/// An entry for the option of `select` that `choice` picks, among those from `optionsOf`.
Entry optionEntry(const core::Control& select, const Choice& choice);
Options optionsOf(const core::Control& select, const std::vector<std::size_t>& indexes);

class FormQuestions {
 public:
  /// Adds its questions to `request`.
  FormQuestions(const Scene& scene, std::vector<Entry> deferred, Request& request);

  /// The entries to make, given that the model also chose `move`. Fields that the goal leaves alone
  /// become settled.
  std::vector<Entry> read(const Answers& answers, const Move& move) const;

 private:
  struct Binding {
    std::string id;
    core::Input input;
  };
  struct Setting {
    std::string id;
    /// A select, a checkbox, or the buttons of a radio group.
    core::Controls members;
  };

  void askWhereValuesGo(Request& request);
  void askForSettings(Request& request);
  void askForEdits(Request& request);
  void askWhatFollows(Request& request);
  std::optional<Entry> readSetting(const Setting& setting, const Choice& choice) const;
  std::optional<Entry> readEdit(const core::Control& field, const Choice& choice) const;
  void readBinding(const core::Input& input, const Choice& choice,
                   std::vector<Entry>& entries) const;

  const Scene& scene_;
  std::vector<Entry> deferred_;
  std::vector<Binding> bindings_;
  std::vector<Setting> settings_;
  /// Each has one member, a field that holds text.
  std::vector<Setting> edits_;
  /// The forms that this decision may fill.
  std::set<std::string> forms_;
};

/// The first field that is required and empty, of the form that `sender` submits.
const core::Control* missingField(const core::Observation& page, const core::Control& sender);

/// Whether every field of `form` has been filled or left alone on purpose.
bool isComplete(const core::Observation& page, const std::string& form, const Progress& progress);

}  // namespace jevbridge::deciders::jev
