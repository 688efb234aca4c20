#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "browser/frame.hpp"
#include "browser/tabs/commons.hpp"

namespace jevbridge::browser {

inline constexpr std::string_view isolatedWorldName = "jevbridge";
/// The function of that world by which a document tells what it has shown.
inline constexpr std::string_view shownBinding = "jevbridgeShown";

/// A tab's frames, their script contexts and how far each has loaded, as CDP's events tell.
class FrameTree {
 public:
  /// `loading` is the time between DOMContentLoaded and load.
  enum class Stage : std::uint8_t { idle, requested, fetching, parsing, loading };

  struct Node {
    Frame frame;
    Stage stage = Stage::idle;
    /// When the stage began.
    TimePoint since;
    /// The loaders of the document that it shows, and of the one that is on its way.
    std::string loaderId;
    std::string nextLoaderId;
    TimePoint committed;
    /// It shows the browser's error page; `frame.url` is the address that failed.
    bool unreachable = false;
  };

  FrameTree(Commons& commons, const std::string& topId, const std::string& sessionId);

  /// Parents come before their children.
  const std::vector<Node>& nodes() const { return nodes_; }
  const Node& top() const { return nodes_.front(); }
  const Node* find(std::string_view id) const;

  /// Counts the navigations of all frames, also those within a document.
  std::uint64_t moves() const { return moves_; }

  void apply(const std::string& sessionId, std::string_view method, const json::object& params);
  void add(const std::string& id, const std::string& parentId);
  /// Adds the frames of a `Page.getFrameTree` answer.
  void addAll(const json::object& tree);
  /// The session's documents are gone.
  void dropContexts(const std::string& sessionId);
  /// Notes a navigation of the top frame that no event has announced yet.
  void expectNavigation();
  /// The time that a navigation was held does not count against it.
  void restartFetches() {
    for (Node& node : nodes_) {
      if (node.stage == Stage::fetching) node.since = Clock::now();
    }
  }

 private:
  Node* edit(std::string_view id);
  void enter(Node& node, Stage stage);
  void applyProgress(Node& node, std::string_view method, const json::object& params);
  void commit(const json::object& params);
  void addContext(const std::string& sessionId, const json::object& context);
  void removeChildren(const std::string& id);

  Commons& commons_;
  std::vector<Node> nodes_;
  std::uint64_t moves_ = 0;
};

}  // namespace jevbridge::browser
