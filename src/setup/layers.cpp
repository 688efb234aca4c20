#include "setup/layers.hpp"

#include <algorithm>
#include <optional>

#include <jevbridge/core/data/dotenv.hpp>
#include <jevbridge/core/data/text_file.hpp>

#include "setup/settings_table.hpp"

namespace jevbridge::setup {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t maxFileBytes = std::size_t{1} << 20;
constexpr std::size_t maxSecretFileBytes = std::size_t{16} << 10;
constexpr auto configFault = core::ErrorKind::environment;

/// Other programs share the environment and `.env`, so there only a near miss is an error.
bool mustBeKnown(const Given& given) {
  return given.origin == Origin::caller || given.origin == Origin::config ||
         looksMisspelt(given.name);
}

void add(Layer& layer, Given given) {
  const std::string name = tableName(given.name);
  if (name.empty()) {
    if (mustBeKnown(given)) given.refuse("is not a setting" + settingSuggestion(given.name));
    return;
  }
  const bool isSecret = name.starts_with(secretPrefix) && !name.starts_with(secretDomainsPrefix);
  if (!isSecret) given.text = std::string(core::trimmed(given.text));
  if (given.text.empty()) return;
  if (core::wellFormed(given.text) != given.text) given.refuse("is not UTF-8 text");
  // The table's own spelling beats an alias; otherwise the later line wins.
  const auto earlier = layer.find(name);
  if (earlier != layer.end() && earlier->second.name == name && given.name != name) return;
  layer.insert_or_assign(name, std::move(given));
}

Layer layerOf(const core::Strings& variables, const std::string& source, Origin origin) {
  Layer layer;
  for (const auto& [name, text] : variables) add(layer, {name, text, source, origin});
  return layer;
}

std::string upperCase(std::string name) {
  for (char& c : name) {
    if (c >= 'a' && c <= 'z') c -= 'a' - 'A';
  }
  return name;
}

std::string secretFileText(const std::string& path, const Given& setting) {
  const auto refuse = [&](std::string_view why) {
    setting.refuse(fmt::format("names the file {}, which {}", path, why));
  };
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  if (!fs::path(path).is_absolute()) refuse("is not an absolute path");
  if (!fs::exists(status)) refuse("does not exist");
  if (!fs::is_regular_file(status)) refuse("is not a regular file");
  if ((status.permissions() & (fs::perms::group_all | fs::perms::others_all)) != fs::perms::none) {
    refuse("others can open; run chmod 600 on it");
  }
  std::string text(core::trimmed(core::readTextFile(path, maxSecretFileBytes, configFault)));
  if (text.empty()) refuse("is empty");
  if (!core::isUtf8Text(text)) refuse("is not UTF-8 text; save it as UTF-8");
  return text;
}

class ConfigReader {
 public:
  ConfigReader(std::string source, const core::Strings& environment, Notes& notes)
      : source_(std::move(source)), environment_(environment), notes_(notes) {}

  Layer read(const json::value& document) {
    if (!document.is_object()) throw core::environmentError(source_ + " must hold a JSON object");
    for (const auto& [key, value] : document.get_object()) {
      if (key == "decision") {
        readDecision(value);
      } else {
        add(layer_, given(upperCase(key), value));
      }
    }
    return std::move(layer_);
  }

 private:
  /// ajevt's block, whose keys stand for its variables.
  void readDecision(const json::value& block) {
    static const core::Strings variables = {
        {"endpoint", "JEV_ENDPOINT"}, {"model", "JEV_MODEL"},          {"auth", "JEV_API_KEY"},
        {"headers", "JEV_HEADERS"},   {"timeoutMs", "JEV_TIMEOUT_MS"}, {"retries", "JEV_RETRIES"}};
    if (!block.is_object()) given("decision", nullptr).refuse("must be an object");
    for (const auto& [key, value] : block.get_object()) {
      Given setting = given("decision." + std::string(key), value);
      const auto variable = variables.find(key);
      if (variable == variables.end()) {
        std::vector<std::string> known;
        for (const auto& each : variables) known.push_back(each.first);
        setting.refuse("is not a setting" + core::suggestion(key, known));
      }
      if (!setting.text.empty()) layer_.emplace(tableName(variable->second), std::move(setting));
    }
  }

  Given given(std::string name, const json::value& value) {
    Given setting{std::move(name), "", source_, Origin::config};
    json::value plain = resolved(value, setting);
    if (auto* members = plain.if_object()) {
      for (auto& member : *members) member.value() = resolved(member.value(), setting);
    }
    if (plain.is_string()) {
      setting.text = std::string_view(plain.get_string());
    } else if (plain.is_number() && !core::textOfScalar(plain)) {
      setting.refuse("is a number that cannot be kept as written; put it in quotes");
    } else if (!plain.is_null()) {
      setting.text = core::jsonText(plain);
    }
    return setting;
  }

  /// What `{"env": NAME}` or `{"file": PATH}` refers to; any other value as it is.
  json::value resolved(const json::value& value, const Given& setting) {
    if (!value.is_object() || value.get_object().size() != 1) return value;
    const std::string file = core::stringAt(value.get_object(), "file");
    if (!file.empty()) return json::value(secretFileText(file, setting));
    const std::string variable = core::stringAt(value.get_object(), "env");
    if (variable.empty()) return value;
    const auto found = environment_.find(variable);
    if (found != environment_.end()) return json::value(core::trimmed(found->second));
    notes_.push_back(setting.about(fmt::format("refers to {}, which is not set", variable)));
    return "";
  }

  std::string source_;
  const core::Strings& environment_;
  Notes& notes_;
  Layer layer_;
};

}  // namespace

fs::path userFolder(const core::Strings& environment, const std::string& variable,
                    const std::string& underHome) {
  const auto named = environment.find(variable);
  if (named != environment.end() && named->second.starts_with('/')) return named->second;
  const auto home = environment.find("HOME");
  if (home == environment.end() || home->second.empty()) return {};
  return fs::path(home->second) / underHome;
}

Layer callerLayer(const core::Strings& settings) {
  return layerOf(settings, "the given settings", Origin::caller);
}

Layer environmentLayer(const core::Strings& environment) {
  return layerOf(environment, "the environment", Origin::environment);
}

Layer dotenvLayer(const fs::path& path, Notes& notes) {
  Layer layer;
  std::error_code ignored;
  // A folder called .env is some Python project's virtual environment.
  if (!fs::is_regular_file(path, ignored)) return layer;
  const std::string text = core::readTextFile(path, maxFileBytes, configFault);
  std::optional<int> firstStray;
  for (const auto& line : core::parseDotenv(text, path.string())) {
    Given given{upperCase(line.name), line.value.value_or(""),
                fmt::format("{} (line {})", path.string(), line.number), Origin::dotenv};
    if (line.value) {
      add(layer, std::move(given));
    } else if (!tableName(given.name).empty()) {
      given.refuse("must be written NAME=value, with nothing after a closing quote");
    } else if (!firstStray) {
      firstStray = line.number;
    }
  }
  if (firstStray) {
    notes.push_back(fmt::format("{}, line {}: skipped, since it is not NAME=value", path.string(),
                                *firstStray));
  }
  return layer;
}

Layer configLayer(const fs::path& path, const core::Strings& environment, Notes& notes) {
  std::error_code ignored;
  if (fs::status(path, ignored).type() == fs::file_type::not_found) return {};
  const std::string text = core::readTextFile(path, maxFileBytes, configFault);
  if (core::trimmed(text).empty()) return {};
  return ConfigReader(path, environment, notes)
      .read(core::parseWrittenJson(text, path.string(), configFault));
}

}  // namespace jevbridge::setup
