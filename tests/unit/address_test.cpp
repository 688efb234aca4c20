#include <doctest/doctest.h>

#include <jevbridge/core/web/address.hpp>

using namespace jevbridge::core;
using enum AddressSpace;

namespace {

void expectSpace(AddressSpace space, const std::vector<std::string>& hosts) {
  for (const auto& host : hosts) CHECK_MESSAGE((evidentSpace(host) == space), host);
}

}  // namespace

TEST_CASE("each address falls in its space, up to the edges of the ranges") {
  expectSpace(loopback, {"127.0.0.1", "127.255.255.255", "::1", "0.0.0.0", "::", "localhost",
                         "app.localhost"});
  expectSpace(privateNetwork,
              {"10.0.0.0", "10.255.255.255", "172.16.0.0", "172.31.255.255", "192.168.1.1",
               "100.64.0.0", "100.127.255.255", "fc00::1", "fdff::1"});
  expectSpace(linkLocal, {"169.254.0.0", "169.254.169.254", "fe80::1", "febf::1"});
  expectSpace(reserved,
              {"0.0.0.1", "224.0.0.1", "255.255.255.255", "192.0.2.1", "ff02::1", "2001:db8::1",
               "2001::1", "100::1", "::10.0.0.1", "100.100.100.200", "fd00:ec2::254"});
  expectSpace(internet, {"1.1.1.1", "9.255.255.255", "11.0.0.0", "172.15.255.255", "172.32.0.0",
                         "100.63.255.255", "100.128.0.0", "169.253.255.255", "223.255.255.255",
                         "2606:4700::1"});
}

TEST_CASE("an IPv4 address inside an IPv6 one keeps its space") {
  expectSpace(loopback, {"::ffff:127.0.0.1", "::ffff:7f00:1", "2002:7f00:1::", "64:ff9b::7f00:1"});
  expectSpace(linkLocal, {"::ffff:169.254.169.254", "2002:a9fe:a9fe::1", "64:ff9b::a9fe:a9fe"});
  expectSpace(internet, {"::ffff:1.1.1.1", "64:ff9b::1.1.1.1"});
}

TEST_CASE("a name has no evident space") {
  for (const char* name : {"example.com", "localhost.example.com", "notlocalhost", "cafe", ""}) {
    CHECK_FALSE(evidentSpace(name).has_value());
  }
}

TEST_CASE("a run reaches its own space and the more public, and never a link-local one") {
  CHECK(reaches(internet, internet));
  CHECK_FALSE(reaches(internet, privateNetwork));
  CHECK_FALSE(reaches(internet, loopback));
  CHECK(reaches(privateNetwork, internet));
  CHECK(reaches(privateNetwork, privateNetwork));
  CHECK_FALSE(reaches(privateNetwork, loopback));
  CHECK(reaches(loopback, privateNetwork));
  for (const auto start : {internet, privateNetwork, loopback, linkLocal, reserved}) {
    CHECK_FALSE(reaches(start, linkLocal));
    CHECK_FALSE(reaches(start, reserved));
  }
}
