#pragma once

#include <map>
#include <mutex>

#include "run/batch/batch.hpp"
#include "run/requests.hpp"

namespace jevbridge::batch {

/// An engine's requests `batch` and `ledger.*`. Any thread may use it.
class Batches {
 public:
  Batches(const setup::SettingsSource& settings, StartTask start)
      : settings_(settings), start_(std::move(start)) {}

  /// None for another method. Throws for parameters that cannot be understood.
  std::optional<run::Work> read(std::string_view method, const json::value& params);

 private:
  json::object serveLedger(const std::string& method, const json::value& params);

  const setup::SettingsSource& settings_;
  const StartTask start_;
  std::mutex mutex_;
  /// Those of callers that run the tasks themselves.
  std::map<std::string, std::unique_ptr<Ledger>> ledgers_;
};

}  // namespace jevbridge::batch
