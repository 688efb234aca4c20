#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <jevbridge/core/data/json.hpp>
#include <jevbridge/core/page/observation.hpp>
#include <jevbridge/core/task/settings.hpp>

namespace jevbridge::run {

/// A session's secrets. Their text leaves only through `reveal`, and what was once a secret stays
/// redacted for the rest of the session.
class Vault {
 public:
  Vault();
  ~Vault();

  /// Takes the operator's secrets, and moves the task's secrets and secret-like values out of it.
  /// Keys and the passwords of URLs are kept for redaction only. Throws usage errors.
  void admit(core::Task& task, const core::Settings& settings, const std::string& startUrl);
  /// Makes a literal text a secret of the site of `siteUrl`; with no URL it may be typed nowhere.
  void protect(std::string text, const std::string& siteUrl);
  /// The same under a new name, which it returns, for the last admitted task to type.
  std::string name(const std::string& text, const std::string& siteUrl);

  /// The secrets that the last admitted task may type.
  std::vector<std::string> names() const;
  /// The text to type; for an `otpauth://` secret, its code now.
  std::string reveal(const std::string& name) const;
  /// Why `finalText` may not go to the document or address `destinationUrl`, if it may not.
  std::optional<std::string> refusal(const std::string& finalText,
                                     const std::string& destinationUrl) const;

  bool empty() const;
  std::string redacted(std::string_view text) const;
  /// Redacts text values: never keys, ids, refs or the names of enumerators.
  void redact(json::value& value) const;
  /// Also hides whatever a password or card field holds, whoever typed it.
  void redact(core::Observation& observation) const;
  void redact(core::Control& control) const;
  /// The texts that a screenshot paints over.
  std::vector<std::string> masks() const;

 private:
  struct Contents;
  std::unique_ptr<Contents> contents_;
};

}  // namespace jevbridge::run
