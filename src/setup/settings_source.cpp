#include "setup/settings_source.hpp"

#include <algorithm>
#include <optional>

#include <jevbridge/core/data/codec.hpp>
#include <jevbridge/core/web/domains.hpp>

#include "os/system.hpp"
#include "setup/layers.hpp"
#include "setup/services.hpp"
#include "setup/settings_table.hpp"

namespace jevbridge::setup {
namespace {

namespace fs = std::filesystem;
using Among = Sources::Among;

struct EngineOptions {
  core::Strings settings;
  std::optional<core::Strings> environment;
  std::string dotenv;
};
BOOST_DESCRIBE_STRUCT(EngineOptions, (), (settings, environment, dotenv))

/// A setting that only a trusted source may make is refused, unless a stronger source overrides it.
void refuseOverreach(const Given& given, const Setting& row) {
  if (given.trusted() || !(row.traits & Setting::trustedOnly)) return;
  const bool isSwitch = row.fallback == "on" || row.fallback == "off";
  if (isSwitch && given.flag() == (row.fallback == "on")) return;
  given.refuse(
      "is refused, because a .env file may be a stranger's; set it in the environment or in "
      "jevbridge/config.json");
}

std::string defaultWorkspace(const core::Strings& environment) {
  const fs::path state = userFolder(environment, "XDG_STATE_HOME", ".local/state");
  return state.empty() ? fs::absolute(".jevbridge") : state / "jevbridge";
}

void readDisplay(const Sources& sources, core::BrowserSettings& browser) {
  const Given* display = sources.find("JEVBRIDGE_DISPLAY");
  const Given* headless = sources.find("JEVBRIDGE_HEADLESS");
  if (headless && !headless->flag()) browser.display = core::Display::visible;
  if (display && !(headless && headless->origin < display->origin)) {
    browser.display =
        core::enumNamed<core::Display>(display->oneOf({"headless", "visible", "xvfb"}), "display");
  }
}

/// Whether every host that `entry` matches is also matched by `wider`.
bool covers(const std::string& wider, const std::string& entry) {
  if (wider == "*" || wider == entry) return true;
  return wider.starts_with("*.") && (entry == wider.substr(2) || entry.ends_with(wider.substr(1)));
}

std::vector<std::string> domainsOf(Given given) {
  given.text = core::asciiLower(given.text);
  std::vector<std::string> domains = given.list();
  try {
    [[maybe_unused]] const core::DomainList parsed(domains, "has a bad entry");
  } catch (const core::Error& error) {
    given.refuse(error.what());
  }
  return domains;
}

/// A `.env` file may narrow the lists of the config file that it overrides, but not widen them.
void readDomains(const Sources& sources, core::Settings& settings) {
  if (const Given* allowed = sources.find("JEVBRIDGE_ALLOWED_DOMAINS")) {
    settings.allowedDomains = domainsOf(*allowed);
    const Given* limit = sources.find("JEVBRIDGE_ALLOWED_DOMAINS", Among::trusted);
    const auto limits = limit ? domainsOf(*limit) : std::vector<std::string>();
    if (settings.allowedDomains.empty()) settings.allowedDomains = limits;
    for (const std::string& entry : settings.allowedDomains) {
      const auto coversEntry = [&](const std::string& wider) { return covers(wider, entry); };
      if (limits.empty() || std::ranges::any_of(limits, coversEntry)) continue;
      allowed->refuse(fmt::format("may not add {} to the list in {}", entry, limit->source));
    }
  }
  for (const Among among : {Among::trusted, Among::untrusted}) {
    if (const Given* prohibited = sources.find("JEVBRIDGE_PROHIBITED_DOMAINS", among)) {
      std::ranges::copy(domainsOf(*prohibited), std::back_inserter(settings.prohibitedDomains));
    }
  }
}

void readSecret(const Sources& sources, const std::string& name, const Given& secret,
                core::Settings& settings) {
  const std::string variable = std::string(secretDomainsPrefix) + name;
  const Given* domains = sources.find(variable, secret.trusted() ? Among::trusted : Among::all);
  if (const Given* strongest = sources.find(variable); strongest != domains) {
    settings.notes.push_back(strongest->about(
        fmt::format("cannot say where a secret from {} may be typed", secret.source)));
  }
  settings.secrets[name].value = secret.text;
  if (domains) settings.secrets[name].domains = domainsOf(*domains);
}

}  // namespace

SettingsSource::SettingsSource(const json::value& engineOptions) {
  EngineOptions options;
  if (!engineOptions.is_null()) core::readJson(engineOptions, options, "options");
  environment_ = options.environment ? std::move(*options.environment) : os::processEnvironment();
  fixedLayers_ = {callerLayer(options.settings), environmentLayer(environment_)};
  if (!options.dotenv.empty()) fixedLayers_.push_back(dotenvLayer(options.dotenv, notes_));
  current();
}

Sources SettingsSource::sources(Notes& notes) const {
  Sources sources{fixedLayers_};
  const auto addConfig = [&](const fs::path& path) {
    sources.layers.push_back(configLayer(path, environment_, notes));
  };
  std::string chosenAjevtConfig;
  if (const Given* chosen = sources.find("AJEVT_BROWSER_CONFIG", Among::trusted)) {
    std::error_code ignored;
    if (!chosen->text.starts_with('/') || !fs::is_regular_file(chosen->text, ignored)) {
      chosen->refuse(fmt::format("must be the absolute path of a file, not {}", chosen->text));
    }
    chosenAjevtConfig = chosen->text;
    addConfig(chosenAjevtConfig);
  }
  const fs::path folder = userFolder(environment_, "XDG_CONFIG_HOME", ".config");
  if (folder.empty()) return sources;
  addConfig(folder / "jevbridge/config.json");
  if (const auto misplaced = sources.layers.back().find("AJEVT_BROWSER_CONFIG");
      misplaced != sources.layers.back().end()) {
    misplaced->second.refuse("is read only from the environment; copy its decision block here");
  }
  if (chosenAjevtConfig.empty()) addConfig(folder / "ajevt-browser/config.json");
  return sources;
}

core::Settings SettingsSource::current() const {
  core::Settings settings;
  settings.environment = environment_;
  settings.notes = notes_;
  const Sources all = sources(settings.notes);
  for (const auto& [name, given] : all.strongest()) {
    const Setting& row = settingNamed(name);
    refuseOverreach(given, row);
    if (row.apply) row.apply(settings, given);
    if (name.starts_with(secretPrefix) && !name.starts_with(secretDomainsPrefix)) {
      readSecret(all, name.substr(secretPrefix.size()), given, settings);
    }
  }
  if (settings.workspace.empty()) settings.workspace = defaultWorkspace(environment_);
  readModels(all, settings);
  readBrowserChoice(all, settings);
  readDisplay(all, settings.browser);
  readDomains(all, settings);
  return settings;
}

json::object SettingsSource::report() const {
  json::object report;
  Notes ignored;
  for (const auto& [name, given] : sources(ignored).strongest()) {
    // A URL's query may hold a key too.
    const std::string shown =
        name.ends_with("_URL") ? given.text.substr(0, given.text.find('?')) : given.text;
    const bool hidden = settingNamed(name).traits & Setting::hidden;
    report[name] = {{"value", hidden ? "[hidden]" : shown}, {"source", given.source}};
  }
  auto& workspace = report["JEVBRIDGE_WORKSPACE"];
  if (workspace.is_null()) workspace = {{"value", ""}, {"source", "the default"}};
  workspace.at("value") = current().workspace;
  return report;
}

}  // namespace jevbridge::setup
