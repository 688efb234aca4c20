#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <jevbridge/core/task/settings.hpp>
#include <jevbridge/core/web/domains.hpp>

namespace jevbridge::run {

/// The rules that one open of a session sets. Each refusal is a sentence naming host and setting.
class Boundary {
 public:
  using Refusal = std::optional<std::string>;

  Boundary(const core::Task& task, const core::Settings& settings, const std::string& startUrl);

  const core::Url& start() const { return start_; }
  bool hasAllowList() const { return !allowed_.empty(); }
  bool isHome(const core::Url& url) const;

  /// The start page's address space; unknown until its name has been looked up.
  std::optional<core::AddressSpace> reach;

  /// For any request, as far as can be told without a look-up.
  Refusal ofRequest(const core::Url& url) const;
  Refusal ofHost(const std::string& host, std::uint16_t port) const;
  Refusal ofSpace(const std::string& host, core::AddressSpace space) const;
  /// For a page in a tab: what `ofRequest` refuses, and more.
  Refusal ofDocument(const std::string& url) const;

 private:
  struct NamedList {
    core::DomainList domains;
    std::string setting;
  };

  Refusal ofFile(const core::Url& url) const;

  core::Url start_;
  /// The start file's folder, free of links; empty for a web page.
  std::filesystem::path folder_;
  /// The operator's and the task's. A document must be on every allow list.
  std::vector<NamedList> allowed_;
  std::vector<NamedList> prohibited_;
};

}  // namespace jevbridge::run
