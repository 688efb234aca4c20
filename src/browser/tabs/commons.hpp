#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include <jevbridge/core/ledger/sent.hpp>

#include "browser/context.hpp"
#include "browser/window.hpp"

namespace jevbridge::browser {

/// The longest wait for a navigation, a write or a download that an action started.
inline constexpr Milliseconds longWait{30'000};

/// The window's latest action, by which all that happens is told into caused and background.
struct Episode {
  enum class Phase : std::uint8_t { dispatching, settling, over };
  Phase phase = Phase::over;
  TimePoint began;
  /// The frame that the input went to.
  std::string frameId;
  /// The messages of the alerts that were accepted since.
  std::vector<std::string> alerts;
  /// Whether it has sent a request, and one that may change something.
  bool fetched = false;
  bool wrote = false;
  /// The body of its latest write.
  std::string written;
  /// When one of its writes was last answered.
  TimePoint answered;
  Aftermath aftermath;
  /// Of two of its reads from one address, the later was answered first.
  bool overtaken = false;
  /// The lines that the documents have shown and taken away since, and those of their alerts.
  std::set<std::string> shown;
  std::string announced;
};

/// What the parts of one window share.
struct Commons {
  std::shared_ptr<Context> context;
  WindowOptions options;
  /// Notified of every event and awaited reply, so that any wait can wake on any of them.
  std::shared_ptr<Signal> signal = std::make_shared<Signal>();
  Episode episode;
  core::Sent sent;
  /// Pages know an action by its place here, which holds its step. The first stands for none.
  std::vector<int> steps{0};
  /// Counts the events after which a page may have more to do, such as an answered request.
  std::uint64_t stirs = 0;
  /// A dialog freezes every tab of its process, so all tabs heed all dialogs.
  int openDialogs = 0;
  int dialogsOpened = 0;
  int lastFrameNumber = 0;
  /// Whether a tab has left its blank page, and whether a request has carried a password.
  bool visited = false;
  bool sentPassword = false;
  std::vector<Notice> notices;
  std::shared_ptr<Logbook> logbook;
  /// By ref, the paths that wait in a form's file field to be sent with it.
  std::map<std::string, json::array> attached;

  Cdp& cdp() const { return *context->cdp; }

  /// Keeps the latest notices, each once.
  void note(std::string kind, std::string_view text) {
    constexpr std::size_t maxNotices = 50;
    constexpr std::size_t maxBytes = 2000;
    // Cut at a space, since half a secret would escape redaction.
    const std::size_t end = text.size() > maxBytes ? text.rfind(' ', maxBytes) + 1 : text.size();
    Notice notice{std::move(kind), core::shortened(text, end)};
    std::erase_if(notices, [&](const Notice& each) {
      return each.kind == notice.kind && each.text == notice.text;
    });
    if (notices.size() == maxNotices) notices.erase(notices.begin());
    notices.push_back(std::move(notice));
  }
};

}  // namespace jevbridge::browser
