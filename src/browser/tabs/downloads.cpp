#include "browser/tabs/downloads.hpp"

#include <algorithm>
#include <boost/iterator/counting_iterator.hpp>
#include <cerrno>
#include <cstdio>
#include <filesystem>

#include "browser/launch/files.hpp"
#include "browser/launch/hatch.hpp"
#include "browser/tabs/logbook.hpp"

namespace jevbridge::browser {

namespace fs = std::filesystem;
using core::stringAt;

namespace {

constexpr std::size_t maxStemBytes = 180;
constexpr std::size_t maxExtensionBytes = 20;
/// A page that downloads without end must not fill the disk with files.
constexpr std::size_t maxPerAction = 100;

/// The server chooses the name, so it may hold folders, control characters or a leading dot.
fs::path safeName(std::string_view suggested) {
  std::string name(suggested.substr(suggested.find_last_of("/\\") + 1));
  std::replace_if(
      name.begin(), name.end(), [](unsigned char c) { return c < 0x20 || c == 0x7F; }, '_');
  name.erase(0, name.find_first_not_of(".- "));
  return name.empty() ? "download" : name;
}

/// Creates an empty file under a free one of "a.pdf", "a (1).pdf" and so on.
fs::path reserve(const fs::path& folder, const fs::path& name) {
  const std::string stem(core::utf8Prefix(name.stem().native(), maxStemBytes));
  const std::string extension(core::utf8Prefix(name.extension().native(), maxExtensionBytes));
  const auto pathOf = [&](std::int64_t copy) {
    return folder / (stem + (copy == 0 ? "" : fmt::format(" ({})", copy)) + extension);
  };
  // A daily report has thousands of namesakes, so the end of their run is found by halving.
  const auto isTaken = [&](std::int64_t copy) { return fs::exists(pathOf(copy)); };
  std::int64_t beyond = 0;
  while (beyond < INT32_MAX && isTaken(beyond)) beyond = 2 * beyond + 1;
  const boost::counting_iterator<std::int64_t> first(beyond / 2);
  const boost::counting_iterator<std::int64_t> last(beyond);
  for (std::int64_t copy = *std::partition_point(first, last, isTaken);; ++copy) {
    fs::path path = pathOf(copy);
    if (std::FILE* file = std::fopen(path.c_str(), "wx")) {
      std::fclose(file);
      return path;
    }
    if (errno != EEXIST) {
      throw fs::filesystem_error("", path, std::error_code(errno, std::generic_category()));
    }
  }
}

/// Also to another file system.
void moveOver(const fs::path& file, const fs::path& reserved) {
  std::error_code failure;
  fs::rename(file, reserved, failure);
  if (!failure) return;
  fs::copy_file(file, reserved, fs::copy_options::overwrite_existing, failure);
  fs::remove(failure ? reserved : file);
  if (failure) throw fs::filesystem_error("", reserved, failure);
}

}  // namespace

Downloads::Downloads(std::shared_ptr<Commons> commons, std::string browserSession, TabSet& tabs)
    : commons_(std::move(commons)), browserSession_(std::move(browserSession)), tabs_(tabs) {
  subscription_ = commons_->cdp().listen(
      browserSession_, [this](std::string_view method, const json::object& params) {
        if (method == "Browser.downloadWillBegin") begin(params);
        if (method == "Browser.downloadProgress") progress(params);
      });
}

Reply Downloads::send(std::string_view method, json::object params) {
  if (!commons_->context->id.empty()) params["browserContextId"] = commons_->context->id;
  return commons_->cdp().send(browserSession_, method, std::move(params));
}

std::string Downloads::arrivalFolder() const {
  const auto& hatch = commons_->context->hatch;
  return hatch ? hatch->downloads().string() : commons_->options.downloadDir;
}

void Downloads::requireKept() {
  if (!lost_.empty()) throw core::environmentError(std::exchange(lost_, {}) + ".");
}

Reply Downloads::divert(bool toFolder) {
  return send("Browser.setDownloadBehavior", {{"behavior", toFolder ? "allowAndName" : "default"},
                                              {"downloadPath", arrivalFolder()},
                                              {"eventsEnabled", true}});
}

void Downloads::stop() {
  subscription_.reset();
  for (const auto& [guid, transfer] : std::exchange(transfers_, {})) discard(guid);
}

/// Chromium keeps the part that has arrived for a while, and for good if it is killed first.
void Downloads::discard(const std::string& guid) {
  send("Browser.cancelDownload", {{"guid", guid}});
  std::error_code absent;
  fs::remove(fs::path(arrivalFolder()) / safeName(guid + ".crdownload"), absent);
}

std::size_t Downloads::begunInEpisode() const {
  return beginnings_.end() -
         std::lower_bound(beginnings_.begin(), beginnings_.end(), commons_->episode.began);
}

TimePoint Downloads::busyUntil() const {
  TimePoint latest;
  for (const auto& [guid, transfer] : transfers_) {
    if (transfer.began < commons_->episode.began) continue;
    latest = std::max(latest, transfer.progressed + longWait);
  }
  return latest;
}

void Downloads::begin(const json::object& params) {
  const std::string frameId = stringAt(params, "frameId");
  if (!tabs_.owns(frameId)) return;
  tabs_.closeIfOpenedForDownload(frameId);
  const std::string guid = stringAt(params, "guid");
  if (begunInEpisode() >= maxPerAction) {
    commons_->note("download", fmt::format("Downloads past {} were cancelled.", maxPerAction));
    return discard(guid);
  }
  std::string url = stringAt(params, "url");
  if (url.starts_with("data:")) url.resize(std::min(url.size(), url.find(',')));
  transfers_[guid] = {safeName(stringAt(params, "suggestedFilename")), url, Clock::now(),
                      Clock::now()};
  transfers_[guid].step = commons_->sent.step();
  beginnings_.push_back(Clock::now());
}

void Downloads::progress(const json::object& params) {
  const std::string state = stringAt(params, "state");
  const std::string guid = stringAt(params, "guid");
  if (state == "inProgress") {
    const auto running = transfers_.find(guid);
    const double bytes = core::numberAt(params, "receivedBytes");
    if (running != transfers_.end() && std::exchange(running->second.bytes, bytes) < bytes) {
      running->second.progressed = Clock::now();
    }
    return;
  }
  const auto ended = transfers_.extract(guid);
  if (ended.empty()) return;
  const Transfer& transfer = ended.mapped();
  if (state != "completed") {
    discard(guid);
    return commons_->note("download", transfer.name + " was not downloaded: the transfer failed.");
  }
  commons_->logbook->downloaded(transfer.url, transfer.step);
  // Never the path that the browser reports: a remote one could name any file of this machine.
  keep(transfer, fs::path(arrivalFolder()) / safeName(guid));
}

void Downloads::keep(const Transfer& transfer, const std::string& receivedPath) {
  try {
    const auto bytes = static_cast<std::int64_t>(fs::file_size(receivedPath));
    makePrivateFolder(commons_->options.downloadDir);
    const fs::path path = reserve(commons_->options.downloadDir, transfer.name);
    moveOver(receivedPath, path);
    finished_.push_back({path.filename(), path, transfer.url, bytes});
    commons_->note("download", path.native());
  } catch (const fs::filesystem_error& failure) {
    const std::string why = fmt::format("{} could not be saved in {}: {}", transfer.name,
                                        commons_->options.downloadDir, failure.code().message());
    commons_->note("download", why);
    // A browser on another machine keeps its downloads there.
    if (!commons_->context->attached) lost_ = why;
  }
}

json::object documentResponse(const json::object& paused, bool top) {
  json::object response{{"requestId", stringAt(paused, "requestId")}};
  if (!top || core::numberAt(paused, "responseStatusCode") != 200) return response;
  bool pdf = false;
  std::string disposition = "attachment";
  json::array headers;
  for (const auto& header : core::arrayAt(paused, "responseHeaders")) {
    const std::string name = core::asciiLower(stringAt(header.as_object(), "name"));
    const std::string value = stringAt(header.as_object(), "value");
    pdf |= name == "content-type" && core::asciiLower(value).starts_with("application/pdf");
    if (name != "content-disposition") {
      headers.push_back(header);
    } else if (const auto parameters = value.find("filename"); parameters != std::string::npos) {
      disposition = "attachment; " + value.substr(parameters);
    }
  }
  if (!pdf) return response;
  headers.push_back(json::object{{"name", "Content-Disposition"}, {"value", disposition}});
  response["responseCode"] = 200;
  response["responseHeaders"] = std::move(headers);
  return response;
}

}  // namespace jevbridge::browser
