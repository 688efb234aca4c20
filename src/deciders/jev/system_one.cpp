#include "deciders/jev/system_one.hpp"

#include <algorithm>
#include <cmath>

#include "deciders/models/model_post.hpp"

namespace jevbridge::deciders::jev {
namespace {

constexpr std::size_t mostTokensForOneQuestion = 32'000;
constexpr std::size_t mostTokens = 64'000;
constexpr std::size_t keptTokens = 1000;
/// The service has no such limit, but local servers do.
constexpr std::size_t mostQuestions = 64;
constexpr std::size_t tokensPerRequest = 270;
constexpr std::size_t tokensPerQuestion = 35;

/// Probabilities come rounded to two decimals, and in a near tie the choice may trail by one step.
constexpr double roundingStep = 0.01;
constexpr double slack = 1e-6;

/// English takes 3.8 bytes a token; digits and other scripts take fewer.
std::size_t tokensIn(const json::value& value) {
  return core::jsonText(value).size() * 2 / 5;
}

json::object questionOf(std::string_view type, const Prompt& prompt, json::object criteria) {
  json::object question{{"type", type}, {"instructions", prompt.text}};
  question["criteria"] = std::move(criteria);
  return question;
}

[[noreturn]] void reject(std::string_view id, std::string_view fault) {
  throw ModelError(core::ErrorKind::runtime,
                   fmt::format("The System One model's answer to \"{}\" is not valid: {}.", id,
                               core::shortened(fault, 160)));
}

double unitNumber(const json::value* value, std::string_view id, std::string_view what) {
  const double number = value && value->is_number() ? value->to_number<double>() : -1;
  if (number < 0 || number > 1) reject(id, fmt::format("{} is not a number from 0 to 1", what));
  return number;
}

const json::value* present(const json::object& object, std::string_view key) {
  const auto* member = object.if_contains(key);
  return member && !member->is_null() ? member : nullptr;
}

void readProbabilities(Choice& choice, std::string_view id, const json::value& probabilities,
                       const json::object& criteria) {
  if (!probabilities.is_object()) reject(id, "its probabilities are not an object");
  double sum = 0;
  for (const auto& member : probabilities.get_object()) {
    const std::string label(member.key());
    if (!criteria.contains(label)) reject(id, "it rates \"" + label + "\", which was not offered");
    const double probability = unitNumber(&member.value(), id, "a probability");
    sum += probability;
    if (label == choice.label) {
      choice.probability = probability;
    } else {
      choice.rivals.emplace_back(label, probability);
    }
  }
  const double tolerance = roundingStep * std::max(2.0, static_cast<double>(criteria.size()) / 2);
  if (std::abs(sum - 1) > tolerance + slack) reject(id, "its probabilities do not sum to 1");
  std::ranges::stable_sort(choice.rivals, std::greater{}, &std::pair<std::string, double>::second);
  if (!choice.rivals.empty() &&
      choice.rivals.front().second > choice.probability + roundingStep + slack) {
    reject(id, "its choice is not the likeliest option");
  }
  choice.probability /= std::max(1.0, sum);
}

/// What some servers call confidence: 1 less the entropy, as a share of the most there can be.
double certaintyOf(const Choice& choice, double count) {
  const auto term = [](double share) { return share > 0 ? share * std::log(share) : 0; };
  double sum = term(choice.probability);
  for (const auto& rival : choice.rivals) sum += term(rival.second);
  return 1 + sum / std::log(count);
}

/// Gateways may leave out the probabilities or the confidence; with neither, nothing is sure.
Choice readChoice(std::string_view id, const json::object& answer, const json::object& criteria) {
  Choice choice;
  choice.label = core::stringAt(answer, "choice");
  if (choice.label.empty()) reject(id, "it has no choice");
  if (!criteria.contains(choice.label)) reject(id, "\"" + choice.label + "\" was not offered");
  const auto* probabilities = present(answer, "probabilities");
  const auto* confidence = present(answer, "confidence");
  const auto count = static_cast<double>(criteria.size());
  if (probabilities) readProbabilities(choice, id, *probabilities, criteria);
  if (confidence) choice.confidence = unitNumber(confidence, id, "its confidence");
  if (!probabilities) {
    if (confidence) choice.probability = (choice.confidence * (count - 1) + 1) / count;
    return choice;
  }
  // Servers compute it in different ways, so it counts only as a doubt that neither way explains.
  const double own = std::max(0.0, (count * choice.probability - 1) / (count - 1));
  const bool doubts = choice.confidence < std::min(own, certaintyOf(choice, count)) - 0.1;
  if (!confidence || !doubts) choice.confidence = own;
  return choice;
}

std::int64_t countAt(const json::object& usage, std::string_view key, std::size_t absent) {
  constexpr double plausible = 1e9;
  const double count = core::numberAt(usage, key, -1);
  return count >= 0 && count < plausible ? std::llround(count) : static_cast<std::int64_t>(absent);
}

ModelCall billFor(ModelReply& reply, const Request& request, const core::ModelSettings& model) {
  const json::object& usage = core::objectAt(reply.body, "usage");
  ModelCall call;
  call.model = core::shortened(core::stringAt(reply.body, "model"), 100);
  if (call.model.empty()) call.model = model.model;
  call.inputTokens = countAt(usage, "input_tokens", request.tokens());
  call.outputTokens = countAt(usage, "output_tokens", 0);
  const double listed = (static_cast<double>(call.inputTokens) * model.inputPrice.value_or(0) +
                         static_cast<double>(call.outputTokens) * model.outputPrice.value_or(0)) /
                        1e6;
  call.costUsd = std::max(0.0, core::numberAt(usage, "cost", listed));
  call.latencyMs = reply.latencyMs;
  call.request = std::move(reply.request);
  return call;
}

}  // namespace

Request::Request(json::object state)
    : state_(std::move(state)),
      stateTokens_(tokensPerRequest + tokensIn(state_)),
      tokens_(stateTokens_) {}

bool Request::add(std::string_view id, json::object question) {
  const std::size_t tokens = tokensPerQuestion + tokensIn(question);
  if (questions_.size() + 1 >= mostQuestions || stateTokens_ + tokens > mostTokensForOneQuestion ||
      tokens_ + tokens + keptTokens > mostTokens) {
    return false;
  }
  questions_[id] = std::move(question);
  tokens_ += tokens;
  return true;
}

bool Request::ask(const Prompt& prompt, Options options) {
  // A question with one option is always answered with certainty, which says nothing.
  return options.size() >= 2 && options.size() <= Options::most &&
         add(prompt.id, questionOf("choice", prompt, std::move(options.criteria_)));
}

bool Request::ask(const Claim& claim) {
  return add(claim.prompt.id,
             questionOf("noul", claim.prompt, {{"true", claim.yes}, {"false", claim.no}}));
}

void Request::askFirst(const Prompt& prompt, Options options) {
  json::object reordered;
  reordered[prompt.id] = questionOf("choice", prompt, std::move(options.criteria_));
  tokens_ += tokensPerQuestion + tokensIn(reordered);
  for (auto& later : questions_) reordered[later.key()] = std::move(later.value());
  questions_ = std::move(reordered);
}

std::string Request::askAbout(const Prompt& prompt, std::string_view subject, Options options) {
  std::string id = fmt::format("{}_{}", prompt.id, questions_.size());
  const std::string text = fmt::format(fmt::runtime(prompt.text), subject);
  if (!ask({id, text}, std::move(options))) id.clear();
  return id;
}

bool Choice::sure(double leastProbability) const {
  return probability >= leastProbability && confidence >= threshold::confidence &&
         (rivals.empty() || probability >= threshold::margin * rivals.front().second);
}

double Choice::probabilityOf(std::string_view other) const {
  if (other == label) return probability;
  const auto rival = std::ranges::find(rivals, other, &std::pair<std::string, double>::first);
  return rival == rivals.end() ? 0 : rival->second;
}

Choice Choice::pooled(const std::function<bool(const std::string& rival)>& isSame) const {
  Choice pool{label, probability, confidence};
  for (const auto& [rival, share] : rivals) {
    if (share > 0 && isSame(rival)) {
      pool.probability = std::min(1.0, pool.probability + share);
      pool.confidence = std::min(1.0, pool.confidence + share);
    } else {
      pool.rivals.emplace_back(rival, share);
    }
  }
  return pool;
}

Answers::Answers(const Request& request, const json::object& reply) {
  const json::object& answers = core::objectAt(reply, "answers");
  for (const auto& asked : request.questions()) {
    const std::string id(asked.key());
    const json::object& question = asked.value().get_object();
    const json::object& answer = core::objectAt(answers, id);
    if (answer.empty()) reject(id, "it is missing");
    const auto* type = present(answer, "type");
    if (type && *type != question.at("type")) reject(id, "it is of another type");
    if (question.at("type") == "noul") {
      beliefs_[id] = unitNumber(answer.if_contains("noul"), id, "it");
    } else {
      choices_[id] = readChoice(id, answer, core::objectAt(question, "criteria"));
    }
  }
}

const Choice& Answers::choice(std::string_view id) const {
  static const Choice nothing;
  const auto found = choices_.find(id);
  return found == choices_.end() ? nothing : found->second;
}

double Answers::belief(const Claim& claim) const {
  const auto found = beliefs_.find(claim.prompt.id);
  return found == beliefs_.end() ? 0 : found->second;
}

Async<Answers> answersTo(Driver& driver, Request request, std::string purpose) {
  const core::ModelSettings& model = driver.settings().systemOne;
  json::object body;
  body["model"] = model.model;
  body["state"] = request.state();
  body["questions"] = request.questions();
  ModelReply reply = co_await postToModel(driver, ModelRole::systemOne, std::move(body));
  ModelCall call = billFor(reply, request, model);
  call.purpose = std::move(purpose);
  driver.charge(std::move(call));
  co_return Answers(request, reply.body);
}

}  // namespace jevbridge::deciders::jev
