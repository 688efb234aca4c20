#include "browser/tabs/pictures.hpp"

#include <cmath>

#include <jevbridge/core/task/devices.hpp>

#include "browser/sight/element.hpp"
#include "browser/tabs/session_setup.hpp"

namespace jevbridge::browser {

namespace {

/// For a frame to be masked, and for the picture.
constexpr Milliseconds paintWait{10'000};
constexpr Milliseconds printWait{30'000};
/// Chromium paints no more on one surface.
constexpr double longestSide = 16'384;

/// Paints over texts in all of a tab's frames for as long as it lives.
class Masks {
 public:
  Masks(Tab& tab, std::vector<std::string> texts) : tab_(tab), texts_(std::move(texts)) {
    if (tab.dialog())
      throw core::runtimeError("No screenshot can be taken until the dialog is answered.");
    if (!texts_.empty()) frames_ = tab.list();
  }
  Masks(const Masks&) = delete;
  Masks& operator=(const Masks&) = delete;
  ~Masks() {
    for (const Frame& frame : frames_) element::mask(tab_, frame, {});
  }

  /// Whether there was anything to paint over.
  Async<bool> paint(Scope& scope, TimePoint until) {
    std::vector<Reply> replies;
    replies.reserve(frames_.size());
    for (const Frame& frame : frames_) replies.push_back(element::mask(tab_, frame, texts_));
    bool any = false;
    for (const Reply& reply : replies) {
      const json::value painted = co_await tab_.value(scope, reply, until);
      any |= painted == true;
    }
    co_return any;
  }

 private:
  Tab& tab_;
  std::vector<std::string> texts_;
  std::vector<Frame> frames_;
};

/// Gives the tab its own size back.
struct Stretch {
  Tab* tab = nullptr;
  Stretch() = default;
  Stretch(const Stretch&) = delete;
  Stretch& operator=(const Stretch&) = delete;
  ~Stretch() {
    if (tab) tab->emulate();
  }
};

Async<json::object> clipOf(Scope& scope, TabPtr tab, bool fullPage, double ratio, TimePoint until) {
  const Reply measuring = tab->send(tab->top(), "Page.getLayoutMetrics", {});
  const json::object metrics = co_await tab->answer(scope, measuring, until);
  const json::object& box =
      core::objectAt(metrics, fullPage ? "cssContentSize" : "cssVisualViewport");
  const auto side = [&](const char* ofPage, const char* ofViewport) {
    return std::min(std::ceil(core::numberAt(box, fullPage ? ofPage : ofViewport)), longestSide);
  };
  co_return json::object{{"x", core::numberAt(box, "pageX")},
                         {"y", core::numberAt(box, "pageY")},
                         {"width", side("width", "clientWidth")},
                         {"height", side("height", "clientHeight")},
                         {"scale", 1 / ratio}};
}

}  // namespace

Async<std::string> photograph(Scope& scope, TabPtr tab, core::Emulation shape,
                              ScreenshotOptions options) {
  const TimePoint until = Clock::now() + paintWait;
  const core::Device* device = core::deviceNamed(shape.device);
  const double ratio = device ? device->pixelRatio : 1;
  Masks masks(*tab, std::move(options.masked));
  const bool painted = co_await masks.paint(scope, until);
  json::object params{{"format", options.jpeg ? "jpeg" : "png"}};
  if (options.jpeg) params["quality"] = 70;
  json::object clip;
  if (options.fullPage || device)
    clip = co_await clipOf(scope, tab, options.fullPage, ratio, until);
  // The scroll bar goes, and the page takes its room.
  if (options.fullPage)
    clip["width"] = std::max<double>(core::numberAt(clip, "width"), shape.viewport.width);
  Stretch stretch;
  if (options.fullPage && painted) {
    // Paint is in its place only within the viewport, so that has to take in the page.
    stretch.tab = tab.get();
    shape.viewport = {static_cast<int>(core::numberAt(clip, "width")),
                      static_cast<int>(core::numberAt(clip, "height"))};
    const Reply stretching =
        tab->send(tab->top(), "Emulation.setDeviceMetricsOverride", metricsOf(shape));
    co_await tab->answer(scope, stretching, until);
    const Reply drawing = tab->call(
        tab->top(), World::isolated,
        "() => new Promise((end) => requestAnimationFrame(() => requestAnimationFrame(end)))", {});
    co_await tab->value(scope, drawing, until);
    co_await masks.paint(scope, until);
  }
  if (!clip.empty()) params["clip"] = std::move(clip);
  if (options.fullPage && !painted) params["captureBeyondViewport"] = true;
  const Reply capture = tab->send(tab->top(), "Page.captureScreenshot", std::move(params));
  const json::object picture = co_await tab->answer(scope, capture, until);
  co_return core::stringAt(picture, "data");
}

Async<std::string> printToPdf(Scope& scope, TabPtr tab, std::vector<std::string> secrets) {
  if (tab->dialog()) throw core::runtimeError("No PDF can be made until the dialog is answered.");
  const TimePoint until = Clock::now() + printWait;
  Masks masks(*tab, std::move(secrets));
  if (co_await masks.paint(scope, until)) {
    throw core::runtimeError(
        "The page shows a secret, which a PDF would keep as text. A screenshot paints over it.");
  }
  const Reply printing = tab->send(tab->top(), "Page.printToPDF",
                                   {{"printBackground", true}, {"preferCSSPageSize", true}});
  const json::object printed = co_await tab->answer(scope, printing, until);
  co_return core::stringAt(printed, "data");
}

}  // namespace jevbridge::browser
