#include "cli/follow.hpp"

#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <chrono>

#include "cli/views.hpp"
#include "common/client.hpp"
#include "common/interrupt.hpp"

namespace jevbridge::app {
namespace {

constexpr int frameMs = 100;
constexpr std::array spinner = {"⠋", "⠙", "⠹", "⠸", "⠼", "⠴", "⠦", "⠧", "⠇", "⠏"};

class Follower {
 public:
  Follower(const raw::Run& run, Following following) : run_(run), how_(std::move(following)) {}

  json::object result() {
    while (!finished_) {
      const bool listening = !question_.empty() || (how_.untilEnter && !cancelled_);
      // A negative descriptor is not watched.
      std::array<pollfd, 3> watched = {{{run_.descriptor(), POLLIN},
                                        {cancelled_ ? -1 : interruptDescriptor(), POLLIN},
                                        {listening ? STDIN_FILENO : -1, POLLIN}}};
      ::poll(watched.data(), watched.size(), person_.isLive() ? frameMs : -1);
      if (interrupted() && !cancelled_) cancel();
      if (watched[2].revents != 0 && !cancelled_) readAnswer();
      while (const auto event = run_.nextEvent(Timeout(0))) handle(objectFrom(*event));
      if (question_.empty()) spin();
    }
    person_.clearStatus();
    return objectFrom(run_.wait());
  }

 private:
  void handle(const json::object& event) {
    const std::string type = stringAt(event, "type");
    if (how_.onEvent) how_.onEvent(event);
    if (type == "approval") {
      ask(objectAt(event, "approval"));
    } else if (type == "finished") {
      dropQuestion("no answer");
      finished_ = true;
    } else if (type == "observed" && !cancelled_) {
      how_.activity = "on " + stringAt(event, stringAt(event, "title").empty() ? "url" : "title");
    } else if (type == "decided" && !cancelled_) {
      how_.activity = stringAt(event, "summary");
    } else if (type == "step" && how_.steps) {
      showStep(*how_.steps, objectAt(event, "entry"));
    } else if (type == "handover" && how_.steps) {
      how_.steps->row({{"  →", Style::accent}}, 5,
                      {{stringAt(event, "to") + " takes over", Style::accent},
                       {"  " + stringAt(event, "reason"), Style::dim}});
    }
  }

  void ask(const json::object& approval) {
    if (cancelled_) return;
    dropQuestion("no answer");
    // What was typed before the question was shown does not answer it.
    ::tcflush(STDIN_FILENO, TCIFLUSH);
    showApproval(person_, approval);
    person_.prompt({{"  Approve? [y/N] ", Style::bold}});
    question_ = stringAt(approval, "approvalId");
    typed_.clear();
  }

  void readAnswer() {
    std::array<char, 256> bytes{};
    const auto size = ::read(STDIN_FILENO, bytes.data(), bytes.size());
    if (size > 0) {
      typed_.append(bytes.data(), size);
      if (typed_.find_first_of("\r\n") == std::string::npos) return;
    }
    if (question_.empty()) return cancel();
    const std::string answer = asciiLower(trimmed(typed_));
    const bool approved = size > 0 && (answer == "y" || answer == "yes");
    person_.line();
    try {
      run_.approve(std::exchange(question_, ""), approved);
    } catch (const Error& late) {
      person_.row({}, 2, {{late.what(), Style::warning}});
    }
  }

  void dropQuestion(const std::string& why) {
    if (!std::exchange(question_, "").empty()) person_.line({{" " + why, Style::dim}});
  }

  void cancel() {
    cancelled_ = true;
    dropQuestion("cancelled");
    how_.activity = "stopping";
    run_.cancel();
  }

  void spin() {
    const auto elapsed = (std::chrono::steady_clock::now() - start_) / Timeout(1);
    const std::string seconds = elapsed < 2000 ? "" : fmt::format("{} s · ", elapsed / 1000);
    person_.status(
        {{fmt::format("  {}  ", spinner.at(elapsed / frameMs % spinner.size())), Style::accent},
         {seconds + how_.activity, Style::dim}});
  }

  const raw::Run& run_;
  Following how_;
  Terminal& person_ = Terminal::err();
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  /// The id of the approval that awaits an answer.
  std::string question_;
  std::string typed_;
  bool cancelled_ = false;
  bool finished_ = false;
};

}  // namespace

bool canAskPerson() {
  // A background job that read the terminal would be stopped.
  const pid_t foreground = ::tcgetpgrp(STDIN_FILENO);
  const bool inBackground = foreground > 0 && foreground != ::getpgrp();
  return ::isatty(STDIN_FILENO) != 0 && ::isatty(STDERR_FILENO) != 0 && !inBackground;
}

json::object follow(const raw::Run& run, Following following) {
  return Follower(run, std::move(following)).result();
}

json::object followWindow(const raw::Run& run, const std::string& instruction,
                          std::string activity) {
  const bool untilEnter = canAskPerson();
  const auto instruct = [&](const json::object& event) {
    if (!stringAt(event, "text").starts_with("The window is open")) return;
    Terminal::err().line({{instruction}, {untilEnter ? " or press Enter here." : "."}});
  };
  return follow(run, {nullptr, std::move(activity), instruct, untilEnter});
}

}  // namespace jevbridge::app
