#pragma once

// What a model may write: never a credential, and no personal data of its own making.

#include <optional>
#include <string>
#include <string_view>

#include <jevbridge/core/data/inputs.hpp>
#include <jevbridge/core/page/observation.hpp>

namespace jevbridge::deciders {

/// Whether the field asks who someone is, or how to reach or pay them.
bool asksPersonalData(const core::Control& field);

/// Whether text of the page may go into `field`: personal data only where the goal says to copy.
bool mayCopyFromPage(std::string_view goal, const core::Control& field);

/// The texts that personal data may be copied from.
class Sources {
 public:
  Sources(std::string_view goal, const core::Inputs& inputs);

  /// Adds text that the model has read. Only the latest megabyte or so is kept.
  void add(std::string_view text);

  /// Why a model may not put `text` into `field`, which is null when the target is unknown.
  std::optional<std::string> objection(const core::Control* field, std::string_view text) const;

 private:
  bool hasPhrase(std::string_view text) const;
  bool hasNumber(std::string_view text) const;
  bool gives(std::string_view text) const;

  /// As `core::wordsOf` spells them.
  std::string given_;
  std::string read_;
};

}  // namespace jevbridge::deciders
