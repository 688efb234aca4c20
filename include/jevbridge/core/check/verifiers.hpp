#pragma once

#include <algorithm>
#include <boost/describe/enum_to_string.hpp>
#include <string>
#include <vector>

#include <jevbridge/core/page/observation.hpp>
#include <jevbridge/core/task/outcome.hpp>
#include <jevbridge/core/task/task.hpp>
#include <jevbridge/core/text/words.hpp>
#include <jevbridge/core/web/url.hpp>

namespace jevbridge::core {

/// Whether all of `text` fits `pattern`, where `*` is any run of bytes and `?` any one.
inline bool globMatches(std::string_view pattern, std::string_view text) {
  std::size_t p = 0;
  std::size_t t = 0;
  std::size_t star = std::string_view::npos;
  std::size_t resume = 0;
  while (t < text.size()) {
    if (p < pattern.size() && pattern[p] == '*') {
      star = p++;
      resume = t;
    } else if (p < pattern.size() && (pattern[p] == '?' || pattern[p] == text[t])) {
      ++p;
      ++t;
    } else if (star != std::string_view::npos) {
      p = star + 1;
      t = ++resume;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', p) == std::string_view::npos;
}

/// Refuses a check of a role that no control has, since it could never fail, or never pass.
inline void requireObservable(const Verifier& verifier) {
  constexpr std::string_view structures =
      " alert status log heading progressbar table list img image banner region form main "
      "navigation paragraph text tooltip article ";
  if (verifier.role.empty() || !contains(structures, " " + asciiLower(verifier.role) + " ")) return;
  throw usageError(fmt::format(
      "A verifier's role must be a control's or \"dialog\", not \"{}\"; check its words with "
      "text_contains or text_absent.",
      verifier.role));
}

/// Such a check also passes on a blank or wrong page, so it proves little alone.
inline bool testsAbsence(const Verifier& verifier) {
  return verifier.type == VerifierType::text_absent || verifier.type == VerifierType::element_gone;
}

namespace detail {

/// "Unpaid" does not show "paid", but nor is "paid" absent from it: a doubt never passes.
inline bool isFound(const Verifier& verifier, std::string_view text, std::string_view part) {
  return testsAbsence(verifier) || part.empty() ? contains(text, part) : showsFolded(text, part);
}

inline const Control* controlFor(const Verifier& verifier, const Observation& page) {
  if (!verifier.ref.empty()) {
    return page.find(std::string_view(verifier.ref).substr(verifier.ref.starts_with('@') ? 1 : 0));
  }
  const std::string role = asciiLower(verifier.role);
  const std::string name = folded(verifier.name);
  const Control* partial = nullptr;
  for (const auto& control : page.controls) {
    const bool nativeSelect = control.role == "select" && (role == "combobox" || role == "listbox");
    if (!role.empty() && role != control.role && !nativeSelect) continue;
    const std::string own = folded(control.name);
    if (own == name) return &control;
    if (!partial && isFound(verifier, own, name)) partial = &control;
  }
  return partial;
}

inline std::string controlWanted(const Verifier& verifier) {
  if (!verifier.ref.empty()) return "control " + verifier.ref;
  const std::string role = verifier.role.empty() ? "control" : verifier.role;
  return verifier.name.empty() ? role : fmt::format("{} \"{}\"", role, verifier.name);
}

inline bool holdsValue(const Control& control, const std::string& value) {
  return control.value == value || std::ranges::any_of(control.options, [&](const Option& option) {
           return option.selected && (option.value == value || option.label == value);
         });
}

inline Check checkControl(const Verifier& verifier, const Observation& page) {
  const Control* control = controlFor(verifier, page);
  const std::string wanted = controlWanted(verifier);
  const bool gone = verifier.type == VerifierType::element_gone;
  if (verifier.role.ends_with("dialog") &&
      (gone || verifier.type == VerifierType::element_exists)) {
    const bool open = !page.cover.empty() && contains(folded(page.cover), folded(verifier.name));
    return {{}, open != gone, fmt::format("the page has {} {}", open ? "a" : "no", wanted)};
  }
  if (!control) return {{}, gone, "the page has no " + wanted};
  if (gone || verifier.type == VerifierType::element_exists) {
    return {{}, !gone, "the page has a " + wanted};
  }
  if (verifier.type == VerifierType::checked) {
    if (!control->checked) return {{}, false, "the " + wanted + " cannot be checked"};
    return {{},
            *control->checked == verifier.state,
            fmt::format("the {} is {}checked", wanted, *control->checked ? "" : "not ")};
  }
  const bool holds = holdsValue(*control, verifier.value);
  return {{},
          holds,
          fmt::format("the {} holds \"{}\"{}", wanted, control->value,
                      holds ? "" : fmt::format(", not \"{}\"", verifier.value))};
}

/// "a (2).pdf" as the site named it, before it met a namesake.
inline std::string withoutCopyNumber(std::string name) {
  const auto open = name.rfind(" (");
  if (open == std::string::npos) return name;
  const auto close = name.find_first_not_of("0123456789", open + 2);
  if (close != std::string::npos && name[close] == ')') name.erase(open, close + 1 - open);
  return name;
}

inline Check checkOne(const Verifier& verifier, const Observation& page,
                      std::string_view foldedText, const std::vector<Download>& downloads) {
  switch (verifier.type) {
    case VerifierType::url_contains: {
      const bool found = urlHolds(asciiLower(page.url), asciiLower(verifier.text));
      return {{},
              found,
              fmt::format("the URL {} {} \"{}\"", page.url, found ? "contains" : "does not contain",
                          verifier.text)};
    }
    case VerifierType::url_matches: {
      const bool fits = globMatches(asciiLower(verifier.pattern), asciiLower(page.url));
      return {{},
              fits,
              fmt::format("the URL {} {} \"{}\"", page.url, fits ? "matches" : "does not match",
                          verifier.pattern)};
    }
    case VerifierType::text_contains:
    case VerifierType::text_absent: {
      const bool found = isFound(verifier, foldedText, folded(verifier.text));
      return {{},
              found == (verifier.type == VerifierType::text_contains),
              fmt::format("the page {} \"{}\"", found ? "shows" : "does not show", verifier.text)};
    }
    case VerifierType::downloaded: {
      const std::string name = folded(verifier.name);
      const auto count = std::ranges::count_if(downloads, [&](const Download& download) {
        const auto fits = [&](const std::string& own) {
          return contains(own, name) || globMatches(name, own);
        };
        return fits(folded(download.name)) || fits(withoutCopyNumber(folded(download.name)));
      });
      return {{},
              count >= verifier.min,
              fmt::format("{} of at least {} downloads{}", count, verifier.min,
                          name.empty() ? "" : fmt::format(" named \"{}\"", verifier.name))};
    }
    default:
      return checkControl(verifier, page);
  }
}

}  // namespace detail

inline std::vector<Check> checkAll(const std::vector<Verifier>& verifiers, const Observation& page,
                                   const std::vector<Download>& downloads) {
  const bool readsText = std::ranges::any_of(verifiers, [](const Verifier& each) {
    return each.type == VerifierType::text_contains || each.type == VerifierType::text_absent;
  });
  const std::string foldedText = readsText ? folded(page.text) : "";
  std::vector<Check> checks;
  for (const auto& verifier : verifiers) {
    checks.push_back(detail::checkOne(verifier, page, foldedText, downloads));
    checks.back().name = boost::describe::enum_to_string(verifier.type, "");
  }
  return checks;
}

inline bool allPassed(const std::vector<Check>& checks) {
  return std::ranges::all_of(checks, &Check::passed);
}

}  // namespace jevbridge::core
