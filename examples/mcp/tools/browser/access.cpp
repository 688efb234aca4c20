#include "mcp/tools/browser/access.hpp"

#include <fmt/ranges.h>
#include <unistd.h>

#include <boost/url/parse.hpp>
#include <csignal>
#include <set>

namespace jevbridge::mcp {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostOrigins = 8;
constexpr std::string_view temporaryPrefix = "temporary-login-";

std::string temporaryProfile() {
  return fmt::format("{}{}", temporaryPrefix, ::getpid());
}

/// A server that was killed could not remove its own.
void removeOrphans(const fs::path& profiles) {
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(profiles, ignored)) {
    const std::string name = entry.path().filename();
    if (!Access::isTemporary(name)) continue;
    const int owner = std::stoi(name.substr(temporaryPrefix.size()));
    if (::kill(owner, 0) != 0 && errno == ESRCH) fs::remove_all(entry, ignored);
  }
}

bool includes(const Texts& all, const Texts& some) {
  return std::ranges::all_of(some, [&](const auto& one) { return std::ranges::count(all, one); });
}

}  // namespace

Texts exactOrigins(const Texts& given) {
  std::set<std::string> origins;
  for (const std::string& text : given) {
    const std::string lower = asciiLower(trimmed(text));
    const auto url = boost::urls::parse_uri(lower);
    const bool secure = lower.starts_with("https://");
    if (!url || !(secure || lower.starts_with("http://")) || url->encoded_host().empty() ||
        url->encoded_path().size() > 1 || (url->has_port() && url->port_number() == 0) ||
        text.find_first_of("?#*@%") != std::string::npos) {
      throw usageError(fmt::format(R"("{}" is not an exact origin like https://example.com.)",
                                   shortened(text, 100)));
    }
    const bool usualPort = !url->has_port() || url->port_number() == (secure ? 443 : 80);
    origins.insert(fmt::format("{}://{}{}", secure ? "https" : "http",
                               std::string(url->encoded_host()),
                               usualPort ? "" : fmt::format(":{}", url->port_number())));
  }
  if (origins.size() > mostOrigins) throw usageError("Give at most 8 origins.");
  return {origins.begin(), origins.end()};
}

bool Access::isTemporary(std::string_view profile) {
  const std::string_view pid = profile.substr(std::min(profile.size(), temporaryPrefix.size()));
  return profile.starts_with(temporaryPrefix) && !pid.empty() && pid.size() < 10 &&
         pid.find_first_not_of("0123456789") == std::string_view::npos;
}

json::object Access::setup() const {
  if (!grantId_.empty()) return {{"cookieGrant", grantId_}};
  if (!profile_.empty()) return {{"profile", profile_}};
  if (origins_.empty()) return {};
  return {{"profile", temporaryProfile()}, {"allowedDomains", listOf(origins_)}};
}

std::string Access::summary() const {
  if (login_) return "A manual login is open. The agent is paused until you finish or cancel it.";
  if (!profile_.empty()) return fmt::format("The agent uses the saved profile {}.", profile_);
  if (origins_.empty()) return "The agent browses anonymously.";
  return fmt::format("The agent is signed in as you on {}.", fmt::join(origins_, ", "));
}

bool Access::covers(const Texts& origins, const Texts& names) const {
  return !grantId_.empty() && includes(origins_, origins) &&
         (names_.empty() || (!names.empty() && includes(names_, names)));
}

Async<double> Access::importCookies(Errand& errand, Texts origins, Texts names) {
  const json::object selection{{"origins", listOf(origins)}, {"cookieNames", listOf(names)}};
  const json::object grant = co_await errand.ask("cookies.import", selection);
  co_await revoke(errand);
  grantId_ = stringAt(grant, "grantId");
  origins_ = origins;
  names_ = names;
  co_return numberAt(grant, "count");
}

Async<> Access::selectProfile(Errand& errand, std::string name) {
  if (name.empty() || isTemporary(name)) throw usageError("Choose another profile name.");
  co_await revoke(errand);
  const json::object chosen{{"profile", name}};
  co_await errand.open("about:blank", chosen);
  profile_ = name;
}

Async<> Access::changeDisplay(Errand& errand, std::string display) {
  co_await errand.closePage();
  if (display == errand.session.display) co_return;
  // Each display has an engine of its own, and imported cookies stay in the one that read them.
  const bool imported = !grantId_.empty();
  const Texts origins = origins_;
  const Texts names = names_;
  if (imported) co_await revoke(errand);
  errand.session.display = display;
  if (imported) co_await importCookies(errand, origins, names);
}

Async<> Access::beginLogin(Errand& errand, std::string url) {
  const std::string profile = profile_;
  co_await revoke(errand);
  profile_ = profile;
  const json::object window{{"url", url},
                            {"profile", profile.empty() ? temporaryProfile() : profile}};
  raw::Run login =
      errand.policy.engine(errand.policy.displayOr("visible")).request("login", window);
  // Its first event says that the window is open, or else that it has failed.
  co_await errand.loop.readable(login.descriptor());
  login.waitFor(Timeout(0));
  login_.emplace(std::move(login));
}

Async<> Access::endLogin(Errand& errand) {
  const raw::Run login = *std::exchange(login_, std::nullopt);
  login.cancel();
  const json::object saved = co_await settled(errand.loop, login);
  if (profile_.empty()) loginFolder_ = stringAt(saved, "path");
}

Async<> Access::finishLogin(Errand& errand, Texts origins) {
  if (profile_.empty() && origins.empty()) throw usageError("Enter the origins first.");
  co_await endLogin(errand);
  if (profile_.empty()) origins_ = origins;
}

Async<> Access::revoke(Errand& errand) {
  const json::object grant{{"grantId", grantId_}};
  const bool imported = !std::exchange(grantId_, {}).empty();
  origins_.clear();
  names_.clear();
  if (login_) co_await endLogin(errand);
  profile_.clear();
  co_await errand.closePage();
  discardLogin();
  if (!imported) co_return;
  const raw::Run revoking = errand.engine().request("cookies.revoke", grant);
  co_await settled(errand.loop, revoking);
}

void Access::discardLogin() {
  if (login_ && profile_.empty()) {
    try {
      login_->cancel();
      loginFolder_ = stringAt(objectFrom(login_->wait()), "path");
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): it never got as far as a profile.
    }
  }
  if (loginFolder_.empty()) return;
  std::error_code ignored;
  fs::remove_all(loginFolder_, ignored);
  removeOrphans(std::exchange(loginFolder_, {}).parent_path());
}

}  // namespace jevbridge::mcp
