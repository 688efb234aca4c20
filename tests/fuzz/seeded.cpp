// seeded TARGET ROUNDS SEED_FILE...: checks the seeds, then the same mutations of them every time.

#include <fstream>
#include <random>
#include <sstream>
#include <vector>

#include "target.hpp"

namespace {

using namespace std::string_view_literals;

constexpr std::string_view awkwardPieces[] = {
    "\0"sv, "\xff", "\r", "\n", " ", "\"", "'",  "\\", "\uFEFF",     "é",     "“",    "{",
    "}",    "[",    "]",  ",",  ".", ":",  "-1", "0",  "9999999999", "1e999", "null", "%"};

std::string mutated(const std::vector<std::string>& seeds, std::mt19937& random) {
  const auto anyOf = [&](const auto& all) { return all[random() % std::size(all)]; };
  const auto placeIn = [&](const std::string& text) { return random() % (text.size() + 1); };
  std::string text = anyOf(seeds);
  for (auto edits = random() % 3 + 1; edits > 0; --edits) {
    const std::string donor = anyOf(seeds);
    const std::size_t from = placeIn(donor);
    const std::string pieces[] = {"", std::string(anyOf(awkwardPieces)),
                                  donor.substr(from, random() % 24)};
    const std::size_t at = placeIn(text);
    const std::size_t removed = random() % 4;
    text.replace(at, removed, anyOf(pieces));
  }
  return text;
}

}  // namespace

int main(int argc, char** argv) {
  const auto check = jevbridge::fuzz::targets.at(argv[1]);
  std::vector<std::string> seeds;
  for (int at = 3; at < argc; ++at) {
    seeds.push_back((std::ostringstream() << std::ifstream(argv[at]).rdbuf()).str());
  }
  std::mt19937 random(1);
  const std::size_t rounds = std::stoul(argv[2]);
  for (std::size_t round = 0; round < rounds; ++round) {
    const std::string input = round < seeds.size() ? seeds[round] : mutated(seeds, random);
    try {
      check(input);
    } catch (const std::exception& finding) {
      fmt::print(stderr, "{}\nThe input was {:?}\n", finding.what(), input);
      return 1;
    }
  }
  fmt::print("{} inputs\n", rounds);
}
