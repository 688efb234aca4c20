// Books a train on the demo site, and asks before paying.  Usage: book URL

#include <iostream>

#include <jevbridge/jevbridge.hpp>

namespace {

bool agrees(const jevbridge::Approval& approval) {
  std::cout << "Allow \"" << approval.actionLabel << "\"? [y/N] ";
  std::string answer;
  return std::getline(std::cin, answer) && answer == "y";
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) return 2;
  jevbridge::Task task;
  task.url = argv[1];
  task.values = {{"from", "Zurich"}, {"to", "Milan"}, {"name", "Ada"}};
  task.goal = R"(type {from} into "From"; type {to} into "To"; click "Search"
                 click "Choose" near "09:33"; type {name} into "Passenger name"; click "Pay now"
                 expect "Ticket booked")";

  const auto outcome = jevbridge::runTask(task, agrees);
  std::cout << nameOf(outcome.status) << ": " << outcome.reason << '\n';
  return outcome.status == jevbridge::Status::completed ? 0 : 1;
} catch (const jevbridge::Error& failure) {
  std::cerr << failure.what() << '\n';
  return 2;
}
