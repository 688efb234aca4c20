#pragma once

#include <optional>

#include "cli/install/changes.hpp"
#include "cli/install/config_text.hpp"

namespace jevbridge::app {

/// Adds our parts to hosts, and keeps a receipt so that only those are ever removed.
class Installer {
 public:
  explicit Installer(Changes& changes);

  bool hasReceipt(const Host& host) const { return receipts_.contains(host.name); }
  /// The server's arguments in the last installation for this host.
  Words earlierArguments(const Host& host) const;

  void install(const Host& host, const Words& arguments, bool asPlugin);
  void uninstall(const Host& host);

 private:
  void addServer(const Host& host, const Words& command, json::object& receipt);
  void removeServer(const Host& host, const json::object& receipt);
  /// Has the host's own command make an edit, and gives the file if that went as it should.
  std::optional<ConfigText> throughHost(const Host& host, const ConfigText& before,
                                        const Words& command);
  void place(const std::filesystem::path& path, const std::string& text, json::object& receipt);
  void takeAway(const std::filesystem::path& path, const json::value& digest);
  void saveReceipts() const;

  Changes& changes_;
  std::filesystem::path receiptsFile_;
  /// By host: `arguments`; `server` with `command`, `madeFile` and `madeSection`; and `files`,
  /// each with a digest of what was written.
  json::object receipts_;
};

}  // namespace jevbridge::app
