#include "deciders/steps/failure.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace jevbridge::deciders {

StepFailure tieOf(const std::string& name, std::vector<core::Mention> candidates) {
  constexpr std::size_t mostNamed = 5;
  constexpr std::size_t mostListed = 20;
  std::string reason =
      fmt::format("{} targets answer to \"{}\" equally well:", candidates.size(), name);
  for (std::size_t index = 0; index < std::min(candidates.size(), mostNamed); ++index) {
    const auto& candidate = candidates[index];
    reason += fmt::format("{} {} \"{}\"", index == 0 ? "" : ",", candidate.role,
                          core::shortened(candidate.name, 60));
    if (!candidate.context.empty())
      reason += fmt::format(" near \"{}\"", core::shortened(candidate.context, 60));
  }
  StepFailure failure(core::Status::ambiguous, reason);
  candidates.resize(std::min(candidates.size(), mostListed));
  failure.candidates = std::move(candidates);
  return failure;
}

StepFailure failureOf(const Attempt& attempt) {
  using Kind = ActResult::Kind;
  const auto& [kind, detail, pageChanged] = attempt.result;
  if (kind == Kind::uncertain) {
    return {core::Status::unverified, "it may or may not have taken effect: " + detail, false};
  }
  StepFailure failure(attempt.rivals.empty() ? core::Status::blocked : core::Status::ambiguous,
                      detail.empty() ? "its target kept changing" : detail,
                      kind != Kind::forbidden && kind != Kind::locked);
  failure.candidates = attempt.rivals;
  return failure;
}

StepFailure unansweredDialog(const core::Dialog& dialog) {
  return {core::Status::blocked,
          fmt::format("a {} dialog (\"{}\") waits for `accept the dialog` or `dismiss the dialog`",
                      dialog.type, core::shortened(dialog.message, 200)),
          false};
}

void require(const ActResult& result) {
  if (!result.done()) throw failureOf(Attempt(result));
}

}  // namespace jevbridge::deciders
