#include "browser/sight/element.hpp"

#include "browser/sight/documents.hpp"

namespace jevbridge::browser::element {
namespace {

template <class... Arguments>
Reply callOn(Frames& frames, const Spot& spot, std::string_view name, const Arguments&... rest) {
  json::array arguments;
  arguments.emplace_back(spot.element);
  (arguments.emplace_back(rest), ...);
  return frames.callAlong(spot.frame, name, std::move(arguments));
}

}  // namespace

Reply arm(Frames& frames, const Spot& spot) {
  return callOn(frames, spot, "arm");
}

Reply disarm(Frames& frames, const Spot& spot) {
  return callOn(frames, spot, "disarm");
}

Reply focus(Frames& frames, const Spot& spot, bool selectAll, std::size_t box) {
  return callOn(frames, spot, "focus", selectAll, box);
}

Reply state(Frames& frames, const Spot& spot) {
  return callOn(frames, spot, "state");
}

Reply tick(Frames& frames, const Spot& spot) {
  return callOn(frames, spot, "tick");
}

Reply paste(Frames& frames, const Spot& spot, const std::string& text, bool replacing) {
  return callOn(frames, spot, "paste", text, replacing);
}

Reply copy(Frames& frames, const Spot& spot) {
  return callOn(frames, spot, "copy");
}

Reply planSegments(Frames& frames, const Spot& spot, const std::string& text) {
  return callOn(frames, spot, "planSegments", text);
}

Reply offerFile(Frames& frames, const Spot& spot) {
  return callOn(frames, spot, "offerFile");
}

Reply holds(Frames& frames, const Spot& spot, const std::string& text) {
  return callOn(frames, spot, "holds", text);
}

Reply echoOf(Frames& frames, const Spot& spot, const std::string& text) {
  return callOn(frames, spot, "echoOf", text);
}

Reply setValue(Frames& frames, const Spot& spot, const std::string& text) {
  return callOn(frames, spot, "setValue", text);
}

Reply chooseOption(Frames& frames, const Spot& spot, std::size_t index, const std::string& label,
                   bool chosen) {
  return callOn(frames, spot, "chooseOption", index, label, chosen);
}

Reply scrollBy(Frames& frames, const Spot& spot, double deltaX, double deltaY) {
  return callOn(frames, spot, "scrollBy", deltaX, deltaY);
}

Reply handle(Frames& frames, const Spot& spot) {
  return frames.send(spot.frame, "Runtime.evaluate",
                     {{"expression", fmt::format("jevbridge.element({})", spot.element)},
                      {"uniqueContextId", spot.frame.isolated.uniqueId},
                      {"objectGroup", "jevbridge"}});
}

Reply mask(Frames& frames, const Frame& frame, const std::vector<std::string>& texts) {
  json::array arguments;
  arguments.emplace_back(json::array(texts.begin(), texts.end()));
  return callScript(frames, frame, "mask", std::move(arguments));
}

}  // namespace jevbridge::browser::element
