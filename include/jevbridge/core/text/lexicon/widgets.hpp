#pragma once

// What the small buttons inside widgets are called.

#include <string_view>

#include <jevbridge/core/text/lexicon/answers.hpp>

namespace jevbridge::core::words {

/// Onwards and backwards.
inline constexpr Opposites turning{
    "next|forward|right|later|weiter|nächster|nächstes|vor|suivant|suivante|siguiente|sig|"
    "successivo|succ|próximo|seguinte|volgende|nästa|neste|næste|seuraava|następny|dalej|další|"
    "következő|sonraki|ileri|следующий|вперед|далее|наступний|次|翌|下个|下一|下個|다음",
    "prev|previous|back|left|earlier|zurück|vorheriger|vorheriges|voriger|précédent|précédente|"
    "anterior|ant|precedente|prec|vorige|föregående|förra|forrige|edellinen|poprzedni|wstecz|"
    "předchozí|előző|önceki|geri|предыдущий|назад|попередній|前|上个|上一|上個|이전"};

inline constexpr std::string_view monthUnit =
    "month|monat|mois|mes|mese|maand|månad|måned|kuukausi|miesiąc|měsíc|hónap|ay|месяц|місяць|月|"
    "달";

inline constexpr std::string_view yearUnit =
    "year|jahr|année|año|anno|ano|jaar|år|vuosi|rok|év|yıl|год|рік|年|년|해";

/// What a calendar's other arrows turn by.
inline constexpr std::string_view otherUnits = "years|decade|century|day|week";

/// The icon that opens a date picker.
inline constexpr std::string_view calendar =
    "calendar|date|datepicker|picker|event|kalender|datum|calendrier|calendario|fecha|data|"
    "kalendarz|kalendář|takvim|календарь|カレンダー|日历|달력|📅|📆|🗓";

/// The button that opens or closes a branch.
inline constexpr std::string_view twisties =
    "expand|collapse|toggle|arrow|chevron|caret|triangle|twisty|unfold|fold|plus|minus|aufklappen|"
    "zuklappen|développer|réduire|expandir|contraer";

/// The button without which what was ticked in a list does not count.
inline constexpr std::string_view applying =
    "apply|ok|done|save|confirm|submit|update|filter|add|show results|anwenden|übernehmen|fertig|"
    "speichern|appliquer|valider|enregistrer|aplicar|guardar|applica|salva|toepassen|opslaan|"
    "zastosuj|применить|适用|应用|确定|適用|적용";

}  // namespace jevbridge::core::words
