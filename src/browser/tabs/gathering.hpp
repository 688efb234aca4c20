#pragma once

#include <string_view>
#include <vector>

#include "browser/frame.hpp"

namespace jevbridge::browser {

/// Calls into one document that are to share a message, since each message crosses five threads.
class Gathering {
 public:
  bool empty() const { return parts_.empty(); }
  /// Sends those for another document first.
  Reply add(Frames& frames, const Frame& frame, std::string_view name, json::array arguments);
  void send(Frames& frames);

 private:
  Frame frame_;
  json::array calls_;
  std::vector<Reply> parts_;
};

}  // namespace jevbridge::browser
