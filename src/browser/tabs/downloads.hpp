#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "browser/tabs/tab_set.hpp"

namespace jevbridge::browser {

/// Collects a window's downloads in its folder: whole, safely named, never over another file.
class Downloads {
 public:
  Downloads(std::shared_ptr<Commons> commons, std::string browserSession, TabSet& tabs);

  /// Directs the context's downloads to the folder, or lets them go where they went before.
  Reply divert(bool toFolder);
  /// Cancels the unfinished ones, and stops collecting.
  void stop();
  /// Throws, once, if a download arrived and could not be kept.
  void requireKept();

  const std::vector<core::Download>& finished() const { return finished_; }
  /// How many have begun since the current action did.
  std::size_t begunInEpisode() const;
  /// The time up to which those are worth waiting for: as long as they make progress.
  TimePoint busyUntil() const;

 private:
  struct Transfer {
    std::string name;
    std::string url;
    TimePoint began;
    TimePoint progressed;
    double bytes = 0;
    int step = 0;
  };

  void begin(const json::object& params);
  void progress(const json::object& params);
  void discard(const std::string& guid);
  void keep(const Transfer& transfer, const std::string& receivedPath);
  std::string arrivalFolder() const;
  Reply send(std::string_view method, json::object params);

  std::shared_ptr<Commons> commons_;
  std::string browserSession_;
  TabSet& tabs_;
  Cdp::Subscription subscription_;
  /// By Chromium's id.
  std::map<std::string, Transfer> transfers_;
  std::vector<TimePoint> beginnings_;
  std::vector<core::Download> finished_;
  std::string lost_;
};

/// The parameters of `Fetch.continueResponse` for a paused document. A PDF for a `top` frame is
/// made an attachment, since nothing can be read or operated in Chromium's viewer.
json::object documentResponse(const json::object& paused, bool top);

}  // namespace jevbridge::browser
