#pragma once

// Which control each supplied input belongs in, going by names alone.

#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/data/inputs.hpp>
#include <jevbridge/core/form/secrets.hpp>
#include <jevbridge/core/page/controls.hpp>

namespace jevbridge::core {

/// How an input's name fits a control, worst first.
enum class Fit : std::uint8_t { none, letters, words, alias, name, qualified, addressed };

struct Binding {
  const Input* input = nullptr;
  /// For a group of radio buttons or checkboxes, the member that the value names, else the first.
  const Control* control = nullptr;
  Fit fit = Fit::none;
};

struct Unbound {
  const Input* input = nullptr;
  /// The controls that fit equally well; empty when none does.
  Controls candidates;
};

/// Points into the inputs and the observation that it was made from.
struct Bindings {
  /// In the page's reading order.
  std::vector<Binding> bound;
  std::vector<Unbound> unbound;
};

/// "full_name", "fullName" and "full-name" as "full name".
inline std::string wordsOfKey(std::string_view key) {
  std::string spaced;
  for (const char c : key) {
    const char last = spaced.empty() ? ' ' : spaced.back();
    if (last >= 'a' && last <= 'z' && ((c >= 'A' && c <= 'Z') || isDigit(c))) spaced += ' ';
    spaced += c;
  }
  return wordsOf(spaced);
}

namespace detail {

/// Whether `key` is the usual word for what an input of this type takes.
inline bool isKindOf(const Phrase& key, std::string_view inputType) {
  const auto isOneOf = [&](std::string_view names) {
    return std::ranges::any_of(piecesOf(names, '|'), [&](auto name) {
      return key.closenessTo(name) >= Closeness::sameWords;
    });
  };
  if (inputType == "email") return isOneOf("email|email address|mail");
  if (inputType == "tel") return isOneOf("phone|phone number|telephone|tel|mobile");
  if (inputType == "url") return isOneOf("url|website");
  return inputType == "password" && isOneOf("password");
}

inline Fit fitOfName(const Phrase& key, std::string_view name) {
  const Closeness closeness = key.closenessTo(name);
  if (closeness >= Closeness::sameWords) return Fit::name;
  if (closeness == Closeness::head) return Fit::alias;
  const std::string words = wordsOfKey(name);
  if (words.empty() || key.words().empty()) return Fit::none;
  if (words == key.words()) return Fit::name;
  if (closeness == Closeness::inside || hasWords(key.words(), words)) return Fit::words;
  // "comment" begins "Comments", but "city" only happens to end "Ethnicity".
  const bool begins = key.words().size() > 3 && contains(" " + words, " " + key.words());
  const bool phone = sharesWord(words, "telephone cellphone") && isKindOf(key, "tel");
  return begins || phone ? Fit::letters : Fit::none;
}

inline Fit fitOfAliases(const Phrase& key, const Control& control) {
  if (fitOfName(key, control.autocomplete) == Fit::name) return Fit::alias;
  Fit fit = isKindOf(key, control.inputType) ? Fit::words : Fit::none;
  for (const auto& alias : control.aliases) {
    const Fit byAlias = fitOfName(key, alias);
    if (byAlias >= Fit::alias) return Fit::alias;
    if (byAlias == Fit::words) fit = std::max(fit, Fit::letters);
  }
  return fit;
}

inline Fit fitOf(const Input& input, const Phrase& key, const Control& control) {
  if ((input.kind == Input::Kind::file) != (control.role == "file")) return Fit::none;
  if (input.kind == Input::Kind::secret && !isTextField(control)) return Fit::none;
  if (input.name == "@" + control.ref) return Fit::addressed;
  if (input.name.starts_with(control.role + ":")) {
    const Phrase rest(std::string_view(input.name).substr(control.role.size() + 1));
    return rest.closenessTo(control.name) >= Closeness::sameWords ? Fit::addressed : Fit::none;
  }
  const Fit byAlias = fitOfAliases(key, control);
  if (isToggle(control) && (isRadio(control) || !truthOf(input.text))) {
    const bool asked = isRadio(control) && truthOf(input.text).value_or(false) &&
                       fitOfName(key, control.name) == Fit::name;
    return asked ? Fit::name : std::max(fitOfName(key, control.group), byAlias);
  }
  const Fit byName = fitOfName(key, control.name);
  // "billing_city" is the "City" under "Billing address".
  if (byName == Fit::words && key.words().ends_with(" " + wordsOf(control.name))) {
    const auto qualifier =
        key.words().substr(0, key.words().size() - wordsOf(control.name).size() - 1);
    if (hasWords(wordsOf(control.group), qualifier)) return Fit::qualified;
  }
  const Fit fit = std::max(byName, byAlias);
  // A password is not for "Password hint", nor a "github_token" for "GitHub".
  const bool strayCredential = input.kind == Input::Kind::secret && fit <= Fit::words &&
                               looksSecret(input.name) && !holdsSecret(control) &&
                               !looksSecret(control.name);
  return strayCredential ? Fit::none : fit;
}

/// A group of toggles, a select and its face, or a row of code boxes is one place for a value.
inline void mergeGroups(Controls& controls, const Input& input) {
  const Phrase value(input.text);
  Controls merged;
  for (const Control* control : controls) {
    const bool grouped = isToggle(*control) && (isRadio(*control) || !truthOf(input.text));
    if (!merged.empty() &&
        (isFaceOf(*control, *merged.back()) || isFaceOf(*merged.back(), *control)))
      continue;
    if (!grouped || merged.empty() || !inOneGroup(*merged.back(), *control)) {
      merged.push_back(control);
    } else if (value.closenessTo(control->name) > value.closenessTo(merged.back()->name)) {
      merged.back() = control;
    }
  }
  controls = areCodeBoxes(merged) ? Controls{merged.front()} : merged;
}

/// All that `fitOf` reads of a control.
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
  using ByInput = std::vector<std::pair<std::size_t, Fit>>;

  explicit InputFits(const Inputs& inputs) : inputs_(inputs) {
    for (const auto& input : inputs) keys_.emplace_back(wordsOfKey(input.name));
  }

  const Inputs& inputs() const { return inputs_; }

  const ByInput& of(const Control& control) {
    const auto [known, isNew] = known_.try_emplace(detail::namingOf(control));
    for (std::size_t index = 0; isNew && index < keys_.size(); ++index) {
      const Fit fit = detail::fitOf(inputs_[index], keys_[index], control);
      if (fit != Fit::none) known->second.emplace_back(index, fit);
    }
    return known->second;
  }

 private:
  const Inputs& inputs_;
  std::vector<Phrase> keys_;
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
      for (const auto& [index, fit] : fits.of(control))
        claims_[index].controls[fit].push_back(&control);
    }
  }

  Bindings bind() {
    for (const Fit fit :
         {Fit::addressed, Fit::qualified, Fit::name, Fit::alias, Fit::words, Fit::letters}) {
      // A tie may be settled by the form that the first pass put the other values in.
      bindAt(fit, false);
      bindAt(fit, true);
    }
    for (const auto& claim : claims_) {
      if (!claim.settled) result_.unbound.push_back({claim.input, {}});
    }
    std::ranges::sort(result_.bound, {}, &Binding::control);
    return result_;
  }

 private:
  struct Claim {
    const Input* input = nullptr;
    std::map<Fit, Controls> controls;
    bool settled = false;
  };

  Controls freeControls(Claim& claim, Fit fit) const {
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

  void bindAt(Fit fit, bool lastTry) {
    std::vector<std::pair<Claim*, Controls>> wishes;
    std::map<const Control*, int> suitors;
    for (auto& claim : claims_) {
      if (claim.settled) continue;
      for (const Control* control : wishes.emplace_back(&claim, freeControls(claim, fit)).second) {
        ++suitors[control];
      }
    }
    for (auto& [claim, controls] : wishes) {
      if (controls.size() == 1 && suitors[controls[0]] == 1) {
        result_.bound.push_back({claim->input, controls[0], fit});
        claim->settled = true;
      } else if (lastTry && !controls.empty()) {
        result_.unbound.push_back({claim->input, controls});
        claim->settled = true;
      }
    }
  }

  std::vector<Claim> claims_;
  Bindings result_;
};

}  // namespace detail

/// Binds by "@ref", "role:name", the control's name, its other names, and last by a part of a
/// name. A pair is made only where neither side has an equally good rival.
inline Bindings bindByName(const Observation& page, InputFits& fits) {
  return detail::Binder(page, fits).bind();
}

inline Bindings bindByName(const Observation& page, const Inputs& inputs) {
  InputFits fits(inputs);
  return bindByName(page, fits);
}

}  // namespace jevbridge::core
