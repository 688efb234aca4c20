#include <doctest/doctest.h>

#include <jevbridge/core/risk/requests.hpp>

using namespace jevbridge::core;

namespace {

/// "POST /path body", as one word for what it does.
std::string sortOf(const std::string& line, const std::string& type = "XHR") {
  const auto first = line.find(' ');
  const auto second = std::min(line.find(' ', first + 1), line.size());
  const Effect effect = effectOf(
      {line.substr(0, first), "https://app.example" + line.substr(first + 1, second - first - 1),
       type, line.substr(std::min(second + 1, line.size()))});
  if (effect.kinds.contains(RiskKind::purchase)) return "purchase";
  if (effect.kinds.contains(RiskKind::delete_)) return "delete";
  if (effect.kinds.contains(RiskKind::send)) return "send";
  if (effect.writes())
    return std::array{"slight", "write", "grave"}[static_cast<int>(effect.weight)];
  return std::array{"read", "telemetry", "signIn", "layout"}[static_cast<int>(effect.purpose)];
}

void checkAllAre(const std::string& sort, std::initializer_list<std::string> lines,
                 const std::string& type = "XHR") {
  for (const auto& line : lines) CHECK_MESSAGE(sortOf(line, type) == sort, line);
}

}  // namespace

TEST_CASE("reading by POST is no write") {
  checkAllAre(
      "read",
      {"GET /api/orders/7", "OPTIONS /api/orders/7/delete", "GET /api/payments?page=2",
       R"(POST /graphql {"query":"query Orders { orders { id deleteUrl } }"})",
       R"(POST /graphql {"query":"{ me { name } }"})",
       R"(POST /graphql {"query":"query A { a } mutation B { deleteA }","operationName":"A"})",
       R"(POST /graphql {"operationName":"GetBasket","extensions":{"id":"9f"}})",
       R"(POST /rpc {"jsonrpc":"2.0","method":"orders.list","id":1})",
       R"(POST /rpc {"jsonrpc":"2.0","method":"getPayments","id":1})",
       "POST /orders/search status=open", R"(POST /logs/_search {"size":5})",
       R"(POST /1/indexes/shop/queries {"requests":[]})", "POST /comments/preview text=hi",
       "POST /catalogue q=lamp&page=2&csrf_token=1", "POST /suche ort=Bern",
       "POST /posts/7/comments page=2&per_page=20", "POST /orders sort=date",
       R"(POST /api/query {"sql":"SELECT * FROM orders"})", "POST /search q=delete+account"});
}

TEST_CASE("what only looks like a read is a write") {
  checkAllAre("write", {R"(POST /graphql {"query":"mutation { ListCreate(name: \"x\") { id } }"})",
                        R"(POST /graphql [{"query":"{ a }"},{"query":"mutation { attempt }"}])",
                        R"(POST /graphql {"extensions":{"persistedQuery":{"sha256Hash":"9f"}}})",
                        R"(POST /rpc [{"method":"getA"},{"method":"frobnicate"}])",
                        "POST /saved-search q=lamp", "PUT /search q=lamp", "POST /lists name=Gifts",
                        "POST /submit", "POST /wiki page[title]=A", "POST /tell \"x\"",
                        R"(POST /api/events {"title":"Lunch","start":"12:00"})",
                        "POST /pages title=A&page=2", "PATCH /orders/7 note=x", "POST /checkout",
                        "POST /reviews stars=5", "POST /people status=banned&page=2",
                        "POST /orders status=open", "POST /payment-methods/7 nickname=x"});
  CHECK(sortOf("POST /notes/7 text=x", "Ping") == "write");
}

TEST_CASE("counters, sign-ins and layouts are the page's own business") {
  checkAllAre("telemetry",
              {"POST /g/collect?en=purchase", "POST /api/7/envelope/ {}", "POST /cdn-cgi/rum",
               R"(POST /api/events {"event":"click","action":"open"})", "POST /heartbeat"});
  checkAllAre("signIn", {"POST /oauth/token grant_type=refresh_token", "POST /auth/refresh",
                         "POST /users/sign_in user[email]=a", "POST /logout", "DELETE /session",
                         "POST / username=ada&password=x&remember=on", "POST /otp/send"});
  checkAllAre("layout", {"PUT /api/ui-state {}", R"(PATCH /me/preferences {"sidebarWidth":200})",
                         R"(PUT /api/workspaces/main {"data":{"layout-restorer":1}})"});
}

TEST_CASE("a write shows its kind") {
  checkAllAre(
      "delete",
      {"DELETE /files/7", "POST /files/7 _method=DELETE", "POST /files/7/delete",
       "POST /admin/ action=delete_selected", "POST /subscription/cancel",
       R"(POST /graphql {"query":"mutation Go { deleteProject(id: 7) { ok } }"})",
       R"(POST /rpc {"method":"vm.destroy"})", R"(PATCH /files/7 {"deleted":true})",
       R"(POST /api/query {"sql":"select 1; DROP TABLE orders"})", "POST /logs/_delete_by_query",
       "DELETE /api/logs", "GET /api/remove?id=7", "POST /account/delete email=a&password=x"});
  checkAllAre("purchase",
              {"POST /v1/charges", "POST /invoices/7/pay", "POST /api/orders",
               "POST /checkout/complete", R"(POST /gql {"query":"mutation { placeOrder }"})"});
  checkAllAre("send",
              {"POST /drafts/7/send", "POST /channels/7/messages", "POST /posts/7/publish"});
  checkAllAre("grave", {"PUT /members/7/role", "POST /api/tokens", "POST /pulls/7/merge",
                        R"(POST /api/query {"sql":"UPDATE users SET admin = 1"})"});
  checkAllAre("slight", {"POST /cart/add", "DELETE /cart/items/7", "PUT /repos/7/star",
                         R"(PATCH /todos/7 {"done":true})", "POST /notifications/7/read",
                         R"(POST /graphql {"query":"mutation { removeFromCart(id: 7) }"})"});
}

TEST_CASE("a visit writes only where its address says so") {
  checkAllAre("delete", {"GET /files/7/delete", "GET /index.php?action=delete&id=7"}, "Document");
  checkAllAre("grave", {"GET /requests/7/approve", "GET /post.php?action=spam&_wpnonce=9f"},
              "Document");
  checkAllAre(
      "read",
      {"GET /help/delete", "GET /docs/3/os.remove", "GET /invoices/7/pay", "GET /trash?page=2",
       "GET /blog/7/how-to-delete-a-file", "GET /?q=delete", "GET /files/7/confirm-delete"},
      "Document");
  CHECK(sortOf("GET /icons/16/delete.png", "Image") == "read");
}

TEST_CASE("a body's fields are read by its shape") {
  const auto listed = [](std::string_view body) {
    std::string all;
    for (const auto& [name, value] : bodyFieldsOf(body)) all += name + ":" + value + ";";
    return all;
  };
  CHECK(listed("a=1+2&b=%C3%A9%") == "a:1 2;b:é%;");
  CHECK(listed(R"({"a":{"b":[1,"x"]}})") == "a.b:1;a.b:x;");
  CHECK(
      listed(
          "--b\r\nContent-Disposition: form-data; name=\"a\"\r\n\r\n1\r\n--b\r\n"
          "Content-Disposition: form-data; name=\"f\"; filename=\"x.pdf\"\r\n\r\n\r\n--b--\r\n") ==
      "a:1;f:x.pdf;");
  CHECK(listed("just words") == ":just words;");
}

TEST_CASE("a parameter may delete, and a defence is no ordinary save") {
  checkAllAre("delete",
              {"GET /sql.php?db=shop&drop=customers", "GET /files.php?delete=7", "GET /dok/7/slet"},
              "Document");
  checkAllAre("read", {"GET /taxi?pickup=a&drop=b", "GET /shoes?remove=brand", "GET /mail?trash=1"},
              "Document");
  checkAllAre("grave", {"PUT /groups/sg-1/ingress a=1", "POST /zones/4/dns/records a=1",
                        R"(PUT /x {"from":"0.0.0.0/0"})", "POST /me iban=DE1"});
}

TEST_CASE("a SELECT, a look-up and a copy need no question") {
  checkAllAre("read", {R"(POST /api/dataset {"native":{"query":"SELECT count(*) FROM orders"}})",
                       "POST /sql/execute sql=select+a+from+b", "POST /h5/order.detail no=7",
                       "POST /horaires/resultats gare=Lyon", "POST /platby strana=2"});
  checkAllAre("slight", {"POST /files/f12/copy", "POST /trash/6/restore"});
  checkAllAre("write",
              {"POST /servers/7/copy", "POST /backups/7/restore", "POST /bank_details account_no=7",
               "POST /db sql=select+pg_terminate_backend(1)+from+a",
               "POST /db sql=select+a+from+b;call+x"});
}
