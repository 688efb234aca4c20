#include "browser/tabs/emulating.hpp"

#include <jevbridge/core/task/devices.hpp>

namespace jevbridge::browser {

namespace {

/// `product` is the browser's own, such as "HeadlessChrome/140.0.1.2".
std::string userAgentOf(const core::Device& device, std::string_view product) {
  if (device.platform.starts_with("iP")) {
    return fmt::format(
        "Mozilla/5.0 ({}) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/26.0 Mobile/15E148 "
        "Safari/604.1",
        device.platform);
  }
  return fmt::format(
      "Mozilla/5.0 ({}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/{} {}Safari/537.36",
      device.platform, product.substr(product.find('/') + 1), device.mobile() ? "Mobile " : "");
}

Async<> grantPermissions(Scope& scope, Commons& commons, core::Emulation emulation) {
  const Context& context = *commons.context;
  if (context.attached && context.id.empty()) {
    if (!emulation.permissions || emulation.permissions->empty()) co_return;
    throw core::usageError(
        "permissions would also hold for the other tabs of an attached browser.");
  }
  if (!emulation.permissions && !emulation.geolocation) co_return;
  if (!emulation.permissions) emulation.permissions.emplace(1, "geolocation");
  json::object params;
  if (!context.id.empty()) params["browserContextId"] = context.id;
  commons.cdp().send("", "Browser.resetPermissions", params);
  params["setting"] = "granted";
  for (const std::string& name : *emulation.permissions) {
    json::object permission{{"name", name}};
    if (name == "midi-sysex") permission = {{"name", "midi"}, {"sysex", true}};
    if (name == "clipboard-write") permission["allowWithoutSanitization"] = false;
    params["permission"] = std::move(permission);
    const Reply granting = commons.cdp().send("", "Browser.setPermission", params);
    co_await granting.get(scope);
  }
}

/// Only the browser knows which time zones it has.
Async<> requireTimezone(Scope& scope, TabSet& tabs, std::string timezone) {
  // It checks a name only where none is in effect.
  for (const TabPtr& each : tabs.all())
    each->send(each->top(), "Emulation.setTimezoneOverride", {{"timezoneId", ""}});
  const TabPtr tab = tabs.active();
  const Reply trial =
      tab->send(tab->top(), "Emulation.setTimezoneOverride", {{"timezoneId", timezone}});
  try {
    co_await tab->answer(scope, trial);
  } catch (const ProtocolError& refusal) {
    if (!core::contains(refusal.what(), "Invalid")) co_return;
    for (const TabPtr& each : tabs.all()) each->emulate();
    throw core::usageError(
        fmt::format("timezone \"{}\" is not known. Write an IANA name, such as Europe/Zurich.",
                    core::shortened(timezone, 60)));
  }
}

}  // namespace

Async<> emulateIn(Scope& scope, Commons& commons, TabSet& tabs, core::Emulation emulation) {
  const TabPtr active = tabs.active();
  if (emulation.timezone != commons.options.emulation.timezone)
    co_await requireTimezone(scope, tabs, emulation.timezone);
  co_await grantPermissions(scope, commons, emulation);
  const core::Device* device = core::deviceNamed(emulation.device);
  if (device && emulation.userAgent.empty()) {
    const Reply asking = commons.cdp().send("", "Browser.getVersion");
    const json::object version = co_await asking.get(scope);
    emulation.userAgent = userAgentOf(*device, core::stringAt(version, "product"));
  }
  commons.options.emulation = std::move(emulation);
  for (const TabPtr& tab : tabs.all()) tab->emulate();
  // Commands are taken in order, so the page has its shape when this is answered.
  const Reply ping = active->send(active->top(), "Runtime.evaluate", {{"expression", "0"}});
  co_await active->taken(scope, ping);
}

}  // namespace jevbridge::browser
