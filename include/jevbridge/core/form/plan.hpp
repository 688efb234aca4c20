#pragma once

// The one plan for a form: which control each supplied input belongs in, going by names alone.

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/data/inputs.hpp>
#include <jevbridge/core/form/secrets.hpp>
#include <jevbridge/core/resolve/rank.hpp>
#include <jevbridge/core/text/values.hpp>

namespace jevbridge::core {

struct Binding {
  const Input* input = nullptr;
  /// For a group of radio buttons or checkboxes, the member that the value names, else the first.
  const Control* control = nullptr;
};

struct Unbound {
  const Input* input = nullptr;
  /// The controls that fit equally well; empty when none does.
  Controls candidates;
};

/// Points into the inputs and the observation that it was made from.
struct FormPlan {
  /// In reading order, but last those that another field may yet enable.
  std::vector<Binding> bound;
  std::vector<Unbound> unbound;
};

namespace detail {

/// Beyond `Candidate::points`: a key that gives the control's ref, or its role and name.
inline constexpr int addressed = 7;

/// How well an input's name fits a control; 0 unless the fit is whole.
inline int pointsOf(const Input& input, const Sought& key, const Control& control,
                    std::string_view pageText) {
  if ((input.kind == Input::Kind::file) != (control.role == "file")) return 0;
  if (input.kind == Input::Kind::secret && !isTextField(control)) return 0;
  if (input.name == "@" + control.ref) return addressed;
  if (input.name.starts_with(control.role + ":")) {
    const Phrase rest(std::string_view(input.name).substr(control.role.size() + 1));
    return rest.fitTo(control.name) >= Fit::same ? addressed : 0;
  }
  Control field = control;
  // A value that is no yes or no answers the question of a group, and names one of its members.
  const bool answersGroup = isRadio(control) ? !truthOf(input.text).value_or(false) ||
                                                   key.phrase().fitTo(control.name) < Fit::same
                                             : isToggle(control) && !truthOf(input.text);
  if (answersGroup) {
    field.name = control.group;
    field.nameParts.clear();
  } else if (isToggle(control)) {
    field.group.clear();
  }
  field.aliases.push_back(control.autocomplete);
  // The type of a field names it where a label of one word, in another language, does not.
  if (hasWords("email tel url password", control.inputType) && !contains(control.name, " ") &&
      !Phrases(control.name).has(words::variants)) {
    field.aliases.push_back(control.inputType);
  }
  const Candidate candidate = key.judge(field, pageText);
  const bool named = candidate.fit >= Fit::same && !candidate.byAlias;
  if (input.kind == Input::Kind::secret && !named && !mayTakeSecret(control, input.name)) return 0;
  // Keys have no case or punctuation to be exact in.
  return named ? Candidate::allOfAName + 1 : candidate.points();
}

/// A group of toggles, a select and its face, or a row of code boxes is one place for a value.
inline void mergeGroups(Controls& controls, const Input& input) {
  if (controls.size() < 2) return;
  const Phrase value(input.text);
  Controls merged;
  for (const Control* control : controls) {
    const bool grouped = isToggle(*control) && (isRadio(*control) || !truthOf(input.text));
    if (!merged.empty() &&
        (isFaceOf(*control, *merged.back()) || isFaceOf(*merged.back(), *control)))
      continue;
    if (!grouped || merged.empty() || !inOneGroup(*merged.back(), *control)) {
      merged.push_back(control);
    } else if (value.fitTo(control->name) > value.fitTo(merged.back()->name)) {
      merged.back() = control;
    }
  }
  controls = areCodeBoxes(merged) ? Controls{merged.front()} : merged;
}

/// All that `pointsOf` reads of a control.
inline std::string namingOf(const Control& control) {
  return fmt::format("{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}{}", control.ref, control.role, control.name,
                     control.group, control.inputType, control.autocomplete,
                     fmt::join(control.aliases, "\n"), isTextField(control), isToggle(control));
}

}  // namespace detail

/// Which of some inputs fit a control. A form is looked at again after each value, so this
/// remembers. The inputs must outlive it.
class InputFits {
 public:
  using ByInput = std::vector<std::pair<std::size_t, int>>;

  explicit InputFits(const Inputs& inputs) : inputs_(inputs) {
    for (const auto& input : inputs) keys_.emplace_back(wordsOfKey(input.name), Use::set);
  }

  const Inputs& inputs() const { return inputs_; }

  const ByInput& of(const Control& control, std::string_view pageText) {
    const auto [known, isNew] = known_.try_emplace(detail::namingOf(control));
    for (std::size_t index = 0; isNew && index < keys_.size(); ++index) {
      const int points = detail::pointsOf(inputs_[index], keys_[index], control, pageText);
      if (points > 0) known->second.emplace_back(index, points);
    }
    return known->second;
  }

 private:
  const Inputs& inputs_;
  std::vector<Sought> keys_;
  std::map<std::string, ByInput> known_;
};

namespace detail {

/// Pairs inputs with controls, the best fits first.
class Binder {
 public:
  Binder(const Observation& page, InputFits& fits) {
    for (const auto& input : fits.inputs()) claims_.push_back({&input});
    for (const auto& control : page.controls) {
      if (!takesValue(control) || isBehindCover(control, page)) continue;
      for (const auto& [index, fit] : fits.of(control, page.text))
        claims_[index].controls[fit].push_back(&control);
    }
  }

  FormPlan bind() {
    for (int fit = addressed; fit > 0; --fit) {
      // A tie may be settled by the form that the first pass put the other values in.
      bindAt(fit, false);
      bindAt(fit, true);
    }
    for (const auto& claim : claims_) {
      if (!claim.settled) result_.unbound.push_back({claim.input, {}});
    }
    std::ranges::sort(result_.bound, {}, &Binding::control);
    std::ranges::stable_partition(
        result_.bound, [](const Binding& binding) { return !binding.control->disabled; });
    return result_;
  }

 private:
  struct Claim {
    const Input* input = nullptr;
    std::map<int, Controls> controls;
    bool settled = false;
  };

  Controls freeControls(Claim& claim, int fit) const {
    Controls controls = claim.controls[fit];
    std::erase_if(controls, [&](const Control* control) {
      return std::ranges::any_of(result_.bound, [&](const Binding& binding) {
        return binding.control == control || (isRadio(*control) && !control->group.empty() &&
                                              inOneGroup(*binding.control, *control));
      });
    });
    mergeGroups(controls, *claim.input);
    prefer(controls, [](const Control* control) { return !control->disabled; });
    prefer(controls, [&](const Control* control) {
      return std::ranges::any_of(result_.bound, [&](const Binding& binding) {
        return !control->form.empty() && binding.control->form == control->form;
      });
    });
    return controls;
  }

  void bindAt(int fit, bool lastTry) {
    std::vector<std::pair<Claim*, Controls>> wishes;
    std::map<const Control*, int> suitors;
    for (auto& claim : claims_) {
      if (claim.settled || !claim.controls.contains(fit)) continue;
      for (const Control* control : wishes.emplace_back(&claim, freeControls(claim, fit)).second) {
        ++suitors[control];
      }
    }
    for (auto& [claim, controls] : wishes) {
      if (controls.size() == 1 && suitors[controls[0]] == 1) {
        result_.bound.push_back({claim->input, controls[0]});
        claim->settled = true;
      } else if (lastTry && !controls.empty()) {
        result_.unbound.push_back({claim->input, controls});
        claim->settled = true;
      }
    }
  }

  std::vector<Claim> claims_;
  FormPlan result_;
};

}  // namespace detail

/// Binds by "@ref", "role:name", the control's name, its other names, and last by a name with a
/// remark. A pair is made only where neither side has an equally good rival.
inline FormPlan planForm(const Observation& page, InputFits& fits) {
  return detail::Binder(page, fits).bind();
}

inline FormPlan planForm(const Observation& page, const Inputs& inputs) {
  InputFits fits(inputs);
  return planForm(page, fits);
}

}  // namespace jevbridge::core
