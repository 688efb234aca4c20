#pragma once

// The System One protocol: typed questions about one state, and answers that are checked before
// anyone sees them.

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "deciders/decider.hpp"
#include "deciders/jev/wording.hpp"

namespace jevbridge::deciders::jev {

/// A choice question's labels and descriptions, in the order in which the model reads them.
class Options {
 public:
  static constexpr std::size_t most = 255;

  void add(std::string_view label, std::string_view text) { criteria_[label] = text; }
  void add(const Wording& wording) { add(wording.label, wording.text); }
  std::size_t size() const { return criteria_.size(); }

 private:
  friend class Request;
  json::object criteria_;
};

class Request {
 public:
  explicit Request(json::object state);

  /// False, with nothing added, if the question would pass the service's limits.
  bool ask(const Prompt& prompt, Options options);
  bool ask(const Claim& claim);
  /// Room is always kept for one short question, which goes before the others.
  void askFirst(const Prompt& prompt, Options options);
  /// Asks about `subject` under a new id, which it returns; empty if there is no room.
  std::string askAbout(const Prompt& prompt, std::string_view subject, Options options);

  const json::object& state() const { return state_; }
  const json::object& questions() const { return questions_; }
  std::size_t tokens() const { return tokens_; }
  bool operator==(const Request&) const = default;

 private:
  bool add(std::string_view id, json::object question);

  json::object state_;
  json::object questions_;
  std::size_t stateTokens_;
  std::size_t tokens_;
};

struct Choice {
  std::string label;
  double probability = 0;
  double confidence = 0;
  /// The other labels, likeliest first.
  std::vector<std::pair<std::string, double>> rivals;

  bool sure(double leastProbability) const;
  /// Sure, and not of "none".
  bool picks(double leastProbability) const {
    return label != option::none && sure(leastProbability);
  }
  double probabilityOf(std::string_view other) const;
  /// The same choice, with the votes of the rivals that would come to the same thing.
  Choice pooled(const std::function<bool(const std::string& rival)>& isSame) const;
};

class Answers {
 public:
  /// Throws `ModelError` unless `reply` answers each question with something it offered.
  Answers(const Request& request, const json::object& reply);

  /// A question that was not asked reads as an unsure choice of nothing, or as a "no".
  const Choice& choice(std::string_view id) const;
  double belief(const Claim& claim) const;

 private:
  std::map<std::string, Choice, std::less<>> choices_;
  std::map<std::string, double, std::less<>> beliefs_;
};

/// Sends `request` and charges the run for it. Throws `ModelError`.
Async<Answers> answersTo(Driver& driver, Request request, std::string purpose = "decide");

}  // namespace jevbridge::deciders::jev
