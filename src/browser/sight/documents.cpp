#include "browser/sight/documents.hpp"

#include <algorithm>
#include <boost/json/monotonic_resource.hpp>

namespace jevbridge::browser {
namespace {

/// How long a frame in another process may keep a look waiting.
constexpr std::int64_t childPatienceMs = 2000;

/// A node that only the browser can name, to be passed to `function` in a document as `this`.
struct Handover {
  Frame frame;
  std::int64_t backendNodeId = 0;
  std::string function;
};

/// Nothing, where the frame has gone or is too busy to answer.
Async<std::optional<json::object>> answerIfAny(Scope& scope, Frames& frames, Reply reply,
                                               TimePoint until) {
  try {
    co_return co_await frames.answer(scope, std::move(reply), until);
  } catch (const Interrupted&) {
    co_return std::nullopt;
  } catch (const ProtocolError&) {
    co_return std::nullopt;
  }
}

Async<> handOver(Scope& scope, Frames& frames, std::vector<Handover> nodes) {
  std::vector<Reply> handles;
  handles.reserve(nodes.size());
  for (const auto& node : nodes) {
    handles.push_back(frames.send(
        node.frame, "DOM.resolveNode",
        {{"backendNodeId", node.backendNodeId}, {"executionContextId", node.frame.isolated.id}}));
  }
  const auto until = after(childPatienceMs);
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const auto handle = co_await answerIfAny(scope, frames, handles[i], until);
    if (!handle) continue;
    // A session takes commands in order, so later questions need not wait for these.
    const auto objectId = core::stringAt(core::objectAt(*handle, "object"), "objectId");
    frames.send(nodes[i].frame, "Runtime.callFunctionOn",
                {{"objectId", objectId}, {"functionDeclaration", nodes[i].function}});
    frames.send(nodes[i].frame, "Runtime.releaseObject", {{"objectId", objectId}});
  }
}

void findClosedRoots(const json::object& node, const Frame& frame, const std::vector<Frame>& all,
                     std::vector<Handover>& roots) {
  const auto kind = core::stringAt(node, "shadowRootType");
  if (kind == "user-agent") return;
  if (kind == "closed") {
    roots.push_back({frame, static_cast<std::int64_t>(core::numberAt(node, "backendNodeId")),
                     "function() { jevbridge.adoptRoot(this) }"});
  }
  for (const auto* key : {"shadowRoots", "children"}) {
    for (const auto& child : core::arrayAt(node, key)) {
      findClosedRoots(child.as_object(), frame, all, roots);
    }
  }
  if (!node.contains("contentDocument")) return;
  if (const auto* inner = frameWithId(all, core::stringAt(node, "frameId"))) {
    findClosedRoots(core::objectAt(node, "contentDocument"), *inner, all, roots);
  }
}

}  // namespace

const Frame* frameWithId(const std::vector<Frame>& frames, const std::string& id) {
  const auto found = std::ranges::find(frames, id, &Frame::id);
  return found == frames.end() ? nullptr : &*found;
}

Reply callScript(Frames& frames, const Frame& frame, std::string_view name, json::array arguments) {
  return frames.call(frame, World::isolated, fmt::format("(...all) => jevbridge.{}(...all)", name),
                     std::move(arguments));
}

Async<std::vector<Frame>> Documents::offered(Scope& scope, Frames& frames) {
  std::vector<Frame> all = frames.list();
  if (all.empty()) throw Interrupted("the tab has no document yet");
  // Frames that are not offered are introduced too, so that no input strays into one.
  if (all.size() > 1) co_await introduce(scope, frames, all);
  std::vector<Frame> allowed;
  for (auto& frame : all) {
    const bool readable = allowed.empty() || (frameWithId(allowed, frame.parentId) &&
                                              (!offersFrame_ || offersFrame_(frame.url)));
    if (readable) allowed.push_back(std::move(frame));
  }
  co_return allowed;
}

Async<> Documents::introduce(Scope& scope, Frames& frames, std::vector<Frame> all) {
  struct Stranger {
    int number;
    const Frame* parent;
    Reply owner;
  };
  std::vector<Stranger> strangers;
  for (const auto& frame : all) {
    const auto* parent = frameWithId(all, frame.parentId);
    if (!parent || overdue_.contains(parent->number) ||
        introducedTo_[frame.number] == parent->isolated.uniqueId) {
      continue;
    }
    strangers.push_back(
        {frame.number, parent, frames.send(*parent, "DOM.getFrameOwner", {{"frameId", frame.id}})});
  }
  std::vector<Handover> owners;
  const auto until = after(childPatienceMs);
  for (const auto& stranger : strangers) {
    const auto owner = co_await answerIfAny(scope, frames, stranger.owner, until);
    if (!owner) continue;
    introducedTo_[stranger.number] = stranger.parent->isolated.uniqueId;
    owners.push_back(
        {*stranger.parent, static_cast<std::int64_t>(core::numberAt(*owner, "backendNodeId")),
         fmt::format("function() {{ jevbridge.adoptFrame(this, {}) }}", stranger.number)});
  }
  co_await handOver(scope, frames, std::move(owners));
}

Reply Documents::send(Frames& frames, const Frame& frame, std::string_view name,
                      json::array arguments) {
  arguments.insert(arguments.begin(), json::value(firstFree_[frame.number]));
  return callScript(frames, frame, name, std::move(arguments));
}

Async<json::object> Documents::receive(Scope& scope, Frames& frames, Frame frame, Reply reply,
                                       TimePoint until) {
  const auto packed = co_await frames.value(scope, std::move(reply), until);
  if (!packed.is_string()) throw Interrupted("the page gave no answer");
  // An arena makes the many small strings of a large page cheap.
  auto parsed =
      json::parse(packed.get_string(), json::make_shared_resource<json::monotonic_resource>());
  if (const auto excess = core::stringAt(parsed.as_object(), "excess"); !excess.empty()) {
    throw core::Stop(core::Status::blocked,
                     fmt::format("The page is too large to read: it has over {}.", excess));
  }
  auto& firstFree = firstFree_[frame.number];
  firstFree =
      std::max(firstFree, static_cast<std::int64_t>(core::numberAt(parsed.as_object(), "next")));
  co_return std::move(parsed.get_object());
}

Async<json::object> Documents::ask(Scope& scope, Frames& frames, Frame frame, std::string name,
                                   json::array arguments, TimePoint until) {
  auto reply = send(frames, frame, name, std::move(arguments));
  return receive(scope, frames, std::move(frame), std::move(reply), until);
}

Async<Reports> Documents::askAll(Scope& scope, Frames& frames, std::string name,
                                 Arguments arguments) {
  std::erase_if(overdue_, [](const auto& entry) { return entry.second.ready(); });
  auto documents = co_await offered(scope, frames);
  std::erase_if(documents, [this](const Frame& frame) { return overdue_.contains(frame.number); });
  std::vector<Reply> replies;
  replies.reserve(documents.size());
  for (const auto& frame : documents)
    replies.push_back(send(frames, frame, name, arguments(frame)));

  Reports reports;
  const Frame& top = documents.front();
  auto body = co_await receive(scope, frames, top, replies.front(), never);
  reports.emplace(0, Report{top, std::move(body)});
  const auto until = after(childPatienceMs);
  for (std::size_t i = 1; i < documents.size(); ++i) {
    const Frame& child = documents[i];
    try {
      auto inner = co_await receive(scope, frames, child, replies[i], until);
      reports.emplace(child.number, Report{child, std::move(inner)});
    } catch (const core::Error&) {
      // A frame that hangs, crashes or moves on must not take the page with it.
      if (Clock::now() >= until) overdue_.emplace(child.number, replies[i]);
    }
  }
  co_return reports;
}

std::int64_t Documents::editionOf(const Frame& frame) const {
  const auto kept = lastLook_.find(frame.number);
  if (kept == lastLook_.end() || kept->second.frame.isolated.uniqueId != frame.isolated.uniqueId)
    return 0;
  return static_cast<std::int64_t>(core::numberAt(kept->second.body, "edition"));
}

const Reports& Documents::keepLook(Reports reports) {
  for (auto& [number, report] : reports) {
    if (!report.body.contains("changed")) continue;
    json::object& whole = lastLook_.at(number).body;
    whole["edition"] = report.body.at("edition");
    for (const auto& change : core::arrayAt(report.body, "changed"))
      whole.at("controls").at(change.at(0).to_number<std::size_t>()) = change.at(1);
  }
  // The nodes change hands, since assigning a body would copy it from one arena to another.
  std::erase_if(lastLook_, [&](const auto& kept) {
    return !reports.contains(kept.first) || !reports.at(kept.first).body.contains("changed");
  });
  lastLook_.merge(reports);
  return lastLook_;
}

Reply Documents::lookAhead(Frames& frames, const Frame& top, std::int64_t element) {
  return frames.callAlong(top, "lookAhead", {firstFree_[top.number], editionOf(top), element});
}

Async<std::optional<json::object>> Documents::keepAhead(Scope& scope, Frames& frames, Frame top,
                                                        Reply reply) {
  Reports reports;
  try {
    auto body = co_await receive(scope, frames, top, std::move(reply), never);
    if (!body.contains("changed")) co_return std::nullopt;
    reports.emplace(0, Report{top, std::move(body)});
  } catch (const Interrupted&) {
    co_return std::nullopt;
  }
  json::object aim = core::objectAt(reports.at(0).body, "aim");
  keepLook(std::move(reports));
  co_return aim;
}

Async<> Documents::revealClosedRoots(Scope& scope, Frames& frames, std::vector<Frame> documents) {
  std::vector<std::pair<const Frame*, Reply>> trees;
  for (const auto& frame : documents) {
    const auto* parent = frameWithId(documents, frame.parentId);
    if (parent && parent->sessionId == frame.sessionId) continue;
    trees.emplace_back(&frame,
                       frames.send(frame, "DOM.getDocument", {{"depth", -1}, {"pierce", true}}));
    // Or else every later change to the document would be reported.
    frames.send(frame, "DOM.disable", {});
  }
  std::vector<Handover> roots;
  const auto until = after(childPatienceMs);
  for (const auto& [frame, reply] : trees) {
    const auto tree = co_await answerIfAny(scope, frames, reply, until);
    if (tree) findClosedRoots(core::objectAt(*tree, "root"), *frame, documents, roots);
  }
  co_await handOver(scope, frames, std::move(roots));
}

}  // namespace jevbridge::browser
