#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <jevbridge/core/risk/locks.hpp>
#include <jevbridge/core/task/task.hpp>
#include <jevbridge/core/web/request.hpp>

#include "browser/context.hpp"
#include "browser/window.hpp"
#include "run/guard/tap.hpp"

namespace jevbridge::run {

/// Which of an action's writes may leave without a question.
enum class Trust : std::uint8_t {
  /// Nothing shows it to be harmless: only the slightest.
  unknown,
  /// Those that show nothing grave.
  harmless,
  navigates,
  /// It was approved before it was made: all.
  approved,
};

/// What the hold is told of an action before it is made.
struct Deed {
  int step = 0;
  Trust trust = Trust::unknown;
  /// What a question about one of its writes says of it.
  core::Approval question;
  core::Spot spot;
  int writtenStep = 0;
  /// None of its writes may leave.
  bool exploring = false;
};

/// Keeps a session's writes from leaving until they may.
class Hold final : public Tap::Claimant, public std::enable_shared_from_this<Hold> {
 public:
  struct Write {
    core::Request request;
    /// What its request shows, or else `write`.
    core::RiskKinds kinds;
    Deed cause;
    /// Nothing could have approved it.
    bool readOnly = false;
    /// The tap's name for it, and the ledger's.
    std::string id;
    std::string ledgerId;
    TimePoint heldAt = Clock::now();
  };

  Hold(const IoExecutor& executor, std::shared_ptr<browser::Context> context,
       std::weak_ptr<browser::Window> window);

  /// Call first, before the session's first page loads.
  Async<> open(Scope& scope) { return tap_->open(scope, context_->attached); }
  /// A call that may act has the session, until `leave`.
  void attend(const core::Task& task);
  /// Refuses what is held, since nobody is left to ask.
  void leave();
  /// Until the first action nothing needs approval, so the start page loads with no pause.
  void arm();
  /// Call before the session's first page loads, and when its shape changes.
  void shape(Shaping anew);
  /// Throws in a browser that cannot hold the action's writes.
  void expect(Deed deed);
  /// Call once the tabs are closed, and before their browser is let go.
  Async<> linger(Scope& scope);
  void close();

  /// Returns once each write that was paused has been let go, refused or held.
  Async<> catchUp(Scope& scope);
  /// The oldest write that waits for an answer.
  const Write* waiting() const { return held_.empty() ? nullptr : &held_.front(); }
  /// Lets it leave, and with it what else its action sends of no other kind.
  void approve(const Write& write);
  /// Refuses all that is held, and whatever tries to send it again.
  void decline();
  /// Whether a write of that step was refused.
  bool keptBack(int step) const;
  /// The first write that was refused with no question, once.
  std::optional<Write> takeRefused() { return std::exchange(refused_, std::nullopt); }
  /// The writes that left by `allowRisky`, once.
  std::vector<Write> takeAllowed() { return std::exchange(allowed_, {}); }
  /// "POST https://…" for each write of the page's own that a read-only run kept back, once.
  std::vector<std::string> takeDropped() { return std::exchange(dropped_, {}); }

  bool ownsFrame(const std::string& frameId) override;
  bool ownsTarget(const json::object& targetInfo) const override;
  void take(const json::object& paused, bool fromFrame) override;

 private:
  struct Licence {
    Deed deed;
    core::RiskKinds allowed;
    /// What a person has approved of its writes.
    core::RiskKinds approved;
    bool declined = false;
    /// Its document has been left.
    bool departed = false;
    TimePoint madeAt = Clock::now();
  };
  struct Declined {
    std::string endpoint;
    std::size_t content = 0;
  };
  struct Paused;
  enum class Answer : std::uint8_t { release, allow, drop, ask };

  static Async<> trace(std::shared_ptr<Hold> self, std::shared_ptr<Paused> paused);
  Licence* blame(const Paused& paused, int cause);
  Answer judge(const Paused& paused, const Licence* licence) const;
  void carryOut(const Paused& paused, Licence* licence);
  void refuse(const Write& write);

  Scope background_;
  std::shared_ptr<browser::Context> context_;
  std::weak_ptr<browser::Window> window_;
  std::shared_ptr<Tap> tap_;

  bool attended_ = false;
  bool asks_ = false;
  bool readOnly_ = false;
  bool closed_ = false;
  core::RiskKinds allowRisky_;
  /// By step.
  std::map<int, Licence> licences_;
  /// The frames that have been ours, since a beacon outlives its frame.
  std::set<std::string> frames_;
  /// The ids of the writes whose cause is being looked up.
  std::set<std::string> tracing_;
  Signal traced_;
  std::deque<Write> held_;
  std::vector<Declined> declined_;
  std::optional<Write> refused_;
  std::vector<Write> allowed_;
  std::vector<std::string> dropped_;
};

}  // namespace jevbridge::run
