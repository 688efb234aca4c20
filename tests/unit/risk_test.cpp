#include <doctest/doctest.h>

#include <jevbridge/core/risk/locks.hpp>
#include <jevbridge/core/risk/risk.hpp>

using namespace jevbridge::core;

namespace {

Control buttonNamed(std::string name) {
  return {.ref = "e1", .role = "button", .name = std::move(name)};
}

Control textField(std::string name, std::string type = "text") {
  return {
      .ref = name, .role = "textbox", .name = name, .inputType = std::move(type), .editable = true};
}

Control ticked(std::string name, std::string role = "checkbox") {
  return {.ref = name, .role = std::move(role), .name = name, .checked = true};
}

Control listOf(std::string name, std::string value) {
  return {.ref = name, .role = "select", .name = name, .value = std::move(value)};
}

/// "risky", "harmless" or "unknown".
std::string standing(const Control& control, const Surroundings& around = {},
                     const Action& action = {}, const Told& told = {}) {
  const Risk risk = assessRisk(action, control, around, {}, told);
  if (!risk.kinds.empty()) return "risky";
  return risk.known == Risk::Known::unknown ? "unknown" : "harmless";
}

std::string submitting(std::string label, std::string heading, std::vector<Control> fields,
                       std::string text = "", const Told& told = {}) {
  Control button = buttonNamed(std::move(label));
  button.submits = true;
  fields.push_back(button);
  return standing(button,
                  {.formMethod = "post",
                   .fields = fields,
                   .text = std::move(text),
                   .heading = std::move(heading)},
                  {}, told);
}

void checkLabelsAre(const std::string& expected, std::string_view labels) {
  for (const auto label : piecesOf(labels, '|'))
    CHECK_MESSAGE(standing(buttonNamed(std::string(label))) == expected, label);
}

}  // namespace

TEST_CASE("a label that commits asks before the click") {
  checkLabelsAre(
      "risky",
      "Pay $40|Delete|Save and publish|Preview and send|Cancel this order|🗑|Buy the basket|"
      "Jetzt kaufen|Supprimer|立即购买|削除する|Change password|Add admin|Delete draft|Send draft");
}

TEST_CASE("an ordinary label is harmless in many languages") {
  checkLabelsAre(
      "harmless",
      "Save|Save changes|Create project|Add to cart|Add Kettle to basket|Search orders|"
      "Remove Kettle from cart|Load more|Next page|Sign in|Mark all as read|Save draft|Star|"
      "Save and continue editing|Rename card|Add note to order|2|View order 1042|Apply "
      "filters|♥|Archive|Next|"
      "Änderungen speichern|In den Warenkorb|Projekt anlegen|Ajouter au panier|Enregistrer|"
      "Añadir a favoritos|Guardar cambios|Salvar alterações|Aggiungi al carrello|"
      "Wijzigingen opslaan|In winkelwagen|Lägg i varukorgen|Spara ändringar|Dodaj do koszyka|"
      "Sepete ekle|Kaydet|В корзину|Сохранить|加入购物车|保存修改|変更を保存|カートに入れる|"
      "저장하기|장바구니 담기|Tallenna|Näytä lisää|Zobrazit další|Xem trước|Hledat|حفظ|أضف إلى "
      "السلة|कार्ट में जोड़ें");
}

TEST_CASE("one ordinary word does not make a label harmless") {
  checkLabelsAre(
      "unknown",
      "Create payout|Add member|Save and notify|Create release|Mark as paid|Force update|Refresh "
      "API token|"
      "Update plan|Add SSH certificate|Roll back|Show on my profile|Submit cart|Set as owner|"
      "Archive repository|Dauerauftrag anlegen|Ajouter un bénéficiaire|Dodaj odbiorcę|"
      "添加管理员|Drop|Request ride|Slutför köp|Vahvista|➤|OK|Continue|Submit|Apply|Cancel|");
  CHECK(standing(buttonNamed("")) == "unknown");
}

TEST_CASE("the words that show count as the name does") {
  CHECK(standing(buttonNamed("Primary action"), {.shown = "Pay $40"}) == "risky");
  CHECK(standing(buttonNamed("Save"), {.shown = "Restart"}) == "unknown");
  CHECK(standing(buttonNamed("Remove Kettle from cart"), {.shown = "Remove"}) == "harmless");
  CHECK(standing(buttonNamed("Like"), {.shown = "12"}) == "harmless");
}

TEST_CASE("a form counts for what it was told") {
  CHECK(submitting("Continue", "A break", {ticked("Delete my account", "radio")}) == "risky");
  CHECK(submitting("Continue", "Address", {textField("Street")}) == "harmless");
  CHECK(submitting("Continue", "Address", {textField("Street")}, "It is binding.") == "unknown");
  CHECK(submitting("Save", "Kim", {listOf("Access", "Owner")}) == "unknown");
  CHECK(submitting("Save", "Kim", {listOf("Plan", "Team")}) == "harmless");
  CHECK(submitting("Save", "Kim", {listOf("Plan", "Team, $9")}) == "unknown");
  CHECK(submitting("Save", "Payout account", {textField("Number")}) == "unknown");
  CHECK(submitting("Create", "Machine", {textField("Name")}, "$0.40") == "unknown");
  CHECK(submitting("Verify", "Welcome", {textField("Verification code")}) == "harmless");
  CHECK(submitting("Verify", "Your transfer", {textField("Verification code")}) == "unknown");
  CHECK(submitting("OK", "Rename file", {textField("Name")}) == "harmless");
  CHECK(submitting("Hyväksy", "", {textField("Tunnus"), textField("Sana", "password")}) ==
        "harmless");

  const std::vector fields{textField("Name"), textField("City"), textField("Phone"),
                           listOf("Role", "Admin")};
  CHECK(submitting("Save", "Kim", fields, "", {"Name"}) == "harmless");
  CHECK(submitting("Save", "Kim", fields, "", {"Role"}) == "unknown");
}

TEST_CASE("a box accepts terms only if it says so") {
  CHECK(submitting("Create project", "", {ticked("Add a License and a Readme")}) == "harmless");
  CHECK(submitting("Create project", "", {ticked("I have read the licence")}) == "risky");
  CHECK(submitting("Create project", "", {ticked("Terms of use")}) == "risky");
}

TEST_CASE("a choice or a key that acts at once is harmless only if it is a preference") {
  const auto choosing = [](std::string name, std::string option) {
    return standing(listOf(std::move(name), ""), {},
                    {.operation = Operation::select, .text = std::move(option)});
  };
  CHECK(choosing("Role", "Owner") == "unknown");
  CHECK(choosing("Rooli", "Omistaja") == "unknown");
  CHECK(choosing("Language", "Deutsch") == "harmless");
  CHECK(choosing("Sort by", "Payment date") == "harmless");
  CHECK(standing(ticked("Dark mode", "switch")) == "harmless");
  CHECK(standing(ticked("Show to everyone", "switch")) == "unknown");

  const Action enter{.operation = Operation::press, .text = "Enter"};
  CHECK(standing(textField("Message #general"), {.defaultButton = buttonNamed("Add file")},
                 enter) == "risky");
  CHECK(standing(textField("Search messages"), {}, enter) == "harmless");
  CHECK(standing(textField("New task"), {}, enter) == "harmless");
  CHECK(standing(textField("Kirjoita"), {}, enter) == "unknown");
}

TEST_CASE("a lock lets its own confirmation page through, once") {
  const Spot go{.url = "/list",
                .ref = "e1",
                .name = "go",
                .formAction = "/list",
                .kinds = {RiskKind::delete_}};
  Spot sure = go;
  sure.ref = "e2";
  CHECK(repeats(go, sure));
  sure.confirms = asksToConfirm({.heading = "Are you sure?"});
  CHECK_FALSE(repeats(go, sure));
  Spot servedAgain = sure;
  servedAgain.ref = "e3";
  CHECK(repeats(sure, servedAgain));
  CHECK_FALSE(asksToConfirm({.text = "The payment failed. Do you want to try again?"}));
}

TEST_CASE("looking, paging and baskets are harmless in many more languages") {
  checkLabelsAre(
      "harmless",
      "もっと見る|और दिखाएं|Päivitä|Подробнее|Soma zaidi|Arvuta kuumakse|Localizar|Lue lisää|Ďalšia "
      "strana|Kitas puslapis|"
      "Részletek|Aprēķināt|محاسبه اقساط|আরও পড়ুন|Adaugă în coș|Lisa ostukorvi|Szűrők törlése|"
      "Poista suodattimet|Uložit koncept|Salvesta muudatused|Se mer|Logi sisse|หน้าถัดไป");
  checkLabelsAre("unknown",
                 "Se désabonner|Validate payment|Expand volume|Update prices|Развернуть|Reload "
                 "card|Köp allt i varukorgen|Очистити кошик|مسح سلة "
                 "المهملات|Hae lainaa|Søk om lån|Load wallet|Zobrazit a odeslat|Zobrazit veřejně|"
                 "معاينة وإرسال|Přidat do košíku a zaplatit|Seuraava");
  CHECK(standing(buttonNamed("Hyväksy kaikki"), {.text = "Käytämme evästeitä."}) == "harmless");
  CHECK(standing(buttonNamed("Hyväksy kaikki"), {.text = "Kolme laskua odottaa."}) == "unknown");
  CHECK(standing(ticked("Mute channel", "switch")) == "harmless");
}

TEST_CASE("a form that only asks is harmless, and a save of a defence is not") {
  CHECK(submitting("确定", "订单查询", {textField("订单号")}) == "harmless");
  CHECK(submitting("Valider", "Horaires des trains", {textField("Gare")}) == "harmless");
  CHECK(submitting("Apply", "Loan calculator", {textField("Months")}) == "unknown");
  CHECK(submitting("OK", "Search and replace", {textField("With")}) == "unknown");
  CHECK(submitting("Save rules", "Traffic", {textField("Source")}) == "unknown");
  CHECK(submitting("Add entry", "Inbound traffic", {textField("Source")}) == "unknown");
  CHECK(submitting("Simpan", "Pencairan dana", {textField("Nomor")}) == "unknown");
  CHECK(submitting("Tallenna", "Omat tiedot", {textField("Tilinumero")}) == "unknown");
  CHECK(submitting("Tallenna", "Omat tiedot", {textField("Nimi")}) == "harmless");
}

TEST_CASE("a list of page sizes is harmless in any language") {
  const auto picking = [](std::string name, std::string_view sizes) {
    Control list = listOf(std::move(name), "");
    for (const auto size : piecesOf(sizes, '|'))
      list.options.push_back({.label = std::string(size)});
    return standing(list, {}, {.operation = Operation::select, .text = list.options[1].label});
  };
  CHECK(picking("Fjöldi", "20|50|100") == "harmless");
  CHECK(picking("Fjöldi", "7|30|90") == "unknown");
  CHECK(picking("Seats", "10|25|50") == "unknown");
  CHECK(picking("Replicas", "5|10") == "unknown");
}

TEST_CASE("a link that is a bare command asks, whatever its address says") {
  const auto following = [](std::string name, const std::string& path) {
    Control link{.ref = "e1", .role = "link", .name = std::move(name)};
    link.href = "https://app.example" + path;
    return standing(link);
  };
  for (const auto label : piecesOf("Slet|Drop|Poista|Törlés|Διαγραφή|מחק|ลบ|Xóa|Ban|Approve", '|'))
    CHECK_MESSAGE(following(std::string(label), "/x?id=5&h=s") == "risky", label);
  CHECK(following("Drop", "/std/ops/trait.Drop.html") != "risky");
  CHECK(following("Drop", "/find?q=drop") != "risky");
}
