#include "run/guard/perimeter.hpp"

#include <jevbridge/core/domains.hpp>

namespace jevbridge::run {

namespace {

class ListPerimeter final : public Perimeter {
 public:
  Async<> set(Scope&, const core::Task& task, const core::Settings& settings, std::string startUrl,
              Consent) override {
    allowed_ = {{settings.allowedDomains, "allowedDomains"},
                {task.allowedDomains, "allowedDomains"}};
    prohibited_ = {{settings.prohibitedDomains, "prohibitedDomains"},
                   {task.prohibitedDomains, "prohibitedDomains"}};
    site_ = core::siteOf(startUrl);
    if (const auto why = refusal(startUrl)) throw core::Stop(core::Status::blocked, *why);
    co_return;
  }
  std::string proxyServer() const override { return {}; }
  Async<> watch(Scope&, std::shared_ptr<browser::Context>,
                std::weak_ptr<browser::Window>) override {
    co_return;
  }
  std::optional<std::string> refusal(const std::string& text) const override {
    const auto url = core::parseUrl(text);
    if (!url || !url->isWeb()) return std::nullopt;
    for (const auto& list : prohibited_) {
      if (list.matches(*url)) return url->host + " is in prohibitedDomains.";
    }
    for (const auto& list : allowed_) {
      if (!list.empty() && !list.matches(*url)) return url->host + " is not in allowedDomains.";
    }
    return std::nullopt;
  }
  bool isHome(const std::string& url) const override { return core::siteOf(url) == site_; }
  std::string explained(std::string text, const std::string&) const override { return text; }
  std::vector<Refusal> takeRefusals() override { return {}; }
  void close() override {}

 private:
  std::vector<core::DomainList> allowed_;
  std::vector<core::DomainList> prohibited_;
  std::string site_;
};

}  // namespace

std::shared_ptr<Perimeter> Perimeter::create(IoExecutor) {
  return std::make_shared<ListPerimeter>();
}

}  // namespace jevbridge::run
