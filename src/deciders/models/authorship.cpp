#include "deciders/models/authorship.hpp"

#include <array>

#include <jevbridge/core/form/plan.hpp>
#include <jevbridge/core/form/secrets.hpp>
#include <jevbridge/core/text/lexicon/editing.hpp>

namespace jevbridge::deciders {

namespace {

using core::digitsOf;

constexpr std::size_t rememberedBytes = 1 << 20;
/// Phone, account and identity numbers are at least this long; dates and prices are shorter.
constexpr std::size_t identifyingDigits = 9;

constexpr std::string_view personalPurposes =
    "name given-name additional-name family-name nickname username email tel tel-national "
    "organization street-address address-line1 address-line2 address-level2 postal-code bday "
    "bday-day bday-month bday-year cc-name cc-exp cc-exp-month cc-exp-year";

// These are spelt as `core::wordsOf` spells them.

/// Personal only as a whole label: "Name" is, "Project name" is not.
constexpr std::string_view personalLabels = "name login user company nom nombre nome naam имя";
constexpr std::string_view personalWords =
    "surname firstname lastname fullname username email phone telephone tel mobile address street "
    "postcode postal zip birth birthday birthdate dob iban ssn passport cardholder "
    "vorname nachname benutzername telefon telefonnummer adresse anschrift strasse plz "
    "postleitzahl geburtsdatum prenom courriel naissance apellido apellidos correo telefono "
    "direccion nacimiento cognome indirizzo sobrenome telefone endereco voornaam achternaam "
    "фамилия телефон адрес";
constexpr auto personalPhrases = std::to_array<std::string_view>(
    {"first name",      "last name",      "full name",      "your name",    "given name",
     "family name",     "middle name",    "user name",      "contact name", "customer name",
     "guest name",      "passenger name", "name on",        "e mail",       "account number",
     "social security", "tax id",         "nom de famille", "nom complet",  "nombre completo",
     "ihr name",        "姓 名",          "氏 名",          "名 前",        "电 话",
     "電 話",           "邮 箱",          "地 址",          "住 所"});

bool isPersonalLabel(std::string_view label) {
  const std::string words = core::wordsOfKey(label);
  // A search box may list what it searches by.
  if (core::hasWords(words, "search")) return false;
  return (!core::contains(words, " ") && core::hasWords(personalLabels, words)) ||
         core::sharesWord(words, personalWords) ||
         std::ranges::any_of(personalPhrases,
                             [&](auto phrase) { return core::hasWords(words, phrase); });
}

/// The runs of `text` that consist of digits and the marks that group them.
std::vector<std::string_view> numbersIn(std::string_view text) {
  std::vector<std::string_view> numbers;
  for (auto start = text.find_first_of("0123456789"); start != std::string_view::npos;) {
    const auto end = std::min(text.find_first_not_of("0123456789 -()", start), text.size());
    const bool endsInTime = text.substr(end).starts_with(':');
    if (!endsInTime) numbers.push_back(text.substr(start, end - start));
    start = text.find_first_of("0123456789", end);
  }
  return numbers;
}

/// The year of a date written in figures; else empty.
std::string_view yearOf(std::string_view text) {
  if (text.size() != 10 || digitsOf(text).size() != 8 || core::contains(text, " ")) return {};
  if (text[4] == text[7] && !core::isDigit(text[4])) return text.substr(0, 4);
  return text[2] == text[5] && !core::isDigit(text[2]) ? text.substr(6) : std::string_view();
}

}  // namespace

bool asksPersonalData(const core::Control& field) {
  if (field.inputType == "search" || field.role == "searchbox") return false;
  if (field.inputType == "email" || field.inputType == "tel") return true;
  if (core::sharesWord(field.autocomplete, personalPurposes)) return true;
  if (!field.name.empty()) return isPersonalLabel(field.name);
  return std::ranges::any_of(field.aliases, isPersonalLabel);
}

bool mayCopyFromPage(std::string_view goal, const core::Control& field) {
  return !asksPersonalData(field) || core::Phrases(goal).has(core::words::copying);
}

Sources::Sources(std::string_view goal, const core::Inputs& inputs) : given_(core::wordsOf(goal)) {
  for (const auto& input : inputs) given_ += " | " + core::wordsOf(input.text);
}

void Sources::add(std::string_view text) {
  read_ += " | " + core::wordsOf(text);
  if (read_.size() > 2 * rememberedBytes) read_.erase(0, read_.size() - rememberedBytes);
}

bool Sources::hasPhrase(std::string_view text) const {
  const std::string words = core::wordsOf(text);
  return core::hasWords(given_, words) || core::hasWords(read_, words);
}

bool Sources::hasNumber(std::string_view text) const {
  const std::string wanted = digitsOf(text);
  const auto holds = [&](std::string_view number) {
    return core::contains(digitsOf(number), wanted);
  };
  return std::ranges::any_of(numbersIn(given_), holds) ||
         std::ranges::any_of(numbersIn(read_), holds);
}

/// The user's own words may be rearranged, and numbers and dates written another way.
bool Sources::gives(std::string_view text) const {
  const std::string words = core::wordsOf(text);
  if (words.empty() || hasPhrase(text)) return true;
  if (const auto year = yearOf(text); !year.empty()) return core::hasWords(given_, year);
  if (words.find_first_not_of("0123456789 .-") == std::string::npos) return hasNumber(text);
  return std::ranges::all_of(core::piecesOf(words),
                             [&](auto word) { return core::hasWords(given_, word); });
}

std::optional<std::string> Sources::objection(const core::Control* field,
                                              std::string_view text) const {
  if (text.empty()) return std::nullopt;
  if (field && core::holdsSecret(*field)) {
    return "that field takes a credential, which only a supplied secret may fill";
  }
  if (core::contains(text, core::redactedMark))
    return "hidden text can be entered only by its name";
  if (field && asksPersonalData(*field) && !gives(text)) {
    return "that field takes personal data, and the user did not give this";
  }
  std::string line(text);
  std::ranges::replace(line, '\n', ' ');
  for (const auto word : core::piecesOf(line)) {
    const auto at = word.find('@', 1);
    const bool isAddress = at != std::string_view::npos && word.find('.', at) < word.size() - 1;
    if (isAddress && !hasPhrase(word)) return "the user did not give that e-mail address";
  }
  for (const auto number : numbersIn(text)) {
    const bool dated = !yearOf(number.substr(0, 10)).empty();
    if (!dated && digitsOf(number).size() >= identifyingDigits && !hasNumber(number)) {
      return "the user did not give that number";
    }
  }
  return std::nullopt;
}

}  // namespace jevbridge::deciders
