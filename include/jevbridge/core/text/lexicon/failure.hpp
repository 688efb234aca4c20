#pragma once

// How pages say that something went wrong, or right.

#include <string_view>

#include <jevbridge/core/text/phrases.hpp>

namespace jevbridge::core {

namespace words {

inline constexpr std::string_view failing =
    "error|errors|failed|failure|wrong|invalid|incorrect|unable|cannot|can t|could not|couldn t|"
    "try again|oops|sorry|unauthorized|unauthorised|forbidden|not allowed|not permitted|not saved|"
    "not sent|not valid|not accepted|not authorized|not authorised|not match|don t match|"
    "doesn t match|already taken|is taken|been taken|already exists|already in use|is in use|"
    "already registered|is required|too many|too long|too short|too large|timed out|"
    "access denied|permission denied|no permission|insufficient|"
    "fehler*|fehlgeschlagen|ungültig*|falsch*|konnte nicht|nicht gespeichert|bereits vergeben|"
    "erreur*|échec|échoué*|invalide|incorrecte|impossible|réessayer|déjà utilisé*|déjà pris*|"
    "inválid*|incorrect*|no se pudo|fallo|falló|ya existe|erro|falha|falhou|não foi possível|"
    "errore|errat*|non valid*|impossibile|fout*|mislukt|ongeldig*|onjuist*|misslyckades|ogiltig*|"
    "felaktig*|błąd|nieprawidłow*|nie udało|hata|hatalı|ошибк*|не удалось|неверн*|"
    "エラー|失敗|できません|正しくありません|无法|错误|失败|无效|錯誤|오류|실패";
/// These tell of a failure only where one is known to have happened.
inline constexpr std::string_view refusing =
    "problem|conflict|unavailable|offline|expired|out of stock|sold out|not found|not available|"
    "no longer|not enough|not recognized|not recognised|already|taken|required|must|exceed*|"
    "do not have|don t have|unknown|bad|limit reached|abgelaufen|bereits|déjà|obligatoire";
/// So do these, unless the action was itself a refusal.
inline constexpr std::string_view rejecting = "reject*|declin*|denied|deny|refus*|block*|lock*";
inline constexpr std::string_view succeeding =
    "success*|saved|done|added|created|updated|sent|deleted|removed|complete*|thank*|welcome|"
    "copied|gespeichert|erfolg*|enregistré*|succès|guardad*|éxito|salv*|sucesso|opgeslagen|成功";
inline constexpr std::string_view greeting = "welcome|willkommen|bienvenue|bienvenid*";
/// In the address or heading of the page that a visitor is turned away to.
inline constexpr std::string_view signInPages =
    "login|log in|logon|signin|sign in|anmelden|anmeldung|connexion|iniciar sesión|accedi|inloggen|"
    "войти|ログイン|登录|로그인";

}  // namespace words

/// "Could not save" does, and "No errors" does not.
inline bool tellsOfFailure(std::string_view text) {
  return Phrases(text)
      .without(
          "no error*|0 error*|without error*|0 failed|errors 0|failed 0|cannot be undone|"
          "can t be undone")
      .has(words::failing);
}

/// Whether `text` could be a page's word for the refusal of an action named `label`.
inline bool tellsOfRefusal(std::string_view text, std::string_view label) {
  const Phrases phrases(text);
  return tellsOfFailure(text) ||
         (phrases.has(words::refusing) && !phrases.has(words::succeeding)) ||
         (phrases.has(words::rejecting) && !Phrases(label).has(words::rejecting));
}

}  // namespace jevbridge::core
