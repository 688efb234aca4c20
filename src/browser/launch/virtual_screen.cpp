#include "browser/launch/virtual_screen.hpp"

#include <sys/socket.h>

#include <array>
#include <fstream>
#include <random>

#include "browser/launch/executable.hpp"

namespace jevbridge::browser {

namespace {

/// An Xauthority file with one random key, for any host and display.
void writeAuthority(const std::filesystem::path& path) {
  using namespace std::string_view_literals;
  constexpr int keySize = 16;
  std::ofstream file(path, std::ios::binary);
  file << "\xFF\xFF\0\0\0\0\0\x12MIT-MAGIC-COOKIE-1\0\x10"sv;
  std::random_device random;
  for (int i = 0; i < keySize; ++i) file << static_cast<char>(random());
}

}  // namespace

VirtualScreen::VirtualScreen(const core::Strings& environment, const std::filesystem::path& folder)
    : authority_(folder / "Xauthority") {
  const auto program = findProgram("Xvfb", environment);
  if (!program) {
    throw core::environmentError(
        "Xvfb is not installed. Install it, or set JEVBRIDGE_DISPLAY=headless.");
  }
  writeAuthority(authority_);
  auto [ours, theirs] = os::socketPair("Xvfb");
  channel_ = std::move(ours);
  process_.emplace(
      std::vector<std::string>{*program, "-displayfd", "3", "-screen", "0", "1920x1200x24",
                               "-nolisten", "tcp", "-auth", authority_, "-terminate", "5"},
      core::Strings{}, theirs, folder / "screen.log");
}

Async<> VirtualScreen::announce(Scope& scope, core::Strings& environment) {
  std::string number;
  while (!number.ends_with('\n')) {
    std::array<char, 16> bytes{};
    const auto size = recv(channel_.get(), bytes.data(), bytes.size(), MSG_DONTWAIT);
    if (size == 0) throw core::environmentError("Xvfb exited as it started.");
    if (size > 0) number.append(bytes.data(), size);
    if (size < 0) co_await scope.sleepUntil(after(5));
  }
  environment["DISPLAY"] = ":" + std::string(core::trimmed(number));
  environment["XAUTHORITY"] = authority_;
  environment.erase("WAYLAND_DISPLAY");
}

Async<> VirtualScreen::close(Scope& scope) {
  process_->interrupt();  // Killed, it would leave its socket behind.
  co_await process_->end(scope, after(1000));
}

}  // namespace jevbridge::browser
