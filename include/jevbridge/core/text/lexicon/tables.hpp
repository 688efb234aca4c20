#pragma once

// The words around a table: what it holds in all, and how to get more of it.

#include <string_view>

namespace jevbridge::core::words {

/// "1 to 50".
inline constexpr std::string_view upTo = "to|through|bis|à|a|al|até|tot|t m|till|til|do|до|по";
/// "50 of 200".
inline constexpr std::string_view outOf =
    "of|out of|von|sur|de|di|van|av|af|z|ze|из|з|από|din|od|dari";
/// "Showing 50 of 200".
inline constexpr std::string_view showing =
    "showing|displaying|viewing|loaded|zeige|affichage de|mostrando|показано";
/// "200 results".
inline constexpr std::string_view records =
    "results|rows|records|entries|items|matches|ergebnisse|einträge|treffer|zeilen|résultats|"
    "lignes|entrées|resultados|registros|filas|risultati|righe|resultaten|rijen|wyników|"
    "результат*|запис*";
/// May stand around that.
inline constexpr std::string_view inAll = "total|in total|in all|found|insgesamt|gesamt|au total";
/// "Load more".
inline constexpr std::string_view more =
    "more|older|earlier|mehr|weitere|ältere|plus|más|mais|altri|altro|meer|fler|flere|lisää|"
    "więcej|další|ещё|еще|更多|もっと見る|더보기";

}  // namespace jevbridge::core::words
