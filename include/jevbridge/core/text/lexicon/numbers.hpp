#pragma once

// The words of amounts and dates.

#include <array>
#include <string_view>

namespace jevbridge::core::words {

inline constexpr std::string_view currencySigns = "$|€|£|¥|₹|₽|₩";
inline constexpr std::string_view currencyNames =
    "usd|eur|gbp|chf|jpy|cny|rmb|cad|aud|mxn|brl|inr|sek|nok|dkk|pln|czk|kr|kč|zł|руб|元|円|원";

inline constexpr std::string_view thousands = "k|thousand|tsd";
inline constexpr std::string_view millions = "million|millions|mio|mn|bn|billion";

/// Units of time, separated by spaces.
inline constexpr std::string_view millisecondUnits = "ms milliseconds";
inline constexpr std::string_view secondUnits =
    "s sec secs second seconds sek sekunde sekunden seconde secondes seg segundos";
inline constexpr std::string_view minuteUnits = "m min mins minute minutes minuten minuto minutos";
inline constexpr std::string_view hourUnits = "h hr hrs hour hours std";

inline constexpr auto smallNumbers =
    std::to_array<std::string_view>({"one", "two", "three", "four", "five", "six", "seven", "eight",
                                     "nine", "ten", "eleven", "twelve"});

/// English, German, French, Spanish, Italian, Portuguese, Dutch, the Nordic languages, Polish,
/// Czech, Turkish, Indonesian, Romanian, Hungarian, Russian and Ukrainian.
inline constexpr auto months = std::to_array<std::string_view>({
    "jan|janua*|jänner|janv*|ene|enero|gen|gennaio|janeiro|tammi*|sty|stycz*|leden|ledna|ocak|"
    "ianuarie|янв*|січ*",
    "feb|febr*|fév|févr*|febbraio|fevereiro|helmi*|lut|luty|lutego|únor*|şubat|фев*|лют*",
    "mar|march|mär|märz|mars|marzo|março|maart|mrt|marts|maalis*|marzec|marca|břez*|mart|maret|"
    "martie|március|мар|март*|берез*",
    "apr|april*|avr|avril|abr|abril|huhti*|kwi|kwie*|duben|dubna|nisan|апр*|квіт*",
    "may|mai|mayo|mag|maggio|maio|mei|maj|touko*|maja|květ*|mayıs|május|май|мая|трав*",
    "jun|june|juni|juin|junio|giu|giugno|junho|kesä*|cze|czerw*|červen|června|haziran|iunie|"
    "június|июн*|черв*",
    "jul|july|juli|juil*|julio|lug|luglio|julho|heinä*|lip|lipiec|lipca|červenec|července|temmuz|"
    "iulie|július|июл*|лип*",
    "aug|augus*|août|ago|agosto|elokuu*|sie|sierp*|srpen|srpna|ağustos|agustus|авг*|серп*",
    "sep|sept|septem*|septiembre|settembre|setembro|syys*|wrz|wrze*|září|eylül|szeptember|сен*|"
    "верес*",
    "oct|octob*|okt|oktob*|octubre|ott|ottobre|outubro|loka*|paź|paździer*|říjen|října|ekim|"
    "octombrie|окт*|жовт*",
    "nov|novem*|noviembre|marras*|lis|listopad*|kasım|noiembrie|ноя*|листоп*",
    "dec|decem*|dez|dezem*|des|desember|dic|diciembre|dicembre|joulu*|gru|grud*|prosin*|aralık|"
    "дек*|груд*",
});

}  // namespace jevbridge::core::words
