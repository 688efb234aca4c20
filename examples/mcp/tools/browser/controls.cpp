#include "mcp/tools/browser/controls.hpp"

#include <fmt/ranges.h>

#include <set>
#include <sstream>

#include "common/wording.hpp"

namespace jevbridge::mcp {
namespace {

constexpr std::size_t pageSize = 100;

json::object button(std::string_view id, std::string_view label, std::string_view confirm = "") {
  json::object control{{"id", id}, {"kind", "action"}, {"label", label}};
  if (!confirm.empty()) control["confirm"] = confirm;
  return control;
}

json::object field(json::object control, std::string_view value) {
  control["kind"] = "text";
  control["value"] = value;
  return control;
}

json::object choice(json::object control, std::string_view value, const Texts& options,
                    std::size_t page = 0) {
  control["kind"] = "select";
  control["value"] = value;
  json::array& shown = control["options"].emplace_array();
  for (auto at = page * pageSize; at < options.size() && shown.size() < pageSize; ++at) {
    shown.push_back(json::object{{"label", options[at]}, {"value", options[at]}});
  }
  return control;
}

void addPaging(json::array& controls, const std::string& list, std::size_t page, std::size_t size) {
  if (page > 0) controls.push_back(button(list + "-prev", "Earlier " + list));
  if ((page + 1) * pageSize < size) controls.push_back(button(list + "-next", "Further " + list));
}

std::string joined(const Texts& texts) {
  return fmt::to_string(fmt::join(texts, ", "));
}

void checkValue(const json::object& control, const json::object& params) {
  const auto* value = params.if_contains("value");
  const auto isChosen = [&](const json::value& option) { return option.at("value") == *value; };
  const std::string kind = stringAt(control, "kind");
  if (kind == "action") return;
  if (!value || !value->is_string()) throw usageError("This control takes text.");
  if (kind == "select" && std::ranges::none_of(arrayAt(control, "options"), isChosen)) {
    throw usageError("That is not one of this control's options.");
  }
}

std::string checkLine(const json::object& check) {
  return fmt::format("{} {}: {}", flagAt(check, "passed") ? "✓" : "!", stringAt(check, "name"),
                     stringAt(check, "detail"));
}

}  // namespace

json::array Controls::mainControls(Errand& errand) {
  constexpr std::string_view asYou =
      "The tabs close, and the agent can act as this profile on every site. Sign-ins stay on disk.";
  std::string mode = errand.session.display;
  if (mode.empty()) mode = asciiLower(errand.policy.given("JEVBRIDGE_DISPLAY"));
  if (mode.empty() || mode == "visible") mode = mode.empty() ? "headless" : "host";
  json::array controls{button("doctor", "Check the set-up"),
                       choice(button("mode", "Display", "The tabs close. Host is your own screen."),
                              mode, {"xvfb", "headless", "host"})};
  Texts profiles = textsAt(errand.engine().ask("profiles.list"), "profiles");
  std::erase_if(profiles, Access::isTemporary);
  if (profilesPage_ * pageSize >= profiles.size()) profilesPage_ = 0;
  if (!profiles.empty()) {
    controls.push_back(choice(button("profile", "Saved profile", asYou), access_.profile(),
                              profiles, profilesPage_));
  }
  addPaging(controls, "profiles", profilesPage_, profiles.size());
  controls.push_back(field(button("create-profile", "New saved profile", asYou), ""));
  controls.push_back(button("login", "Sign in by hand",
                            "A window opens for you. The agent is paused until you finish here."));
  controls.push_back(field(button("origins", "Exact origins, between commas"), joined(origins_)));
  controls.push_back(button("sites", "Pick from Chromium's sites",
                            "The names of the sites that your Chromium has cookies for are read."));
  if (!origins_.empty()) {
    controls.push_back(button(
        "import", "Import these origins' cookies",
        fmt::format("The tabs close, and the agent can act as you on {}.", joined(origins_))));
  }
  controls.push_back(button("close", "Close the browser"));
  controls.push_back(button("logout", "Revoke all access"));
  return controls;
}

json::array Controls::loginControls() const {
  const bool saved = !access_.profile().empty();
  json::array controls;
  if (!saved) {
    controls.push_back(field(button("origins", "Exact origins, between commas"), joined(origins_)));
  }
  controls.push_back(button("finish-login", "I have signed in",
                            fmt::format("The agent can then act as you on {}.",
                                        saved ? "every site" : joined(origins_))));
  controls.push_back(button("logout", "Cancel, and revoke all access"));
  return controls;
}

json::array Controls::siteControls() const {
  json::array controls;
  controls.push_back(choice(button("pick-site", "Add a site"), "", *sites_, sitesPage_));
  addPaging(controls, "sites", sitesPage_, sites_->size());
  controls.push_back(button("sites-done", "Done"));
  return controls;
}

json::object Controls::view(Errand& errand) {
  json::array controls = access_.loginPending() ? loginControls()
                         : sites_               ? siteControls()
                                                : mainControls(errand);
  return {{"version", 1},
          {"title", "Browser"},
          {"revision", revision_},
          {"state", json::object()},
          {"body", fmt::format("{}\nChosen origins: {}", access_.summary(),
                               origins_.empty() ? "none" : joined(origins_))},
          {"controls", std::move(controls)}};
}

void Controls::reset() {
  origins_.clear();
  sites_.reset();
  rotate();
}

Async<json::object> Controls::act(Errand& errand, json::object params) {
  if (stringAt(params, "revision") != revision_) {
    throw usageError("The revision is stale; read the view again.");
  }
  const std::string id = stringAt(params, "action");
  const json::array controls = arrayAt(view(errand), "controls");
  const auto* control = std::ranges::find(
      controls, id, [](const json::value& each) { return stringAt(each.as_object(), "id"); });
  if (control == controls.end()) throw usageError("The view has no such control.");
  checkValue(control->as_object(), params);
  rotate();
  const std::string preview = co_await perform(errand, id, stringAt(params, "value"));
  json::object answer;
  answer["view"] = view(errand);
  if (!preview.empty()) answer["preview"] = preview;
  co_return answer;
}

Async<std::string> Controls::perform(Errand& errand, std::string id, std::string value) {
  if (id == "doctor") {
    const json::object report = co_await errand.ask("doctor", json::object());
    co_return fmt::to_string(fmt::join(describedAt(report, "checks", checkLine), "\n"));
  }
  if (id == "import") {
    const double count = co_await access_.importCookies(errand, origins_, Texts());
    co_return fmt::format("{} cookies were imported.", count);
  }
  if (id == "mode" && value == "host") value = "visible";
  if (id == "mode") co_await access_.changeDisplay(errand, value);
  if (id == "profile" || id == "create-profile") co_await access_.selectProfile(errand, value);
  const std::string firstPage = origins_.empty() ? "about:blank" : origins_.front();
  if (id == "login") co_await access_.beginLogin(errand, firstPage);
  if (id == "finish-login") co_await access_.finishLogin(errand, origins_);
  if (id == "sites") co_await listSites(errand);
  if (id == "close") co_await errand.closePage();
  if (id == "logout") co_await access_.revoke(errand);
  edit(id, value);
  co_return "";
}

void Controls::edit(const std::string& id, const std::string& value) {
  if (id == "origins" || id == "pick-site") {
    Texts origins = id == "origins" ? Texts() : origins_;
    std::istringstream given(value);
    for (std::string each; std::getline(given >> std::ws, each, ',');) origins.push_back(each);
    origins_ = exactOrigins(origins);
  }
  if (id == "sites-done") sites_.reset();
  std::size_t& page = id.starts_with("sites") ? sitesPage_ : profilesPage_;
  if (id.ends_with("-next")) ++page;
  if (id.ends_with("-prev")) --page;
}

Async<> Controls::listSites(Errand& errand) {
  std::set<std::string> sites;
  json::object page{{"limit", pageSize}, {"offset", 1}};
  while (true) {
    const json::object listed = co_await errand.ask("cookies.list", page);
    for (const auto& cookie : arrayAt(listed, "cookies")) {
      const std::string domain = stringAt(cookie.as_object(), "domain");
      sites.insert("https://" + domain.substr(domain.starts_with('.') ? 1 : 0));
    }
    if (!listed.contains("nextOffset")) break;
    page["offset"] = listed.at("nextOffset");
  }
  sites_.emplace(sites.begin(), sites.end());
  sitesPage_ = 0;
}

}  // namespace jevbridge::mcp
