#include "net/guard/forwarding.hpp"

#include <cstdlib>

namespace jevbridge::net {

Forwarding::Forwarding(const Destination& target, const Address& proxy)
    : origin_("http://" + target.hostHeader()) {
  if (!proxy.credentials.empty()) authorization_ = "\r\nProxy-Authorization: " + proxy.credentials;
}

std::string Forwarding::translate(std::string_view bytes) {
  constexpr std::string_view lengthField = "\r\ncontent-length:";
  std::string out;
  while (!bytes.empty()) {
    const auto taken = bytes.substr(0, bodyLeft_ > 0 ? bodyLeft_ : 1);
    bytes.remove_prefix(taken.size());
    if (bodyLeft_ > 0) {
      bodyLeft_ -= taken.size();
      out += taken;
    } else if (head_.append(taken).ends_with("\r\n\r\n")) {
      if (const auto at = core::asciiLower(head_).find(lengthField); at != std::string::npos) {
        bodyLeft_ = std::strtoull(&head_[at + lengthField.size()], nullptr, 10);
      }
      head_.insert(head_.find("\r\n"), authorization_);
      out += head_.insert(head_.find(' ') + 1, origin_);
      head_.clear();
    }
  }
  return out;
}

}  // namespace jevbridge::net
