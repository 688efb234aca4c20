#pragma once

// The "session.*" requests, by which a caller looks and acts for itself.

#include <vector>

#include "run/run.hpp"

namespace jevbridge::run {

struct ReadRequest {
  std::size_t offset = 0;
  std::size_t limit = 8000;
  std::string search;
};
BOOST_DESCRIBE_STRUCT(ReadRequest, (), (offset, limit, search))

BOOST_DEFINE_FIXED_ENUM_CLASS(ImageFormat, std::uint8_t, png, jpeg)
struct ScreenshotRequest {
  ImageFormat format = ImageFormat::png;
  bool fullPage = false;
};
BOOST_DESCRIBE_STRUCT(ScreenshotRequest, (), (format, fullPage))

struct ActRequest {
  std::vector<core::Action> actions;
};
BOOST_DESCRIBE_STRUCT(ActRequest, (), (actions))

Async<json::value> openSession(Run& run);
Async<json::value> observeSession(Run& run);
Async<json::value> readSession(Run& run, ReadRequest request);
Async<json::value> photographSession(Run& run, ScreenshotRequest request);
Async<json::value> printSession(Run& run);
Async<json::value> resizeSession(Run& run);
Async<json::value> actInSession(Run& run, ActRequest request);
Async<json::value> closeSession(Run& run);
Async<json::value> listSessions(Run& run);

}  // namespace jevbridge::run
