#include <doctest/doctest.h>

#include <random>

#include <jevbridge/core/redaction/links.hpp>
#include <jevbridge/core/redaction/redaction.hpp>

using namespace jevbridge::core;

namespace {

std::string redact(const std::vector<std::string>& secrets, std::string_view text) {
  Redactor redactor;
  for (const auto& secret : secrets) redactor.add(secret);
  return redactor.redacted(text);
}

}  // namespace

TEST_CASE("a secret is found in every usual encoding") {
  for (const char* spelling : {
           "p@ss w/\"é&1",
           "p%40ss%20w%2F%22%C3%A9%261",
           "p%40ss+w%2f%22%c3%a9%261",
           "p@ss%20w/%22%C3%A9&1",
           "p%2540ss%2520w%252F%2522%25C3%25A9%25261",
           "p@ss w/&quot;&#233;&amp;1",
           "p@ss w\\/\\\"\\u00e9\\u00261",
           "P@SS W/\"é&1",
           "7040737320772f22c3a92631",
           "cEBzcyB3LyLDqSYx",
       }) {
    CHECK(redact({"p@ss w/\"é&1"}, fmt::format("<{}>", spelling)) == "<[redacted]>");
  }
}

TEST_CASE("a secret is found inside longer base64, wherever it starts") {
  // "a:hunter2-x", "ad:hunter2-x" and "ada:hunter2-x"
  for (const char* basic : {"YTpodW50ZXIyLXg=", "YWQ6aHVudGVyMi14", "YWRhOmh1bnRlcjIteA=="}) {
    CHECK(redact({"hunter2-x"}, basic).size() <= 8 + redactedMark.size());
    CHECK(contains(redact({"hunter2-x"}, basic), redactedMark));
  }
}

TEST_CASE("overlapping secrets leave no tail") {
  CHECK(redact({"abcd", "abcd1234"}, "abcd1234 abcd") == "[redacted] [redacted]");
  CHECK(redact({"abcdef", "defghi"}, "-abcdefghi-") == "-[redacted]-");
}

TEST_CASE("a short secret does not corrupt words, numbers and ids") {
  CHECK(redact({"e2"}, "e24 e2 the2") == "e24 [redacted] the2");
  CHECK(redact({"123"}, "order 41234, code%20123") == "order 41234, code%20[redacted]");
  CHECK(redact({"password"}, "Password") == "Password");
}

TEST_CASE("a card number is found as fields regroup it") {
  CHECK(redact({"4242424242424242"}, "4242 4242 4242 4242") == "[redacted]");
  CHECK(redact({"3782 822463 10005"}, "378282246310005") == "[redacted]");
}

TEST_CASE("the start of a secret is hidden where a text was cut short or typed so far") {
  CHECK(redact({"correct-horse-9"}, "was correct-hor…") == "was [redacted]…");
  CHECK(redact({"correct-horse-9"}, "typed correct-horse-") == "typed [redacted]");
  CHECK(redact({"Password1"}, "Password") == "Password");
}

TEST_CASE("no planted secret survives, and other text is untouched") {
  std::mt19937 random(7);
  const auto draw = [&](std::string_view alphabet, std::size_t size) {
    std::string text;
    while (text.size() < size) text += alphabet[random() % alphabet.size()];
    return text;
  };
  for (int round = 0; round < 500; ++round) {
    const std::string secret = "k" + draw("klm7%&+\\\"/ ;#", 5 + random() % 12) + "k";
    std::string escaped;
    for (const char c : secret) {
      const bool must = c == '%' || random() % 2 == 0;
      escaped += must ? fmt::format("%{:02x}", c) : std::string(1, c);
    }
    const std::string filler = draw("xyz &+\\;", random() % 20) + "x";
    REQUIRE(redact({secret}, filler) == filler);
    REQUIRE(redact({secret}, filler + secret + filler) == filler + "[redacted]" + filler);
    REQUIRE(redact({secret}, filler + escaped + filler) == filler + "[redacted]" + filler);
  }
}

TEST_CASE("a URL loses its password and secret-like parameters") {
  CHECK(withoutCredentials("https://ada:pw@a.test/?q=1&password=x#access_token=y&state=2") ==
        "https://ada:[redacted]@a.test/?q=1&password=[redacted]#access_token=[redacted]&state=2");
  CHECK(withoutCredentials("http://a.test:80/@ada?next=/b&token=") ==
        "http://a.test:80/@ada?next=/b&token=");
}

TEST_CASE("a credential in a URL is known by its name or its look") {
  const std::string jwt = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln";
  const std::string random = "q7Xk2LmP9vRt4ZbN8cWy3HdF";
  const std::string hex = "9f86d081884c7d659a2feaa0c55ad015";
  for (const auto& [before, secret, after] : std::vector<std::array<std::string, 3>>{
           {"https://a.test/back?code=", "4/0AX4XfWh", "&lang=de"},
           {"https://a.test/?code=", "482913", ""},
           {"https://a.test/f?sig=", "abcdef%2B", "#top"},
           {"https://a.test/f?X-Amz-Signature=", "00ff", ""},
           {"https://a.test/#/in?x=", jwt, ""},
           {"https://a.test/?t=", random, ""},
           {"https://a.test/?next=", "%2Fback%3Fjwt%3Dabc", ""},
           {"https://a.test/cart;jsessionid=", "A1", "?x=1"},
           {"https://a.test/password-reset/7/", "0f8fad5b-d9cb-469f-a165-70867728950e", "/"},
           {"https://a.test/d/", hex, "/view"},
           {"https://a.test/#/", random, ""},
           {"https://", "ghp_" + random, "@a.test/"}}) {
    const std::string clean = before + "[redacted]" + after;
    CHECK(withoutCredentials(before + secret + after) == clean);
    CHECK(withoutCredentials(clean) == clean);
    CHECK(withoutCredentialsInLinks("It is (" + before + secret + after + ").") ==
          "It is (" + clean + ").");
  }
  for (const std::string& url : std::vector<std::string>{
           "https://a.test/?code=DE&key=price&sort=name", "https://a.test/?code=SAVE10&zip=560001",
           "https://a.test/?q=" + random, "https://a.test/?orderId=" + hex,
           "https://a.test/o/0f8fad5b-d9cb-469f-a165-70867728950e", "https://a.test/commit/" + hex,
           "https://a.test/orders/" + hex, "https://a.test/p/iPhone-15-Pro-Max-256GB-Blue-Titanium",
           "https://a.test/login/two-factor-setup?next=/home", "/reset?token={token}"}) {
    CHECK(withoutCredentials(url) == url);
    CHECK(withoutCredentialsInLinks("at " + url + ", and/or so?") == "at " + url + ", and/or so?");
  }
}

TEST_CASE("secret-like names are told from their neighbours") {
  for (const char* name : {"password", "newPassword2", "Confirm password *", "API_KEY", "apiKey",
                           "pass", "PIN", "card_number", "CVV", "Passwort", "one-time code"}) {
    CHECK_MESSAGE(looksSecret(name), std::string(name));
  }
  for (const char* name : {"username", "passenger", "passport", "boarding pass", "Secretary",
                           "shipping", "Token name", "password hint", "max_tokens", "postcode"}) {
    CHECK_FALSE_MESSAGE(looksSecret(name), std::string(name));
  }
}
