#pragma once

#include <filesystem>
#include <string>

#include <jevbridge/core/data/json.hpp>

#include "browser/launch/scratch_folder.hpp"

namespace jevbridge::browser {

/// A folder through which files pass to and from a browser that cannot see ours, such as a snap.
class Hatch {
 public:
  explicit Hatch(const std::filesystem::path& parent) : folder_(parent) {}

  std::filesystem::path downloads() const { return folder_.path() / "downloads"; }
  /// A path at which the browser finds `file`, under the same name, until this object goes.
  std::string lend(const std::filesystem::path& file) const;

 private:
  ScratchFolder folder_;
};

/// The parameters of `Fetch.fulfillRequest`, less its id, for a local page or a part of one.
/// Empty for what is not a file that can be read.
json::object localFileResponse(const std::filesystem::path& file);

}  // namespace jevbridge::browser
