#pragma once

// How private an IP address is, after the IANA special-purpose address registries.

#include <arpa/inet.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace jevbridge::core {

/// From the most public to the most private. A run reaches its start page's space and those
/// before it, and never the last two.
enum class AddressSpace : std::uint8_t { internet, privateNetwork, loopback, linkLocal, reserved };

inline std::string_view spaceName(AddressSpace space) {
  constexpr std::array<std::string_view, 5> names = {"public", "private", "loopback", "link-local",
                                                     "reserved"};
  return names.at(static_cast<std::size_t>(space));
}

inline bool reaches(AddressSpace start, AddressSpace target) {
  return target <= start && target <= AddressSpace::loopback;
}

/// IPv6 in network order. An IPv4 address is held as ::ffff:a.b.c.d.
using Address = std::array<std::uint8_t, 16>;

/// Null for a name.
inline std::optional<Address> parseAddress(const std::string& host) {
  Address address{};
  const bool parsed = inet_pton(AF_INET6, host.c_str(), address.data()) == 1 ||
                      inet_pton(AF_INET6, ("::ffff:" + host).c_str(), address.data()) == 1;
  const bool dotted = host.find_first_of(".:") != std::string::npos;
  return parsed && dotted ? std::optional(address) : std::nullopt;
}

/// The addresses that share the first `bits` of `first`.
struct AddressRange {
  /// `bits` counts from the start of `network` as it is written, IPv4 or IPv6.
  AddressRange(const std::string& network, int prefixBits)
      : first(parseAddress(network).value_or(Address{})),
        bits(prefixBits + (network.find(':') == std::string::npos ? 96 : 0)) {}

  bool holds(const Address& address) const {
    const int whole = bits / 8;
    return std::equal(first.begin(), first.begin() + whole, address.begin()) &&
           (bits % 8 == 0 || (first.at(whole) ^ address.at(whole)) >> (8 - bits % 8) == 0);
  }

  Address first;
  int bits;
};

inline AddressSpace spaceOf(const Address& address) {
  using enum AddressSpace;
  // NAT64 and 6to4 carry an IPv4 address, at this offset, and lead wherever it does.
  static const std::vector<std::pair<AddressRange, int>> carriers = {{{"64:ff9b::", 96}, 12},
                                                                     {{"2002::", 16}, 2}};
  // The first range that holds the address decides.
  static const std::vector<std::pair<AddressRange, AddressSpace>> ranges = {
      {{"127.0.0.0", 8}, loopback},
      {{"::1", 128}, loopback},
      // Connecting to the unspecified address reaches this machine.
      {{"0.0.0.0", 32}, loopback},
      {{"::", 128}, loopback},
      {{"169.254.0.0", 16}, linkLocal},
      {{"fe80::", 10}, linkLocal},
      // Cloud metadata services that lie outside the link-local ranges.
      {{"100.100.100.200", 32}, reserved},
      {{"168.63.129.16", 32}, reserved},
      {{"fd00:ec2::", 32}, reserved},
      {{"fd20:ce::254", 128}, reserved},
      {{"10.0.0.0", 8}, privateNetwork},
      {{"100.64.0.0", 10}, privateNetwork},
      {{"172.16.0.0", 12}, privateNetwork},
      {{"192.168.0.0", 16}, privateNetwork},
      {{"198.18.0.0", 15}, privateNetwork},
      {{"fc00::", 7}, privateNetwork},
      {{"fec0::", 10}, privateNetwork},
      {{"64:ff9b:1::", 48}, privateNetwork},
      {{"0.0.0.0", 8}, reserved},
      {{"192.0.0.0", 24}, reserved},
      {{"192.0.2.0", 24}, reserved},
      {{"192.88.99.0", 24}, reserved},
      {{"198.51.100.0", 24}, reserved},
      {{"203.0.113.0", 24}, reserved},
      {{"224.0.0.0", 3}, reserved},
      {{"2001::", 32}, reserved},
      {{"2001:2::", 48}, reserved},
      {{"2001:db8::", 32}, reserved},
      {{"3fff::", 20}, reserved},
      {{"0.0.0.0", 0}, internet},
      {{"2000::", 3}, internet},
  };
  for (const auto& [range, offset] : carriers) {
    if (!range.holds(address)) continue;
    Address carried = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff};
    std::copy_n(address.begin() + offset, 4, carried.begin() + 12);
    return spaceOf(carried);
  }
  for (const auto& [range, space] : ranges) {
    if (range.holds(address)) return space;
  }
  return reserved;
}

/// The space of a canonical host that needs no look-up: an address, or a name under "localhost".
inline std::optional<AddressSpace> evidentSpace(const std::string& host) {
  if (host == "localhost" || host.ends_with(".localhost")) return AddressSpace::loopback;
  const auto address = parseAddress(host);
  return address ? std::optional(spaceOf(*address)) : std::nullopt;
}

}  // namespace jevbridge::core
