#include "deciders/jev/texts.hpp"

#include <algorithm>

#include <jevbridge/core/form/secrets.hpp>
#include <jevbridge/core/resolve/relevance.hpp>
#include <jevbridge/core/text/questions.hpp>
#include <jevbridge/core/text/spans.hpp>

#include "deciders/jev/system_one.hpp"
#include "deciders/models/authorship.hpp"

namespace jevbridge::deciders::jev {
namespace {

using core::Control;
using core::Passage;

/// The cells and lines that bear on the goal, and the spans within them.
std::vector<Passage> passagesOf(const core::Observation& page, std::string_view goal) {
  constexpr std::size_t mostLines = 60;
  constexpr std::size_t longestPassage = 2000;
  constexpr double whole = 7;
  const auto lines = core::piecesOf(page.text, '\n');
  core::Relevance relevance(goal);
  for (const auto line : lines) relevance.add(line);
  std::vector<double> scores;
  scores.reserve(lines.size());
  for (std::size_t at = 0; at < lines.size(); ++at) {
    // A value often stands on the line after its name.
    scores.push_back(relevance.scoreOf(at) + (at > 0 ? relevance.scoreOf(at - 1) * 0.8 : 0));
  }
  std::vector<Passage> passages;
  for (const auto at : core::highest(scores, mostLines)) {
    for (const auto cell : core::piecesOf(lines[at], '\t')) {
      if (cell.size() > longestPassage) continue;
      passages.push_back({std::string(core::trimmed(cell)), scores[at] + whole});
      for (auto& span : core::spansOf(cell)) {
        const bool isWord = !core::contains(span.text, " ");
        if (isWord || span.weight > 3)
          passages.push_back({std::move(span.text), scores[at] + span.weight});
      }
    }
  }
  return passages;
}

/// `text` in each form that `field` could take it in.
std::vector<std::string> formsFor(const Control& field, const std::string& text) {
  if (field.inputType == "date") return core::isoDatesOf(text);
  if (field.inputType == "time") return {core::isoTimeOf(text)};
  if (field.inputType == "number" && !core::numberOf<double>(text)) return {};
  return {text};
}

void addText(std::vector<Text>& texts, Text text, std::size_t limit) {
  const std::string& spelt = text.input.text;
  const auto isSame = [&](const Text& other) { return other.input.text == spelt; };
  // Neither the mark of a secret nor a text that was cut short is to be typed.
  const bool isWhole = !core::contains(spelt, "[redacted") && !spelt.starts_with("redacted") &&
                       !core::contains(spelt, "…") && !core::contains(spelt, "{");
  if (texts.size() < limit && !spelt.empty() && isWhole && std::ranges::none_of(texts, isSame)) {
    texts.push_back(std::move(text));
  }
}

void addPassages(std::vector<Text>& texts, std::vector<Passage> passages, const Control& field,
                 bool fromPage, std::size_t limit) {
  std::ranges::stable_sort(passages, std::greater{}, &Passage::weight);
  for (const auto& passage : passages) {
    if (texts.size() >= limit) break;
    for (auto& form : formsFor(field, passage.text)) {
      addText(texts, {{.text = std::move(form)}, fromPage}, limit);
    }
  }
}

void addShown(std::vector<Text>& texts, const Scene& scene, const Control& field,
              std::size_t limit) {
  const std::size_t forFields = (texts.size() + limit) / 2;
  for (const Control* other : scene.offer.controls) {
    const bool holdsText = other->editable || core::isTextField(*other) || core::isDropdown(*other);
    if (!holdsText || other->ref == field.ref || core::holdsSecret(*other)) continue;
    for (auto& form : formsFor(field, other->value)) {
      addText(texts, {{.text = std::move(form)}, true, other->ref + ' ' + other->name}, forFields);
    }
  }
  addPassages(texts, passagesOf(*scene.page, scene.goal + ' ' + field.name), field, true, limit);
}

}  // namespace

std::string describeText(const Text& text) {
  if (text.holder.empty()) return describeInput(text.input);
  return fmt::format(say::heldValue, core::shortened(core::trimmed(text.holder), bound::valueBytes),
                     describeInput(text.input));
}

void addUnquoted(std::vector<Text>& texts, const Scene& scene, const Control& field, bool withPage,
                 std::size_t limit) {
  withPage = withPage && mayCopyFromPage(scene.goal, field);
  const std::size_t forGoal = std::min(withPage ? limit * 2 / 3 : limit, bound::spans);
  addPassages(texts, core::spansOf(scene.goal), field, false, forGoal);
  if (withPage) addShown(texts, scene, field, std::min(limit, texts.size() + bound::spans));
}

Async<std::string> answerOn(const Scene& scene) {
  std::vector<Text> texts;
  if (core::isYesOrNoQuestion(scene.goal)) {
    texts = {{{.text = "no"}}, {{.text = "yes"}}};
  } else {
    addShown(texts, scene, Control(), std::min(scene.mostOptions - 1, 2 * bound::spans));
  }
  Options options;
  options.add(option::noAnswer);
  for (std::size_t index = 0; index < texts.size(); ++index) {
    options.add(fmt::format("v{}", index), describeText(texts[index]));
  }
  Request request(scene.state(scene.textBytes, {}));
  if (!request.ask(ask::answer, std::move(options))) co_return "";
  const Answers answers = co_await answersTo(scene.driver, std::move(request));
  const Choice& choice = answers.choice(ask::answer.id);
  const auto textAt = [&](const std::string& label) -> std::string_view {
    if (label == option::none) return {};
    return texts[std::stoul(label.substr(1))].input.text;
  };
  // "Porto" and "It is based in Porto" are one answer.
  const Choice pool = choice.pooled([&](const std::string& rival) {
    return core::hasWords(core::wordsOf(textAt(rival)), core::wordsOf(textAt(choice.label)));
  });
  if (pool.picks(threshold::binding)) co_return std::string(textAt(choice.label));
  // Opening hours take several lines. Verification says whether they answer.
  if (scene.page->text.size() > bound::valueBytes) co_return "";
  co_return std::string(core::trimmed(scene.page->text));
}

}  // namespace jevbridge::deciders::jev
