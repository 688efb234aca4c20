#pragma once

// What a run has asked of the page's controls, so that it still holds when their form is sent.

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <jevbridge/core/data/inputs.hpp>
#include <jevbridge/core/form/secrets.hpp>
#include <jevbridge/core/resolve/rank.hpp>
#include <jevbridge/core/text/values.hpp>

namespace jevbridge::core {

/// `control` on a later look, though the page may have drawn it anew; null if it is gone.
inline const Control* successorOf(const Control& control, const Observation& page) {
  if (const Control* same = page.find(control.ref)) return same;
  // A row is known by its first cell, since its prices and notes may have been drawn anew too.
  const auto rowOf = [](const Control& each) {
    const std::string_view row = partedContext(each);
    return row.substr(0, row.find('\t'));
  };
  Controls alike = pointersTo(page.controls);
  std::erase_if(alike, [&](const Control* other) {
    return other->role != control.role || other->name != control.name ||
           other->group != control.group || rowOf(*other) != rowOf(control);
  });
  prefer(alike, [&](const Control* other) { return other->context == control.context; });
  return alike.size() == 1 && !control.name.empty() ? alike[0] : nullptr;
}

class Asked {
 public:
  struct Entry {
    /// As it was once it had taken the input.
    Control control;
    Input input;
    /// What the control held until then.
    std::string former;
    /// How often the page showed the input's text before it was entered.
    std::size_t timesShown = 0;
    bool redone = false;
  };

  /// What was chosen in a list, and was then seen to be. `ledger/choices.hpp` keeps them.
  struct Choice {
    Control list;
    std::string name;
    /// How often the page showed that name until then, other than as an offer.
    std::size_t timesShown = 0;
  };
  std::vector<Choice> choices;

  /// `input` has gone into `control`, between the looks `before` and `after`.
  void entered(const Control& control, Input input, const Observation& before,
               const Observation& after) {
    keepTo(after);
    const Control* now = successorOf(control, after);
    if (now == nullptr) return;
    std::erase_if(entries_, [&](const Entry& entry) { return isReplacedBy(entry, *now, after); });
    // A field that has taken its text away has used it.
    const bool gaveText = !input.text.empty() || !input.name.empty();
    if (now->editable && now->value.empty() && now->shown.empty() && gaveText) return;
    Entry entry{*now, std::move(input), control.value};
    entry.timesShown = timesShown(entry, before);
    // The page may have changed a number even before this look.
    const std::string& text = entry.input.text;
    if (now->editable && !now->hasPopup && !text.starts_with(now->value) && quantityOf(text) &&
        quantityOf(now->value) && !holdsSecret(*now)) {
      entry.control.value = text;
    }
    entries_.push_back(std::move(entry));
  }

  /// A later step replaces what was asked of `control`.
  void forget(const Control& control, const Observation& page) {
    const bool isThere = page.find(control.ref) != nullptr;
    std::erase_if(entries_, [&](const Entry& entry) {
      return entry.control.ref == control.ref ||
             (isThere && entry.control.name == control.name &&
              successorOf(entry.control, page) == page.find(control.ref));
    });
  }

  /// An action that is meant to change fields, as a key or "Reset" is, has led to `page`.
  void acceptChanges(const Observation& page) {
    keepTo(page);
    std::erase_if(entries_, [&](const Entry& entry) { return !holds(entry, page); });
  }

  /// A button has led to `page`. It may have used up or changed what was entered last; but a field
  /// that is back at its old text, or is emptied though a later one is not, has been undone.
  void acceptEffects(const Observation& page) {
    keepTo(page);
    const bool lastHolds = !entries_.empty() && holds(entries_.back(), page);
    std::erase_if(entries_, [&](const Entry& entry) {
      if (holds(entry, page)) return false;
      const Control& now = *successorOf(entry.control, page);
      const bool reverted = !now.checked && now.value == entry.former;
      return !(reverted && (lastHolds || (now.editable && !now.value.empty())));
    });
  }

  /// The form has been sent, or its step left.
  void putAside() {
    std::ranges::move(entries_, std::back_inserter(aside_));
    entries_.clear();
  }

  /// The run has gone back to `page`, which must again hold what was asked of it.
  void comeBackTo(const Observation& page) {
    url_ = page.url;
    while (!aside_.empty()) {
      const Control* now = successorOf(aside_.back().control, page);
      const auto isNow = [&](const Entry& entry) {
        return successorOf(entry.control, page) == now;
      };
      if (now != nullptr && std::ranges::none_of(entries_, isNow)) {
        aside_.back().control.ref = now->ref;
        entries_.insert(entries_.begin(), aside_.back());
      }
      aside_.pop_back();
    }
  }

  /// Puts aside the entries of controls that are gone.
  void keepTo(const Observation& page) {
    if (page.dialog || entries_.empty()) {
      url_ = page.url;
      return;
    }
    if (page.fingerprint != 0 && std::exchange(keptTo_, page.fingerprint) == page.fingerprint)
      return;
    // A namesake on another page is another control.
    const bool moved = std::exchange(url_, page.url) != page.url;
    // Entries are mostly in reading order, so each is first sought after the one before it.
    auto place = page.controls.begin();
    std::erase_if(entries_, [&](const Entry& entry) {
      const std::string& ref = entry.control.ref;
      const auto later = std::ranges::find(place, page.controls.end(), ref, &Control::ref);
      if (later != page.controls.end()) {
        place = later;
        return false;
      }
      const bool gone = !page.find(ref) && (moved || !successorOf(entry.control, page));
      if (gone) aside_.push_back(entry);
      return gone;
    });
  }

  /// The first entry that no longer holds on `page` and that `sender` would send, or null.
  Entry* firstBroken(const Observation& page, const Control* sender = nullptr) {
    const auto found = std::ranges::find_if(entries_, [&](const Entry& entry) {
      if (holds(entry, page)) return false;
      const std::string& form = successorOf(entry.control, page)->form;
      return sender == nullptr || !sender->submits || form.empty() || form == sender->form;
    });
    return found == entries_.end() ? nullptr : &*found;
  }

 private:
  static std::size_t timesShown(const Entry& entry, const Observation& page) {
    const std::string_view text = trimmed(entry.control.value);
    std::size_t times = 0;
    for (auto at = page.text.find(text); !text.empty() && at != std::string::npos;
         at = page.text.find(text, at + 1)) {
      ++times;
    }
    return times;
  }

  static bool holds(const Entry& entry, const Observation& page) {
    const Control& was = entry.control;
    const Control* now = successorOf(was, page);
    if (now == nullptr) return true;
    if (was.checked) return now->checked == was.checked;
    if (was.multiple && !was.options.empty()) {
      return std::ranges::all_of(was.options, [&](const Option& chosen) {
        return !chosen.selected || std::ranges::any_of(now->options, [&](const Option& option) {
          return option.selected && option.label == chosen.label;
        });
      });
    }
    if (was.value.empty() && !was.shown.empty()) {
      const auto isKept = [&](std::string_view choice) { return contains(now->shown, choice); };
      return std::ranges::all_of(piecesOf(was.shown, '\n'), isKept);
    }
    if (now->value == was.value) return true;
    // A field for tags or to-dos has made an item of its text.
    if (now->value.empty()) return now->editable && timesShown(entry, page) > entry.timesShown;
    if (now->role == "select" || was.value.empty()) return !now->editable && now->role != "select";
    return sameContent(was.value, now->value) || now->value.ends_with("://" + was.value) ||
           Phrase(was.value).fitTo(now->value) >= Fit::same ||
           (now->role == "combobox" && Phrase(was.value).fitTo(now->value) >= Fit::whole);
  }

  /// Another radio button of the group; or a box, such as "All", that follows the others.
  static bool isReplacedBy(const Entry& entry, const Control& later, const Observation& page) {
    if (!entry.control.checked || !later.checked || holds(entry, page)) return false;
    if (isRadio(later) || isRadio(entry.control)) return isRadio(later) && isRadio(entry.control);
    const auto isForAll = [](const Control& box) {
      return Phrases(box.name).has(words::everything);
    };
    return isForAll(entry.control) || isForAll(later) || successorOf(entry.control, page)->mixed ||
           (entry.control.checked == true && later.checked == false);
  }

  std::vector<Entry> entries_;
  std::vector<Entry> aside_;
  std::string url_;
  std::uint64_t keptTo_ = 0;
};

}  // namespace jevbridge::core
