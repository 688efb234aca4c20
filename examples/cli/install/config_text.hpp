#pragma once

#include <string>

#include "cli/install/hosts.hpp"

#include "common/plumbing.hpp"

namespace jevbridge::app {

/// The text of a host's config file, and our entry in it.
class ConfigText {
 public:
  /// Throws if it is JSON that cannot be read.
  ConfigText(const Host& host, std::string text);

  std::string text() const { return mark_ + text_; }
  bool hasSection() const;
  bool hasEntry() const;
  /// Whether the file holds nothing at all.
  bool isBare() const;
  bool hasCommentsOf(const ConfigText& earlier) const;

  void addEntry(const Words& command);
  /// Adds what the host's own command leaves out.
  void completeEntry();
  void removeEntry();
  void removeEmptySection();

 private:
  json::object parsed() const;

  const Host* host_;
  /// Any byte order mark.
  std::string mark_;
  std::string text_;
};

}  // namespace jevbridge::app
