#include "run/guard/vault.hpp"

#include <map>
#include <set>

#include <jevbridge/core/data/base64.hpp>
#include <jevbridge/core/redaction/fields.hpp>
#include <jevbridge/core/redaction/redaction.hpp>
#include <jevbridge/core/web/domains.hpp>

#include "async/scope.hpp"
#include "run/guard/one_time_code.hpp"

namespace jevbridge::run {

namespace {

/// Where a secret may be typed.
struct Home {
  core::DomainList domains;
  std::string site;
  /// Completes "The secret ...", for a refusal.
  std::string rule;

  bool holds(const core::Url& url) const {
    return domains.matches(url) || (!site.empty() && site == core::siteOf(url));
  }
};

Home nowhere(std::string_view why) {
  return {{}, "", fmt::format("may not be typed anywhere: {}", why)};
}

Home siteHome(const std::string& url) {
  const std::string site = core::siteOf(url);
  if (site.empty()) return nowhere("it belongs to no site");
  return {{}, site, fmt::format("belongs to {}", site == "file:" ? "the local start page" : site)};
}

Home listedHome(const std::vector<std::string>& domains, const std::string& setting) {
  return {core::DomainList(domains, setting), "",
          fmt::format("may go only to {} ({})", fmt::join(domains, ", "), setting)};
}

Home operatorsHome(const std::string& name, const core::Secret& secret, bool rerouted) {
  std::string setting = "JEVBRIDGE_SECRET_DOMAINS_" + name;
  for (char& c : setting) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  if (secret.domains.empty()) return nowhere(fmt::format("name its hosts in {}", setting));
  if (rerouted) {
    return nowhere(
        "the caller changed the proxy, host mappings, stubs or certificates; make those the "
        "operator's settings instead");
  }
  return listedHome(secret.domains, setting);
}

/// Members that hold our own names and ids, which a short secret could equal by chance.
bool isStructural(std::string_view key) {
  static const std::set<std::string_view> keys = {"actionId",
                                                  "approvalId",
                                                  "auditLogPath",
                                                  "cause",
                                                  "errorKind",
                                                  "exhausted",
                                                  "executionPhase",
                                                  "fingerprint",
                                                  "fingerprintAfter",
                                                  "fingerprintBefore",
                                                  "form",
                                                  "id",
                                                  "inputType",
                                                  "kind",
                                                  "mode",
                                                  "operation",
                                                  "path",
                                                  "phase",
                                                  "ref",
                                                  "result",
                                                  "risk",
                                                  "riskKinds",
                                                  "role",
                                                  "runId",
                                                  "screenshot",
                                                  "sessionId",
                                                  "source",
                                                  "status",
                                                  "timestamp",
                                                  "toRef",
                                                  "type",
                                                  "valueName",
                                                  "verdict"};
  return keys.contains(key);
}

}  // namespace

struct Vault::Contents {
  struct Entry {
    /// Empty for a text that no task can ask for.
    std::string name;
    std::string text;
    Home home;
    std::optional<OneTimeCode> generator;
  };

  std::size_t keep(Entry entry) {
    const auto [known, isNew] = numbers.try_emplace({entry.name, entry.text}, entries.size());
    if (isNew) redactor.add(entry.text, known->second);
    (isNew ? entries.emplace_back() : entries[known->second]) = std::move(entry);
    return known->second;
  }

  void keepNamed(const std::string& name, const std::string& text, const Home& home) {
    Entry entry{name, text, home, std::nullopt};
    if (OneTimeCode::describedBy(text)) {
      entry.generator.emplace(text, name);
      keepKey(entry.generator->seed());
    }
    named[name] = keep(std::move(entry));
  }

  /// A placeholder such as "none" is no key, and hiding that word would garble pages.
  void keepKey(const std::string& key) {
    constexpr std::size_t shortestKey = 8;
    if (key.size() >= shortestKey) keep({"", key, nowhere("it is a key"), std::nullopt});
  }

  void keepKeysOf(const core::ModelSettings& model) {
    keepKey(model.apiKey);
    for (const auto& [name, value] : model.headers) {
      if (core::headerIsCredential(name)) keepKey(value.substr(value.rfind(' ') + 1));
    }
  }

  void keepCredentialsOf(const core::Emulation& shape, const Home& home) {
    const auto keepText = [&](const std::string& text) {
      if (!text.empty() && text != "true" && text != "false") keep({"", text, home, std::nullopt});
    };
    if (const auto& given = shape.httpCredentials) {
      keepText(given->password);
      keepText(core::toBase64(given->username + ':' + given->password));
    }
    for (const auto& [name, value] : shape.headers.value_or(core::Strings())) {
      if (core::asciiLower(name) == "cookie") {
        for (const auto cookie : core::piecesOf(value, ';'))
          keepKey(std::string(cookie.substr(cookie.find('=') + 1)));
      } else if (core::headerIsCredential(name)) {
        const std::string_view text = core::trimmed(value);
        keepText(std::string(text.substr(text.rfind(' ') + 1)));
      }
    }
  }

  void keepPasswordOf(const std::string& url, const Home& home) {
    const std::string password = core::passwordOf(core::contains(url, "://") ? url : "//" + url);
    if (!password.empty()) keep({"", password, home, std::nullopt});
  }

  void redact(std::string& text) const {
    if (!redactor.empty()) text = redactor.redacted(text);
  }

  /// `foreign` is set inside extracted data, whose keys are the caller's and say nothing.
  void redact(json::value& value, std::string_view key, bool foreign) const {
    if (auto* object = value.if_object()) {
      const bool image = object->contains("mimeType") && !foreign;
      for (auto& member : *object) {
        const bool data = member.key() == "data";
        if (!(image && data)) redact(member.value(), member.key(), foreign || data);
      }
    } else if (auto* array = value.if_array()) {
      for (auto& item : *array) redact(item, key, foreign);
    } else if (value.is_string() && (foreign || !isStructural(key))) {
      std::string text(value.get_string());
      redact(text);
      if (!foreign) {
        const bool isUrl = key == "url" || key.ends_with("Url");
        text = isUrl ? core::withoutCredentials(text) : core::withoutCredentialsInLinks(text);
      }
      value = text;
    }
  }

  std::vector<Entry> entries;
  /// Indices into `entries`: by name and text, and by name for the last admitted task.
  std::map<std::pair<std::string, std::string>, std::size_t> numbers;
  std::map<std::string, std::size_t> named;
  core::Redactor redactor;
  /// An untrusted caller has decided, at some point, which server answers to a name.
  bool rerouted = false;
};

Vault::Vault() : contents_(std::make_unique<Contents>()) {}
Vault::~Vault() = default;

void Vault::admit(core::Task& task, const core::Settings& settings, const std::string& startUrl) {
  Contents& contents = *contents_;
  contents.named.clear();
  contents.rerouted |=
      task.untrustedCaller &&
      (!task.proxy.empty() || !task.hostMappings.empty() || !task.caCert.empty() ||
       task.ignoreHttpsErrors || (task.stubs && task.allowRisky.contains(core::RiskKind::script)));
  for (const auto* model : {&settings.systemOne, &settings.text, &settings.agent}) {
    contents.keepKeysOf(*model);
  }
  contents.keepKey(settings.browser.cloudApiKey);
  contents.keepPasswordOf(task.proxy.empty() ? settings.proxy : task.proxy, nowhere("it is a key"));
  contents.keepPasswordOf(startUrl, siteHome(startUrl));
  contents.keepCredentialsOf(task, siteHome(startUrl));
  for (const auto& [name, secret] : settings.secrets) {
    contents.keepNamed(name, secret.value, operatorsHome(name, secret, contents.rerouted));
    if (task.values.contains(name)) contents.named.erase(name);
  }
  for (const auto& [name, secret] : std::exchange(task.secrets, {})) {
    const std::string setting = fmt::format("secrets.{}.domains", name);
    contents.keepNamed(
        name, secret.value,
        secret.domains.empty() ? siteHome(startUrl) : listedHome(secret.domains, setting));
  }
  std::erase_if(task.values, [&](const auto& value) {
    const auto& [name, text] = value;
    // A checkbox called "Show password" takes true or false, which is no secret.
    const bool plain = text.empty() || text == "true" || text == "false";
    if (plain || !(core::looksSecret(name) || OneTimeCode::describedBy(text))) return false;
    contents.keepNamed(name, text, siteHome(startUrl));
    return true;
  });
}

void Vault::protect(std::string text, const std::string& siteUrl) {
  if (!contents_->numbers.contains({"", text})) {
    contents_->keep({"", std::move(text), siteHome(siteUrl), std::nullopt});
  }
}

std::string Vault::name(const std::string& text, const std::string& siteUrl) {
  std::string name;
  for (int number = 1; name.empty() || contents_->named.contains(name); ++number) {
    name = fmt::format("secret_{}", number);
  }
  contents_->keepNamed(name, text, siteHome(siteUrl));
  return name;
}

std::vector<std::string> Vault::names() const {
  std::vector<std::string> names;
  for (const auto& each : contents_->named) names.push_back(each.first);
  return names;
}

std::string Vault::reveal(const std::string& name) const {
  const auto found = contents_->named.find(name);
  if (found == contents_->named.end()) {
    throw core::usageError(
        fmt::format("There is no secret \"{}\"{}.", name, core::suggestion(name, names())));
  }
  const auto& entry = contents_->entries[found->second];
  if (!entry.generator) return entry.text;
  std::string code = entry.generator->at(epochMilliseconds() / 1000);
  contents_->keep({name, code, entry.home, std::nullopt});
  return code;
}

std::optional<std::string> Vault::refusal(const std::string& finalText,
                                          const std::string& destinationUrl) const {
  const core::Url destination = core::parseUrl(destinationUrl).value_or(core::Url{});
  auto matches = contents_->redactor.find(finalText);
  const auto entryOf = [&](const auto& match) -> auto& { return contents_->entries[match.secret]; };
  const auto foreign = std::stable_partition(matches.begin(), matches.end(), [&](const auto& each) {
    return entryOf(each).home.holds(destination);
  });
  for (auto match = foreign; match != matches.end(); ++match) {
    // The same password may serve two sites, and one secret may be part of another.
    const bool covered = std::any_of(matches.begin(), foreign, [&](const auto& welcome) {
      return welcome.begin <= match->begin && match->end <= welcome.end;
    });
    if (covered) continue;
    const auto& entry = entryOf(*match);
    const std::string subject =
        entry.name.empty() ? "A secret in the text" : fmt::format("The secret \"{}\"", entry.name);
    return fmt::format("{} was kept from {}. It {}.", subject,
                       destination.host.empty() ? "this page" : destination.host, entry.home.rule);
  }
  return std::nullopt;
}

bool Vault::empty() const {
  return contents_->redactor.empty();
}

std::string Vault::redacted(std::string_view text) const {
  return contents_->redactor.redacted(text);
}

void Vault::redact(json::value& value) const {
  contents_->redact(value, "", false);
}

void Vault::redact(core::Control& control) const {
  if (!control.value.empty() && core::holdsSecret(control)) control.value = core::redactedMark;
  if (empty()) return;
  for (auto* text :
       {&control.name, &control.value, &control.context, &control.nameParts, &control.contextParts,
        &control.group, &control.href, &control.coveredBy, &control.shown}) {
    contents_->redact(*text);
  }
  for (auto& alias : control.aliases) contents_->redact(alias);
  for (auto& option : control.options) {
    contents_->redact(option.label);
    contents_->redact(option.value);
  }
}

void Vault::redact(core::Observation& observation) const {
  // Checks need the whole URL, so its undeclared credentials go only where it is shown.
  contents_->redact(observation.url);
  for (auto* text : {&observation.title, &observation.text, &observation.fleeting,
                     &observation.cover, &observation.failure}) {
    contents_->redact(*text);
  }
  contents_->redact(observation.struck);
  if (observation.dialog) contents_->redact(observation.dialog->message);
  for (auto& tab : observation.tabs) {
    tab.url = core::withoutCredentials(redacted(tab.url));
    tab.title = core::withoutCredentialsInLinks(redacted(tab.title));
  }
  for (auto& control : observation.controls) redact(control);
}

std::vector<std::string> Vault::masks() const {
  std::set<std::string> masks;
  for (const auto& entry : contents_->entries) {
    masks.merge(core::detail::readableSpellings(entry.text));
  }
  return {masks.begin(), masks.end()};
}

}  // namespace jevbridge::run
