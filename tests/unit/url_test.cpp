#include <doctest/doctest.h>

#include <random>

#include <jevbridge/core/web/domains.hpp>

using namespace jevbridge::core;

namespace {

bool matches(const std::string& pattern, std::string_view url) {
  const auto parsed = parseUrl(url);
  return parsed && DomainList({pattern}, "allowedDomains").matches(*parsed);
}

}  // namespace

TEST_CASE("a URL's host is the one that a browser would contact") {
  const std::pair<const char*, const char*> cases[] = {
      {"HTTPS://Example.COM./a b?c=[d]|e#f#g", "example.com"},
      {"http://a.test@b.test/", "b.test"},
      {"http://a.test:pw@x@b.test/", "b.test"},
      {"http://b.test\\@a.test/", "b.test"},
      {"http://b.test#@a.test/", "b.test"},
      {"http:b.test", "b.test"},
      {"http:///b.test", "b.test"},
      {" ht\ttp://b.te\nst/ ", "b.test"},
      {"http://%61.test/100%", "a.test"},
      {"http://Bücher.test/", "xn--bcher-kva.test"},
      {"http://127.1/", "127.0.0.1"},
      {"http://0x7f.0.0.01/", "127.0.0.1"},
      {"http://2130706433/", "127.0.0.1"},
      {"http://[0:0::1]:8080/", "::1"},
      {"blob:https://a.test/1234", "a.test"},
      {"data:text/html,<a href=//a.test>", ""},
      {"http://a.test%00.b.test/", ""},
      {"http://a.test:99999/", ""},
      {"a.test", ""},
  };
  for (const auto& [url, host] : cases) CHECK_MESSAGE(hostOf(url) == host, std::string(url));
}

TEST_CASE("a domain pattern matches parsed hosts, never look-alike text") {
  CHECK(matches("a.test", "https://a.test/"));
  CHECK(matches("a.test", "http://A.test.:8080/"));
  CHECK_FALSE(matches("a.test", "https://a.test.b.test/"));
  CHECK_FALSE(matches("a.test", "https://a.test@b.test/"));
  CHECK_FALSE(matches("a.test", "https://b.test/a.test"));
  CHECK_FALSE(matches("a.test", "https://www.a.test/"));
  CHECK_FALSE(matches("*", "data:text/html,a.test"));
  CHECK(matches("*.a.test", "https://a.test/"));
  CHECK(matches("*.a.test", "https://x.y.a.test/"));
  CHECK_FALSE(matches("*.a.test", "https://xa.test/"));
  CHECK(matches("https://A.test/", "https://a.test/page"));
  CHECK(matches("bücher.test", "https://xn--bcher-kva.test/"));
  CHECK(matches("::1", "http://[::1]:3000/"));
  CHECK(matches("a.test:443", "https://a.test/"));
  CHECK_FALSE(matches("a.test:8080", "https://a.test/"));
}

TEST_CASE("a pattern that is no host is an error naming its setting") {
  for (const char* pattern : {"", "a.*", "*a.test", "a.test/path", "a b", "me@a.test"}) {
    CHECK_THROWS_WITH_AS(DomainList({pattern}, "myList"), doctest::Contains("myList"), Error);
  }
}

TEST_CASE("a site is a registrable domain") {
  CHECK(siteOf("https://login.example.co.uk/") == "example.co.uk");
  CHECK(siteOf("https://ada.github.io/") != siteOf("https://bob.github.io/"));
  CHECK(siteOf("http://127.0.0.1:3000/") == "127.0.0.1");
  CHECK(siteOf("http://localhost:3000/") == "localhost");
  CHECK(siteOf("about:blank").empty());
}

TEST_CASE("references resolve against the page") {
  CHECK(resolveUrl("https://a.test/x/y?q=[1]", "../z w") == "https://a.test/z%20w");
  CHECK(resolveUrl("https://a.test/x/y", "/settings#top") == "https://a.test/settings#top");
  CHECK(resolveUrl("https://a.test/x/y", "?page=2") == "https://a.test/x/y?page=2");
  CHECK(resolveUrl("https://a.test/", "\\\\b.test/") == "https://b.test/");
  CHECK(parseUrl("\nblob:https://a.test/1").value().host == "a.test");
  CHECK(resolveUrl("http://127.0.0.1.test:81/a", "/b") == "http://127.0.0.1.test:81/b");
  CHECK(resolveUrl("http://127.0.0.1:81/a", "//1.test/b") == "http://1.test/b");
  CHECK(resolveUrl("file:///site/a.html", "b.html") == "file:///site/b.html");
}

TEST_CASE("a start page may be written as people write it") {
  CHECK(startUrl("example.com/docs") == "https://example.com/docs");
  CHECK(startUrl(" localhost:3000 ") == "http://localhost:3000");
  CHECK(startUrl("127.0.0.1/a") == "http://127.0.0.1/a");
  CHECK(startUrl("/etc/passwd") == "file:///etc/passwd");
  for (const char* text : {"", "missing.html", "./missing", "javascript:go()", "chrome://version",
                           "ftp://a.test/", "file:///no/such/file", "http://", "two words"}) {
    INFO(std::string(text));
    CHECK_THROWS_AS(startUrl(text), Error);
  }
}

TEST_CASE("any text parses to a canonical host or to nothing") {
  const std::vector<std::string> parts = {"http:", "file:", "/", "\\", "@", ":", "[",  "]",    "%",
                                          "%2e",   ".",     "a", "1",  "#", "?", "\t", "\xff", "é"};
  std::mt19937 random(5);
  for (int round = 0; round < 3000; ++round) {
    std::string text = round % 2 == 0 ? "http://" : "";
    for (auto count = random() % 9; count > 0; --count) text += parts[random() % parts.size()];
    const std::string host = hostOf(text);
    REQUIRE_MESSAGE(canonicalHost(host) == host, text);
    try {
      const std::string resolved = resolveUrl(round % 3 == 0 ? text : "http://a.test/b/c", text);
      REQUIRE_MESSAGE(parseUrl(resolved).has_value(), text);
    } catch (const Error& error) {
      REQUIRE(error.kind() == ErrorKind::usage);
    }
  }
}

TEST_CASE("a host may begin like an address") {
  for (const std::string text : {"https://10.0.0.1.example.org:8443/v1?a=1", "ws://u@1host/"}) {
    const auto uri = parseUri(text);
    REQUIRE(uri.has_value());
    CHECK(std::string(uri->buffer()) == text);
    CHECK(uri->host_address() == hostOf(text));
  }
  CHECK_FALSE(parseUri("/v1").has_value());
}
