#pragma once

#include <algorithm>
#include <boost/describe/enum_to_string.hpp>
#include <string>
#include <vector>

#include <jevbridge/core/check/condition.hpp>
#include <jevbridge/core/task/outcome.hpp>
#include <jevbridge/core/task/task.hpp>

namespace jevbridge::core {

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

inline Condition conditionOf(const Verifier& verifier) {
  using enum VerifierType;
  using Kind = Condition::Kind;
  if (verifier.type == url_contains) return {.kind = Kind::url, .expected = verifier.text};
  if (verifier.type == url_matches) return {.kind = Kind::urlPattern, .expected = verifier.pattern};
  if (verifier.type == text_contains || verifier.type == text_absent)
    return {.target = {.name = verifier.text}, .absent = testsAbsence(verifier)};
  const std::string role = asciiLower(verifier.role);
  Condition condition{.kind = Kind::value, .target = {.name = verifier.name, .noun = role}};
  if (!verifier.ref.empty()) condition.target.noun = "control " + verifier.ref;
  condition.target.roles = hasWords("combobox listbox", role) ? role + " select" : role;
  condition.target.strict = !role.empty();
  condition.expected = verifier.value;
  condition.literal = true;
  if (verifier.type == checked) {
    condition.kind = Kind::state;
    condition.expected = verifier.state ? "checked" : "unchecked";
  } else if (verifier.type == element_exists || verifier.type == element_gone) {
    condition.kind = Kind::control;
    condition.absent = testsAbsence(verifier);
  }
  return condition;
}

/// "a (2).pdf" as the site named it, before it met a namesake.
inline std::string withoutCopyNumber(std::string name) {
  const auto open = name.rfind(" (");
  if (open == std::string::npos) return name;
  const auto close = name.find_first_not_of("0123456789", open + 2);
  if (close != std::string::npos && name[close] == ')') name.erase(open, close + 1 - open);
  return name;
}

/// A file goes by all of its name, with or without the extension, by that alone, or by a glob.
inline Check checkDownloads(const Verifier& verifier, const std::vector<Download>& downloads) {
  const std::string name = folded(verifier.name);
  const auto fits = [&](const std::string& own) {
    return name.empty() || own == name || globMatches(name, own) || own.starts_with(name + '.') ||
           own.ends_with(name.starts_with('.') ? name : '.' + name);
  };
  std::vector<std::string> others;
  for (const auto& download : downloads) {
    const std::string own = folded(download.name);
    if (!fits(own) && !fits(withoutCopyNumber(own))) others.push_back(download.name);
  }
  const auto count = std::ssize(downloads) - std::ssize(others);
  Check check{
      {}, count >= verifier.min, fmt::format("{} of at least {} downloads", count, verifier.min)};
  if (!name.empty()) check.detail += fmt::format(" named \"{}\"", verifier.name);
  if (!check.passed && !others.empty())
    check.detail += "; there is " + quotedList(others) + " (a * in the name stands for any text)";
  return check;
}

inline Check checkOnPage(const Verifier& verifier, const Observation& page) {
  const Condition condition = conditionOf(verifier);
  const Control dialog{.role = "dialog", .name = page.cover};
  Controls subjects;
  if (!verifier.ref.empty()) {
    const Control* own = page.find(verifier.ref.substr(verifier.ref.starts_with('@') ? 1 : 0));
    if (own != nullptr) subjects.push_back(own);
  } else if (verifier.role.ends_with("dialog")) {
    if (!page.cover.empty() && (verifier.name.empty() || showsText(page.cover, verifier.name)))
      subjects.push_back(&dialog);
  } else if (verifier.name.empty()) {
    subjects = pointersTo(page.controls);
    std::erase_if(subjects, [&](auto* each) { return !hasRole(*each, condition.target.roles); });
  } else {
    subjects = subjectsOf(condition, page);
  }
  const Sighting sighting = evaluate(condition, page, subjects);
  return {{}, sighting.holds, reportOf(condition, page, sighting)};
}

}  // namespace detail

inline std::vector<Check> checkAll(const std::vector<Verifier>& verifiers, const Observation& page,
                                   const std::vector<Download>& downloads) {
  std::vector<Check> checks;
  for (const auto& verifier : verifiers) {
    checks.push_back(verifier.type == VerifierType::downloaded
                         ? detail::checkDownloads(verifier, downloads)
                         : detail::checkOnPage(verifier, page));
    checks.back().name = boost::describe::enum_to_string(verifier.type, "");
  }
  return checks;
}

inline bool allPassed(const std::vector<Check>& checks) {
  return std::ranges::all_of(checks, &Check::passed);
}

}  // namespace jevbridge::core
