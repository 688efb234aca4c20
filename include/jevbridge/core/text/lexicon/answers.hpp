#pragma once

// Yes and no, in all their forms.

#include <string_view>

namespace jevbridge::core::words {

/// A concept and its opposite. Each list has its plainest words first.
struct Opposites {
  std::string_view yes;
  std::string_view no;
};

/// What a value or a label says of a switch.
inline constexpr Opposites truth{
    "true|yes|y|on|1|x|checked|enabled|ja|oui|sí|sim|tak|да|是|はい|예|ein|an",
    "false|no|n|off|0|unchecked|disabled|nein|non|não|nee|nej|nie|нет|否|いいえ|아니요|aus"};

/// The buttons of a dialog.
inline constexpr Opposites answers{
    "ok|yes|confirm|accept|continue|okay|got it|ja|bestätigen|weiter|oui|confirmer|continuer|sí|"
    "aceptar|confirmar|sim|conferma|bevestigen|tak|да|ок|确定|确认|是|はい|확인|예",
    "cancel|no|dismiss|close|×|✕|x|no thanks|not now|never mind|go back|keep|keep it|keep open|"
    "abbrechen|nein|schließen|annuler|non|fermer|cancelar|cerrar|não|fechar|annulla|chiudi|"
    "annuleren|nee|sluiten|avbryt|nej|anuluj|nie|отмена|нет|取消|否|キャンセル|いいえ|취소"};

/// They deny the words that follow.
inline constexpr std::string_view denials =
    "not|no|non|never|none|nothing|nobody|neither|nor|without|cannot|can't|couldn't|don't|"
    "doesn't|didn't|isn't|aren't|wasn't|weren't|hasn't|haven't|hadn't|won't|dont|unable|"
    "failed to|yet to|nicht|kein|keine|keinen|nie|ohne|pas|jamais|aucun|aucune|sans|impossible|"
    "nunca|ningún|ninguna|sin|não|sem|nessun|senza|niet|geen|inte|ej|ikke|не|нет|без";

/// They deny the one word that follows.
inline constexpr std::string_view hedges =
    "partially|partly|almost|nearly|half|teilweise|partiellement|parcialmente|"
    "未|不|没|没有|无法|無法|非|미|안";

/// They deny the words before them.
inline constexpr std::string_view lateDenials =
    "not|failed|is not|was not|were not|are not|has not|has failed|could not|cannot|can't|"
    "couldn't|wasn't|isn't|does not|doesn't|nicht|fehlgeschlagen|"
    "されませ|されていませ|できませ|しませ|していませ|に失敗|失败|失敗|실패|되지 않";

/// They begin a clause that a denial before them does not reach.
inline constexpr std::string_view conjunctions = "and|but|so|und|aber|et|mais|y|pero";

}  // namespace jevbridge::core::words
