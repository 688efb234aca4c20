#include "browser/tabs/upload.hpp"

#include "browser/launch/hatch.hpp"
#include "browser/sight/element.hpp"
#include "browser/tabs/hook.hpp"
#include "browser/tabs/mouse.hpp"
#include "browser/tabs/pointer.hpp"

namespace jevbridge::browser {

namespace {

constexpr int dragCopies = 1;

/// The file to upload, by a path that the browser can read.
json::value fileFor(const Attempt& attempt) {
  const auto& hatch = attempt.commons.context->hatch;
  return json::value(hatch ? hatch->lend(attempt.action.text) : attempt.action.text);
}

Async<Delivery> setFile(Attempt& attempt, Frame frame, json::object input, json::array paths) {
  input["files"] = std::move(paths);
  const Reply setting = attempt.tab->send(frame, "DOM.setFileInputFiles", std::move(input));
  try {
    co_await attempt.tab->answer(attempt.scope, setting);
  } catch (const ProtocolError& refusal) {
    co_return failed(std::string("The file input refused the file: ") + refusal.what());
  } catch (const Interrupted&) {
    co_return Delivery();
  }
  co_return Delivery();
}

/// A form's field for several files keeps those that it has, unless the page sends each at once.
Async<Delivery> addFile(Attempt& attempt, json::object input) {
  const core::Control field = attempt.target();
  json::array paths = std::move(attempt.commons.attached[field.ref]);
  attempt.commons.attached.erase(field.ref);
  if (field.value.empty()) paths.clear();
  const json::value path = fileFor(attempt);
  if (std::ranges::find(paths, path) == paths.end()) paths.push_back(path);
  Delivery delivery = co_await setFile(attempt, attempt.spot().frame, input, paths);
  if (!field.multiple || attempt.sighting.aim.surroundings.formAction.empty()) co_return delivery;
  co_await attempt.settling.react(attempt.scope);
  if (arrived(delivery) && !attempt.commons.episode.wrote)
    attempt.commons.attached[field.ref] = paths;
  co_return delivery;
}

Async<Delivery> dropFile(Attempt& attempt) {
  Tab& tab = *attempt.tab;
  const Spot& spot = attempt.spot();
  const json::object data{{"items", json::array()},
                          {"files", json::array(1, fileFor(attempt))},
                          {"dragOperationsMask", dragCopies}};
  Mouse mouse(tab, spot.frame);
  mouse.carry("dragEnter", spot.inSession, data);
  co_await tab.taken(attempt.scope, mouse.carry("dragOver", spot.inSession, data));
  // Dropped anywhere else, the file would be opened in a tab.
  const auto accepted =
      co_await tab.valueIfStill(attempt.scope, hook::acceptsDrop(tab, spot.frame));
  if (accepted != json::value(true)) {
    mouse.carry("dragCancel", spot.inSession, data);
    co_return failed("It opened no file chooser and takes no dropped file.");
  }
  co_await tab.taken(attempt.scope, mouse.carry("drop", spot.inSession, data));
  co_return Delivery();
}

}  // namespace

Async<Delivery> upload(Attempt& attempt) {
  Tab& tab = *attempt.tab;
  Frame frame = attempt.spot().frame;
  json::object input;
  if (attempt.target().role == "file") {
    const Reply finding = element::handle(tab, attempt.spot());
    const json::object handle = co_await tab.answer(attempt.scope, finding);
    input["objectId"] = core::stringAt(core::objectAt(handle, "result"), "objectId");
    co_return co_await addFile(attempt, input);
  }

  auto& chooser = tab.requests().fileChooser;
  chooser.reset();
  element::offerFile(tab, attempt.spot());
  Delivery delivery = co_await click(attempt);
  if (!arrived(delivery)) co_return delivery;
  if (!chooser) co_await attempt.settling.react(attempt.scope);
  attempt.settling.resume();
  if (!chooser) co_return co_await dropFile(attempt);
  frame.sessionId = tab.requests().fileChooserSession;
  input["backendNodeId"] = static_cast<std::int64_t>(core::numberAt(*chooser, "backendNodeId"));
  const json::array paths(1, fileFor(attempt));
  co_return co_await setFile(attempt, frame, input, paths);
}

}  // namespace jevbridge::browser
