#include "browser/tabs/frame_tree.hpp"

#include <algorithm>
#include <set>

namespace jevbridge::browser {

using core::objectAt;
using core::stringAt;

FrameTree::FrameTree(Commons& commons, const std::string& topId, const std::string& sessionId)
    : commons_(commons) {
  Frame& top = nodes_.emplace_back().frame;
  top.id = topId;
  top.sessionId = sessionId;
  top.url = "about:blank";
}

const FrameTree::Node* FrameTree::find(std::string_view id) const {
  const auto found = std::find_if(nodes_.begin(), nodes_.end(),
                                  [&](const Node& node) { return node.frame.id == id; });
  return found == nodes_.end() ? nullptr : &*found;
}

FrameTree::Node* FrameTree::edit(std::string_view id) {
  return const_cast<Node*>(find(id));
}

void FrameTree::add(const std::string& id, const std::string& parentId) {
  if (find(id) || !find(parentId)) return;
  Frame& frame = nodes_.emplace_back().frame;
  frame.id = id;
  frame.parentId = parentId;
  frame.url = "about:blank";
  frame.number = ++commons_.lastFrameNumber;
}

void FrameTree::addAll(const json::object& tree) {
  const json::object& frame = objectAt(tree, "frame");
  add(stringAt(frame, "id"), stringAt(frame, "parentId"));
  if (Node* node = edit(stringAt(frame, "id"))) {
    node->frame.url = stringAt(frame, "url") + stringAt(frame, "urlFragment");
  }
  for (const auto& child : core::arrayAt(tree, "childFrames")) addAll(child.as_object());
}

void FrameTree::removeChildren(const std::string& id) {
  std::set<std::string> doomed{id};
  std::erase_if(nodes_, [&](const Node& node) {
    return doomed.contains(node.frame.parentId) && doomed.insert(node.frame.id).second;
  });
}

void FrameTree::dropContexts(const std::string& sessionId) {
  for (Node& node : nodes_) {
    if (node.frame.sessionId == sessionId) node.frame.isolated = node.frame.main = {};
  }
}

void FrameTree::expectNavigation() {
  enter(nodes_.front(), Stage::requested);
}

void FrameTree::enter(Node& node, Stage stage) {
  node.stage = stage;
  node.since = Clock::now();
  if (stage != Stage::fetching) node.nextLoaderId.clear();
  if (node.frame.parentId.empty() || node.frame.id == commons_.episode.frameId) ++commons_.stirs;
}

void FrameTree::apply(const std::string& sessionId, std::string_view method,
                      const json::object& params) {
  if (method == "Page.frameNavigated" || method == "Page.navigatedWithinDocument") ++moves_;
  if (method == "Runtime.executionContextCreated") {
    addContext(sessionId, objectAt(params, "context"));
  } else if (method == "Runtime.executionContextDestroyed") {
    const std::string gone = stringAt(params, "executionContextUniqueId");
    for (Node& node : nodes_) {
      if (node.frame.isolated.uniqueId == gone) node.frame.isolated = {};
      if (node.frame.main.uniqueId == gone) node.frame.main = {};
    }
  } else if (method == "Runtime.executionContextsCleared") {
    dropContexts(sessionId);
  } else if (method == "Page.frameAttached") {
    add(stringAt(params, "frameId"), stringAt(params, "parentFrameId"));
  } else if (method == "Page.frameDetached") {
    // A frame that moves to another process lives on, and may have new children there already.
    const std::string id = stringAt(params, "frameId");
    if (stringAt(params, "reason") == "swap" || id == top().frame.id) return;
    removeChildren(id);
    std::erase_if(nodes_, [&](const Node& node) { return node.frame.id == id; });
  } else if (method == "Page.frameNavigated") {
    commit(params);
  } else if (method == "Network.loadingFailed") {
    // A download, a 204 or a stop: no document will come, not even an error page.
    if (stringAt(params, "errorText") != "net::ERR_ABORTED") return;
    for (Node& node : nodes_) {
      if (node.nextLoaderId == stringAt(params, "requestId")) enter(node, Stage::idle);
    }
  } else if (method.starts_with("Page.")) {
    if (Node* node = edit(stringAt(params, "frameId"))) applyProgress(*node, method, params);
  }
}

void FrameTree::applyProgress(Node& node, std::string_view method, const json::object& params) {
  if (method == "Page.frameRequestedNavigation") {
    const bool here = stringAt(params, "disposition") == "currentTab";
    if (here && node.stage != Stage::fetching) enter(node, Stage::requested);
  } else if (method == "Page.frameScheduledNavigation") {
    const double seconds = core::numberAt(params, "delay");
    if (stringAt(params, "reason").ends_with("Refresh") && seconds <= 1) {
      enter(node, Stage::requested);
      node.since += Milliseconds(static_cast<int>(seconds * 1000));
    }
  } else if (method == "Page.frameStartedNavigating") {
    if (stringAt(params, "navigationType").ends_with("ameDocument")) return;
    enter(node, Stage::fetching);
    node.nextLoaderId = stringAt(params, "loaderId");
  } else if (method == "Page.frameStartedLoading") {
    if (node.stage == Stage::requested) enter(node, Stage::fetching);
  } else if (method == "Page.navigatedWithinDocument") {
    node.frame.url = stringAt(params, "url");
    const bool wasThis = node.stage == Stage::requested || node.stage == Stage::fetching;
    const bool byScript = stringAt(params, "navigationType") == "historyApi";
    if (wasThis && !byScript && node.nextLoaderId.empty()) enter(node, Stage::idle);
  } else if (method == "Page.lifecycleEvent") {
    if (stringAt(params, "loaderId") != node.loaderId) return;
    const std::string name = stringAt(params, "name");
    if (name == "DOMContentLoaded" && node.stage == Stage::parsing) enter(node, Stage::loading);
    if (name == "load" && node.stage == Stage::loading) enter(node, Stage::idle);
  } else if (method == "Page.frameStoppedLoading") {
    if (node.stage != Stage::requested && node.stage != Stage::idle) enter(node, Stage::idle);
  }
}

void FrameTree::commit(const json::object& params) {
  const json::object& frame = objectAt(params, "frame");
  const std::string id = stringAt(frame, "id");
  add(id, stringAt(frame, "parentId"));
  removeChildren(id);
  Node* node = edit(id);
  if (!node) return;
  node->unreachable = frame.contains("unreachableUrl");
  node->frame.url = node->unreachable ? stringAt(frame, "unreachableUrl")
                                      : stringAt(frame, "url") + stringAt(frame, "urlFragment");
  node->loaderId = stringAt(frame, "loaderId");
  node->committed = Clock::now();
  if (!node->nextLoaderId.empty() && node->nextLoaderId != node->loaderId &&
      stringAt(params, "type") == "Navigation") {
    return;  // Another navigation is under way already.
  }
  enter(*node, stringAt(params, "type") == "Navigation" ? Stage::parsing : Stage::idle);
}

void FrameTree::addContext(const std::string& sessionId, const json::object& context) {
  const json::object& about = objectAt(context, "auxData");
  Node* node = edit(stringAt(about, "frameId"));
  const bool main = core::flagAt(about, "isDefault");
  if (!node || (!main && stringAt(context, "name") != isolatedWorldName)) return;
  Frame& frame = node->frame;
  if (frame.sessionId != sessionId) frame.isolated = frame.main = {};
  frame.sessionId = sessionId;
  ScriptContext& slot = main ? frame.main : frame.isolated;
  slot.id = static_cast<std::int64_t>(core::numberAt(context, "id"));
  slot.uniqueId = stringAt(context, "uniqueId");
}

}  // namespace jevbridge::browser
