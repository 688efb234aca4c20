#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/page/controls.hpp>

namespace jevbridge::deciders {

bool isEntry(const core::Control* control);
bool isChosen(const core::Control& option);
/// Whether it is an item of a tree or menu that holds others.
bool isBranch(const core::Control& entry);

/// What one dropdown, list box, menu or tree offers, and what it says has been chosen. Where the
/// page does not say which entries are a dropdown's, they are those that appear when it is opened.
class Offers {
 public:
  /// `control` is what opens the list, or any entry of a list that is always open.
  Offers(core::Control control, core::ObservationPtr before);

  const core::Control& control() const { return control_; }
  const core::ObservationPtr& before() const { return before_; }
  bool standsOpen() const { return standsOpen_; }
  bool wasOpen() const { return wasOpen_; }

  /// The control as it is now, also where the page has drawn it anew; null if it is gone.
  const core::Control* controlOn(const core::Observation& page) const;
  core::Controls appeared(const core::Observation& page) const;
  core::Controls on(const core::Observation& page) const;
  /// Keeps the names of `entries`, which a filter or a scroll may take away again.
  void note(const core::Controls& entries);
  std::vector<std::string_view> names() const { return {names_.begin(), names_.end()}; }

  /// Whether a click on `option` is needless, and might take it out again.
  bool holds(const core::Control& option) const;
  /// Whether the control's box shows `option`, and not just another whose name holds that one's.
  bool displays(const core::Observation& page, const core::Control& option) const;

  enum class Reading : std::uint8_t { taken, refused, unknown };
  /// What `page` says of a click on `option`, after `typed` went into the control to find it.
  Reading read(const core::Observation& page, const core::Control& option,
               std::string_view typed) const;
  /// Another entry that the control's box shows in place of `option`; else empty.
  std::string rivalOf(const core::Observation& page, const core::Control& option) const;

 private:
  core::Controls owned(const core::Observation& page) const;
  bool liesBeside(const core::Observation& page, const core::Control& entry) const;
  std::vector<std::string_view> linesShown(const core::Observation& page) const;
  bool isRival(std::string_view line, const core::Control& option) const;

  core::Control control_;
  core::ObservationPtr before_;
  bool standsOpen_;
  /// What its topmost entries are `offeredBy`.
  std::string list_;
  bool wasOpen_ = false;
  std::vector<std::string> names_;
};

}  // namespace jevbridge::deciders
