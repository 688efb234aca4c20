#pragma once

// Choosing in a custom dropdown, type-ahead, list box, menu or tree.

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "deciders/steps/branches.hpp"
#include "deciders/steps/locator.hpp"
#include "deciders/steps/offers.hpp"
#include "deciders/steps/widgets.hpp"

namespace jevbridge::deciders {

class Popup {
 public:
  Popup(const Hand& hand, Offers offers, core::Input input, Entry entry)
      : hand_(hand),
        aside_(hand.aside()),
        offers_(std::move(offers)),
        input_(std::move(input)),
        entry_(entry),
        sweep_(hand) {}

  Async<Attempt> pick();

 private:
  const core::Control& control() const { return offers_.control(); }
  const core::ObservationPtr& before() const { return offers_.before(); }
  core::Target target() const { return {.name = path_.empty() ? input_.text : path_.back()}; }

  /// A list leaves out what its box holds as a chip.
  bool isShownAlready(std::size_t leastChips) const;
  /// Its box hides the choice while one types, so what is typed is no value.
  bool searchesOnly(const core::Observation& page) const;
  Async<ActResult> open();
  /// For a list that has not come, or has come without the entry.
  Async<bool> tryAnotherWay(core::ObservationPtr page);
  Async<bool> searchFor(std::string text);
  /// The browser draws a `<datalist>` outside the page, so its entry is typed, not clicked.
  Async<std::optional<Attempt>> takeListed(core::ObservationPtr page);
  bool showsCalendar(const core::Observation& page) const;
  Found bestAmong(const core::Controls& entries, const core::Observation& page);
  Async<Found> findOption(core::ObservationPtr page);
  /// Types into the search box that some dropdowns open with.
  Async<bool> filter(core::ObservationPtr page);
  Async<bool> scrollOn(core::ObservationPtr page, Found found);
  Attempt tie(const core::Observation& page, const std::vector<core::Control>& options) const;
  /// Takes an entry of a submenu, or of a closed branch.
  Async<std::optional<Attempt>> takeNested(core::ObservationPtr page);
  Async<Found> findAlongPath();
  Async<Attempt> miss(core::ObservationPtr page);

  // In popup_taking.cpp.
  Async<Attempt> take(core::Control option);
  Async<Attempt> refusal(core::Control option);
  /// `open` is the page just before the click.
  Async<bool> readBack(core::Control option, core::ObservationPtr open);
  /// Opens the menu once more, for a choice that shows nowhere else.
  Async<bool> isMarkedInside();
  /// Leaves a list that stays open for more choices, since some save only then. One with a button
  /// of its own, such as "Apply", is left to the next step. True if it did anything.
  Async<bool> close(core::Control option);
  bool saysClosed(const core::Observation& page) const;

  Hand hand_;
  Hand aside_;
  Offers offers_;
  core::Input input_;
  Entry entry_;
  Sweep sweep_;
  std::optional<core::Date> date_ = core::dateIn(input_.text);
  /// What was clicked to open the list, and the field that was searched by, if any.
  std::string opener_;
  std::string searchBox_;
  /// What was typed into the control itself.
  std::string typed_;
  EntryPath path_;
  /// What holds the text and more, at the last look.
  std::vector<core::Mention> loose_;
  /// The entries that came with the one taken, which may itself leave the list.
  std::vector<std::string> beside_;
  bool shortened_ = false;
  bool nudged_ = false;
  bool descended_ = false;
  bool saidOpen_ = false;
};

}  // namespace jevbridge::deciders
