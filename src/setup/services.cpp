#include "setup/services.hpp"

#include <algorithm>
#include <array>
#include <boost/url/url.hpp>
#include <set>

#include "setup/settings_table.hpp"
#include "setup/task_keys.hpp"

#include <jevbridge/core/web/url.hpp>

namespace jevbridge::setup {
namespace {

using Among = Sources::Among;
using boost::urls::url;

struct Provider {
  std::string_view name;
  std::string_view baseUrl;
  std::string_view keyVariable;
};

constexpr std::array providers = {
    Provider{"openrouter", "https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"},
    Provider{"openai", "https://api.openai.com/v1", "OPENAI_API_KEY"},
    Provider{"anthropic", "https://api.anthropic.com/v1", "ANTHROPIC_API_KEY"},
    Provider{"google", "https://generativelanguage.googleapis.com/v1beta/openai", "GOOGLE_API_KEY"},
    Provider{"deepseek", "https://api.deepseek.com/v1", "DEEPSEEK_API_KEY"},
};

/// The variables that describe one model.
struct ModelNames {
  std::string model;
  std::string baseUrl;
  std::string key;
  /// Starts the names of the rest.
  std::string prefix;
};

bool isLoopback(const url& address) {
  using boost::urls::host_type;
  if (address.host_type() == host_type::ipv4) return address.host_ipv4_address().is_loopback();
  if (address.host_type() == host_type::ipv6) return address.host_ipv6_address().is_loopback();
  return address.host() == "localhost";
}

bool sameOrigin(const url& one, std::string_view other) {
  return one.encoded_origin() == core::parseUri(other).value_or(url()).encoded_origin();
}

/// Never quotes the text, which may be a key on the wrong line.
url endpointOf(const Given& given) {
  const auto parsed = core::parseUri(given.text);
  if (!parsed || parsed->encoded_host().empty()) {
    given.refuse("must be a URL that starts with https://");
  }
  url address = *parsed;
  address.normalize_scheme().normalize_authority();
  if (address.has_userinfo()) given.refuse("must not hold a user name or password");
  if (address.scheme() != "https" && !(address.scheme() == "http" && isLoopback(address))) {
    given.refuse("must use https; http is accepted only for localhost, 127.0.0.1 and [::1]");
  }
  return address;
}

std::string pathOf(const url& address) {
  std::string path(std::string_view(address.encoded_path()));
  while (path.ends_with('/')) path.pop_back();
  return path;
}

std::string systemOneUrl(url base, bool isExact) {
  const std::string path = pathOf(base);
  if (path.ends_with("/systemone") || path.ends_with("/decisions") || (isExact && !path.empty())) {
    return base.set_encoded_path(path).buffer();
  }
  return base.set_encoded_path(path + (path.ends_with("/v1") ? "" : "/v1") + "/systemone").buffer();
}

std::string chatUrl(url base) {
  std::string path = pathOf(base);
  if (path.empty()) path = "/v1";
  if (!path.ends_with("/chat/completions")) path += "/chat/completions";
  return base.set_encoded_path(path).buffer();
}

core::Strings headersOf(const Given& given) {
  static const std::set<std::string> reserved = {
      "authorization", "connection", "content-encoding",    "content-length",    "content-type",
      "cookie",        "host",       "proxy-authorization", "transfer-encoding", "upgrade"};
  const auto isToken = [](char c) { return c > ' ' && c <= '~' && c != ':'; };
  core::Strings headers = given.pairs();
  for (const auto& [name, text] : headers) {
    if (name.empty() || !std::ranges::all_of(name, isToken)) given.refuse("has a bad header name");
    if (reserved.contains(core::asciiLower(name))) given.refuse("may not set the header " + name);
    Given{given.name, text, given.source, given.origin}.credential();
  }
  return headers;
}

class ModelReader {
 public:
  ModelReader(const Sources& sources, ModelNames names, std::vector<std::string>& notes)
      : sources_(sources),
        names_(std::move(names)),
        notes_(notes),
        chosen_(sources.find(names_.baseUrl)),
        base_(chosen_ ? endpointOf(*chosen_) : url(settingNamed(names_.baseUrl).fallback)) {}

  core::ModelSettings systemOne() {
    core::ModelSettings model = common();
    if (const Given* headers = sources_.find("JEV_HEADERS", keySources())) {
      model.headers = headersOf(*headers);
    }
    // A loopback address may be a relay to the paid service, so it is priced too.
    model.inputPrice = setting("JEV_INPUT_PRICE").number(0, mostUsd);
    model.outputPrice = model.outputPrice.value_or(0);
    const bool isExact = chosen_ && chosen_->name != names_.baseUrl;
    if (authorise(model, names_.key, !model.headers.empty() && chosen_)) {
      model.endpoint = systemOneUrl(base_, isExact);
    }
    return model;
  }

  core::ModelSettings chat() { return chat(names_.key); }

  core::ModelSettings agent() {
    std::string name = text(names_.model);
    const Given* prefixed = sources_.find("JEVBRIDGE_PI_MODEL");
    if (prefixed && !sources_.find(names_.model)) name = adoptProvider(*prefixed);
    std::string keyVariable = names_.key;
    for (const Provider& provider : providers) {
      if (!sameOrigin(base_, provider.baseUrl) || sources_.find(names_.key, keySources())) continue;
      if (sources_.find(provider.keyVariable, keySources())) keyVariable = provider.keyVariable;
    }
    core::ModelSettings model = chat(keyVariable);
    model.model = name;
    return model;
  }

 private:
  core::ModelSettings chat(const std::string& keyVariable) {
    core::ModelSettings model = common();
    if (const Given* effort = sources_.find(names_.prefix + "REASONING")) {
      model.reasoning =
          effort->oneOf({"provider-default", "none", "minimal", "low", "medium", "high", "xhigh"});
      if (model.reasoning == "provider-default") model.reasoning.clear();
    }
    if (authorise(model, keyVariable, false)) model.endpoint = chatUrl(base_);
    return model;
  }

  /// Takes the URL from PROVIDER/MODEL, unless one is set, and gives the model.
  std::string adoptProvider(const Given& given) {
    const auto slash = given.text.find('/');
    const auto* provider =
        std::ranges::find(providers, given.text.substr(0, slash), &Provider::name);
    if (slash == std::string::npos || provider == providers.end()) {
      if (chosen_) return given.text;
      given.refuse(
          "must start with openrouter/, openai/, anthropic/, google/ or deepseek/; for another "
          "provider set JEVBRIDGE_AGENT_BASE_URL and JEVBRIDGE_AGENT_MODEL");
    }
    if (!chosen_) {
      base_ = url(provider->baseUrl);
      chosen_ = &given;
    }
    return given.text.substr(slash + 1);
  }

  core::ModelSettings common() const {
    core::ModelSettings model;
    model.model = text(names_.model);
    model.timeoutMs = setting(names_.prefix + "TIMEOUT_MS").wholeNumber(1, longestMs);
    model.retries = static_cast<int>(setting(names_.prefix + "RETRIES").wholeNumber(0, 5));
    if (const Given* price = sources_.find(names_.prefix + "INPUT_PRICE")) {
      model.inputPrice = price->number(0, mostUsd);
    }
    if (const Given* price = sources_.find(names_.prefix + "OUTPUT_PRICE")) {
      model.outputPrice = price->number(0, mostUsd);
    }
    if (const Given* rate = sources_.find(names_.prefix + "REQUESTS_PER_MINUTE")) {
      model.requestsPerMinute = static_cast<int>(rate->wholeNumber(1, 1'000'000));
    }
    return model;
  }

  /// Gives `model` its key, and says whether it can be used.
  bool authorise(core::ModelSettings& model, const std::string& keyVariable, bool hasOtherProof) {
    if (const Given* key = sources_.find(keyVariable, keySources())) {
      model.apiKey = key->credential();
      return true;
    }
    const bool keyless = hasOtherProof || isLoopback(base_);
    if (const Given* withheld = sources_.find(keyVariable)) {
      notes_.push_back(chosen_->about(
          fmt::format("does not get {} from {}: an endpoint from a .env file gets only a key from "
                      "that file",
                      withheld->name, withheld->source)));
    } else if (!keyless && isElsewhere()) {
      notes_.push_back(chosen_->about(fmt::format("is not used until {} is set", keyVariable)));
    }
    return keyless;
  }

  bool isElsewhere() const {
    return chosen_ && !sameOrigin(base_, settingNamed(names_.baseUrl).fallback);
  }

  Among keySources() const {
    return isElsewhere() && !chosen_->trusted() ? Among::untrusted : Among::all;
  }

  /// The setting, or the table's default for it.
  Given setting(const std::string& name) const {
    const Given* given = sources_.find(name);
    return given ? *given : Given{name, settingNamed(name).fallback};
  }

  std::string text(const std::string& name) const { return setting(name).text; }

  const Sources& sources_;
  ModelNames names_;
  std::vector<std::string>& notes_;
  /// The setting that chose `base_`; null for the default.
  const Given* chosen_;
  url base_;
};

std::string cdpUrlOf(const Given& given) {
  if (given.text == "auto") return given.text;
  const auto parsed = core::parseUri(given.text);
  const std::string scheme = parsed ? core::asciiLower(parsed->scheme()) : "";
  const bool known = scheme == "http" || scheme == "https" || scheme == "ws" || scheme == "wss";
  if (!known || parsed->encoded_host().empty()) {
    given.refuse("must be an http, https, ws or wss URL, such as http://127.0.0.1:9222, or auto");
  }
  return given.text;
}

std::string impliedBrowser(const Sources& sources) {
  if (sources.find("JEVBRIDGE_CDP_URL")) return "chrome";
  if (sources.find("JEVBRIDGE_CHROME_EXECUTABLE")) return "chromium";
  return sources.find("BROWSER_USE_API_KEY", Among::trusted) ? "cloud" : "chromium";
}

}  // namespace

void readModels(const Sources& sources, core::Settings& settings) {
  const ModelNames systemOne{"TYPESAFE_MODEL", "TYPESAFE_BASE_URL", "TYPESAFE_API_KEY", "JEV_"};
  const ModelNames text{"TEXT_MODEL", "TEXT_MODEL_BASE_URL", "TEXT_MODEL_API_KEY", "TEXT_MODEL_"};
  const ModelNames agent{"JEVBRIDGE_AGENT_MODEL", "JEVBRIDGE_AGENT_BASE_URL",
                         "JEVBRIDGE_AGENT_API_KEY", "JEVBRIDGE_AGENT_"};
  settings.systemOne = ModelReader(sources, systemOne, settings.notes).systemOne();
  settings.text = ModelReader(sources, text, settings.notes).chat();
  settings.agent = ModelReader(sources, agent, settings.notes).agent();
}

void readBrowserChoice(const Sources& sources, core::Settings& settings) {
  const Given* chosen = sources.find("JEVBRIDGE_BROWSER");
  const Given* cdpUrl = sources.find("JEVBRIDGE_CDP_URL");
  const Given* key = sources.find("BROWSER_USE_API_KEY");
  if (chosen && cdpUrl && cdpUrl->origin < chosen->origin) chosen = nullptr;
  const std::string kind =
      chosen ? chosen->oneOf({"chromium", "chrome", "cloud"}) : impliedBrowser(sources);
  core::BrowserSettings& browser = settings.browser;
  if (kind == "chrome") {
    if (!cdpUrl && !chosen->trusted()) {
      chosen->refuse("cannot choose your own browser; set it in the environment or config.json");
    }
    browser.cdpUrl = cdpUrl ? cdpUrlOf(*cdpUrl) : "auto";
  } else if (kind == "cloud") {
    if (chosen && !chosen->trusted()) {
      chosen->refuse("cannot choose a cloud browser; set it in the environment or config.json");
    }
    if (!key) chosen->refuse("needs BROWSER_USE_API_KEY");
    browser.cloud = true;
    browser.cloudApiKey = key->credential();
    if (const Given* api = sources.find("BROWSER_USE_BASE_URL")) {
      url base = endpointOf(*api);
      browser.cloudBaseUrl = base.set_encoded_path(pathOf(base)).buffer();
    }
  }
}

}  // namespace jevbridge::setup
