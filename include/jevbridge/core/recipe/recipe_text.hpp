#pragma once

// A recipe as it stands in its file.

#include <string>
#include <string_view>

#include <jevbridge/core/data/codec.hpp>
#include <jevbridge/core/data/text_file.hpp>
#include <jevbridge/core/recipe/recipe.hpp>

namespace jevbridge::core {

/// Throws a usage error, which calls the recipe "it", unless every step can be replayed.
inline Recipe parseRecipe(std::string_view text) {
  const json::value parsed = parseWrittenJson(text, "it", ErrorKind::usage);
  if (!parsed.is_object() || numberAt(parsed.get_object(), "version") != recipeVersion) {
    throw usageError(fmt::format("it is not a recipe of version {}", recipeVersion));
  }
  if (const auto comments = JsonTokens(text).comments; !comments.empty()) {
    throw usageError(fmt::format("its comment on line {} would be lost when it is mended",
                                 lineOf(comments[0], text)));
  }
  auto recipe = fromJson<Recipe>(parsed, "recipe");
  for (const auto& step : recipe.steps) {
    if (step.operation || !step.step) stepOf(step);
    for (const auto& target : {step.target, step.to}) {
      if (target && target->row.value_or(1) < 1) throw usageError("a row is counted from 1");
    }
  }
  return recipe;
}

/// A step to a line, so that a mended step is a one-line change.
inline std::string textOf(const Recipe& recipe) {
  std::string text = "{\n";
  for (const auto& member : toObject(recipe)) {
    if (member.key() == "steps") continue;
    text +=
        fmt::format("  \"{}\": {},\n", std::string_view(member.key()), jsonText(member.value()));
  }
  text += "  \"steps\": [";
  const char* separator = "\n    ";
  for (const auto& step : recipe.steps) {
    text += std::exchange(separator, ",\n    ") + jsonText(toJson(step));
  }
  return text + "\n  ]\n}\n";
}

}  // namespace jevbridge::core
