#pragma once

// The gate's vocabulary. Each list has a line or two per language: English, German, French,
// Spanish, Portuguese, Italian, Dutch, Russian, Chinese, Japanese, Korean. Entries are folded and
// separated by "|"; a final "*" allows any ending.

#include <string_view>

namespace jevbridge::core::words {

inline constexpr std::string_view purchase =
    "buy|purchase|pay|prepay|repay|order|reorder|preorder|pre order|donate|book|rent|reserve|bid|"
    "transfer|withdraw|deposit|top up|upgrade|renew|charge|refund|invest|sell|tip|pledge|wire|"
    "send money|send payment|make payment|make a payment|submit payment|confirm payment|"
    "complete payment|authorize payment|authorise payment|approve payment|schedule payment|"
    "complete checkout|confirm booking|complete booking|confirm reservation|complete reservation|"
    "complete donation|start subscription|confirm subscription|start membership|add funds|"
    "cash out|place bet|place trade|"
    "kaufen|kauf|bezahlen|zahlen|bestellen|zahlungspflichtig*|kostenpflichtig*|buchen|spenden|"
    "überweisen|überweisung|abheben|auszahlen|einzahlen|aufladen|mieten|bieten|gebot|verkaufen|"
    "reservieren|verlängern|bestellung ab*|bestellung aufgeben|bestellung bestätigen|"
    "zahlung bestätigen|zahlung ausführen|zahlung freigeben|buchung ab*|buchung bestätigen|"
    "acheter|achetez|payer|payez|commander|commandez|réserver|régler|virer|virement|enchérir|"
    "louer|vendre|recharger|renouveler|rembourser|faire un don|je donne|je commande|j achète|"
    "passer commande|passer la commande|valider la commande|valider ma commande|"
    "confirmer la commande|confirmer ma commande|finaliser la commande|confirmer le paiement|"
    "valider le paiement|confirmer l achat|confirmer la réservation|"
    "comprar|compra|pagar|paga|donar|reservar|transferir|transferencia|pujar|alquilar|vender|"
    "recargar|renovar|contratar|reembolsar|retirar fondos|retirar dinero|enviar dinero|"
    "realizar pedido|realizar el pedido|hacer pedido|confirmar pedido|finalizar pedido|"
    "confirmar pago|realizar pago|confirmar reserva|"
    "doar|encomendar|fazer pedido|confirmar pagamento|"
    "acquista*|ordina|ordina ora|prenota|dona|bonifico|conferma ordine|invia ordine|"
    "kopen|koop|betalen|betaal|bestel|boeken|doneren|overmaken|bestelling plaatsen|"
    "купить|оплатить|заказать|перевести|забронировать|пожертвовать|оформить заказ|"
    "购买|購買|支付|付款|下单|下單|提交订单|确认订单|转账|轉帳|汇款|充值|提现|捐款|捐赠|预订|续费|"
    "打赏|抢购|"
    "購入|注文する|注文を確定|注文確定|支払う|決済|送金|振込|振り込|寄付|予約する|予約を確定|入札|"
    "出金|"
    "구매|결제|주문하기|송금|이체|예약하기";

inline constexpr std::string_view deletion =
    "delete|remove|erase|destroy|wipe|purge|trash|discard|revoke|terminate|uninstall|unpublish|"
    "empty bin|drop table|drop database|factory reset|clear history|clear all data|clear data|"
    "close account|close my account|close your account|deactivate|cancel subscription|"
    "cancel my subscription|cancel order|cancel my order|cancel booking|cancel reservation|"
    "cancel membership|cancel plan|cancel my plan|lösch*|entfernen|verwerfen|vernichten|kündigen|"
    "stornieren|widerrufen|papierkorb leeren|in den papierkorb|konto schliessen|"
    "konto deaktivieren|supprim*|suppression|effacer|détruire|résilier|révoquer|retirer|"
    "vider la corbeille|fermer mon compte|clôturer|annuler la commande|annuler ma commande|"
    "annuler la réservation|annuler l abonnement|annuler mon abonnement|eliminar|elimina|borrar|"
    "suprimir|quitar|destruir|descartar|revocar|vaciar papelera|vaciar la papelera|cerrar cuenta|"
    "cerrar mi cuenta|cancelar suscripción|cancelar pedido|cancelar reserva|de baja|"
    "a la papelera|à la corbeille|excluir|apagar|remover|cancella|rimuovi|verwijder*|wissen|"
    "удалить|стереть|删除|刪除|移除|清空|销毁|注销账|取消订单|取消订阅|削除|消去|破棄|退会|解約|"
    "삭제|탈퇴|radera|ta bort|slet|slett|poista|usuń|skasuj|smazat|odstranit|vymazat|zmazať|"
    "odstrániť|törlés|törlése|töröl|törlöm|șterge|ștergere|sil|διαγραφή|видалити|изтрий|"
    "изтриване|obriši|izbriši|обриши|избриши|kustuta|dzēst|izdzēst|ištrinti|šalinti|pašalinti|"
    "esborra|suprimeix|eyða|fshi|hapus|padam|burahin|tanggalin|futa|xóa|ลบบัญชี|ลบไฟล์|ลบถาวร|"
    "ลบข้อมูล|حذف|احذف|מחק|מחיקה|מחיקת|हटाएं|हटाएँ|मिटाएं|মুছুন|মুছে ফেলুন";

/// With a word from `commitments`, ends one: "Cancel this order".
inline constexpr std::string_view cancelling =
    "cancel|annuler|cancelar|anular|annulla|annuleren|отменить|キャンセル";

inline constexpr std::string_view commitments =
    "order|subscription|membership|booking|reservation|plan|account|trial|appointment|commande|"
    "abonnement|réservation|pedido|suscripción|reserva|assinatura|ordine|abbonamento|prenotazione|"
    "bestelling|заказ|подписку|注文|予約";

inline constexpr std::string_view everything =
    "all|everything|everyone|alle|alles|allen|tout|tous|toutes|todo|todos|todas|tudo|tutto|tutti|"
    "все|全部|所有|すべて|모두";

inline constexpr std::string_view sending =
    "send|resend|publish|post|repost|tweet|retweet|reply|share|invite|broadcast|go live|deploy|"
    "go public|make public|submit review|submit comment|submit application|submit feedback|submit "
    "message|"
    "add comment|comment|"
    "senden|absenden|versenden|abschicken|verschicken|veröffentlichen|posten|antworten|teilen|"
    "einladen|kommentieren|anzeige aufgeben|inserieren|online stellen|mettre en ligne|"
    "envoyer|envoyez|publier|poster|répondre|partager|inviter|commenter|diffuser|"
    "enviar|envía|mandar|publicar|responder|compartir|invitar|comentar|"
    "compartilhar|postar|invia|pubblica|rispondi|condividi|"
    "verzenden|versturen|verstuur|publiceren|отправить|опубликовать|ответить|поделиться|"
    "发送|發送|傳送|发布|發佈|发表|回复|分享|转发|邀请|送信|投稿|公開する|返信|共有|보내기|전송|"
    "게시";

/// Sending words that, with nothing to type into nearby, only open an editor or a menu.
inline constexpr std::string_view composing =
    "reply|comment|share|antworten|kommentieren|teilen|répondre|commenter|partager|responder|"
    "comentar|compartir|rispondi|condividi|ответить|回复|分享|返信|共有";

/// Gives consent.
inline constexpr std::string_view agreeing =
    "agree|accept|accepting|consent|sign contract|sign agreement|sign document|sign and|e sign|"
    "zustimmen|stimme|akzeptier*|einverstanden|annehmen|unterschreiben|unterzeichnen|"
    "accepte*|consens|signer|acepto|aceptar|aceptas|acepta|de acuerdo|firmar|"
    "aceito|aceitar|concordo|accetto|accetta|akkoord|accepteren|"
    "принимаю|принять|согласен|соглашаюсь|同意|接受|签署|承諾|동의";

/// Gives consent even where no terms are in sight, as "Accept" on an invitation does not.
inline constexpr std::string_view agreeingOutright =
    "agree|i accept|zustimmen|stimme|ich akzeptiere|j accepte|acepto|concordo|accetto|同意|동의";

inline constexpr std::string_view havingRead =
    "have read|i've read|acknowledge|bound by|gelesen|j'ai lu|leído|li e|letto|gelezen|阅读|読み";

inline constexpr std::string_view legalTerms =
    "terms|conditions|agreement|contract|licence|license|eula|privacy policy|waiver|"
    "agb|nutzungsbedingungen|geschäftsbedingungen|bedingungen|vertrag*|lizenz*|datenschutz*|"
    "cgu|cgv|contrat|politique de confidentialité|términos|condiciones|contrato|licencia|"
    "política de privacidad|termos|termini|condizioni|voorwaarden|услови*|соглашени*|"
    "条款|條款|协议|協議|合同|隐私政策|規約|契約|약관";

/// What guards an account; with a word from `changing`, a change to its security.
inline constexpr std::string_view security =
    "password|passcode|passkey|pin|two factor|2fa|mfa|two step|2 step|authenticator|api key|"
    "token|jeton|令牌|access key|ssh key|security key|recovery|backup codes|"
    "security question|all devices|all sessions|other sessions|admin|administrator|ownership|"
    "passwort|kennwort|zwei faktor*|api schlüssel|wiederherstellung*|allen geräten|"
    "mot de passe|code secret|deux facteurs|double authentification|clé api|tous les appareils|"
    "contraseña|dos pasos|dos factores|doble factor|clave api|clave de api|"
    "todos los dispositivos|senha|wachtwoord|пароль|двухфактор*|"
    "安全手机|密保|密码|密碼|两步验证|双重验证|双重认证|密钥|パスワード|二段階認証|2段階認証|"
    "二要素認証|apiキー|"
    "비밀번호";

inline constexpr std::string_view changing =
    "change|update|reset|set|save|enable|disable|turn on|turn off|activate|add|create|generate|"
    "regenerate|rotate|make|grant|sign out|log out|"
    "ändern|aktualisieren|zurücksetzen|speichern|festlegen|aktivieren|deaktivieren|hinzufügen|"
    "erstellen|erzeugen|generieren|abmelden|"
    "modifier|changer|réinitialiser|enregistrer|mettre à jour|activer|désactiver|ajouter|générer|"
    "déconnecter|cambiar|actualizar|restablecer|guardar|activar|desactivar|añadir|generar|"
    "cerrar sesión|alterar|redefinir|cambia|modifica|wijzigen|изменить|сменить|отключить|"
    "解除|解绑|修改|更改|重置|设置|保存|开启|启用|关闭|停用|生成|変更|再設定|更新|有効|無効|발급|"
    "변경";

/// Changes an account's security without naming a credential.
inline constexpr std::string_view accountChange =
    "change email|change e mail|update email|authorize|authorise|grant access|allow access|"
    "e mail adresse ändern|e mail ändern|autorisieren|zugriff erlauben|zugriff gewähren|"
    "changer d adresse e mail|modifier l adresse e mail|autoriser|cambiar correo|"
    "cambiar el correo|autorizar|permitir "
    "acceso|授权|更换手机|更换邮箱|修改邮箱|メールアドレスを変更";

/// Phrases that hold a risky word and commit nothing. They are taken out of a label first.
inline constexpr std::string_view falseAlarms =
    "order history|order details|order status|order summary|order number|order by|sort order|"
    "track order|track your order|track my order|view order|review order|review your order|"
    "edit order|find order|purchase history|purchase orders|address book|phone book|how to buy|"
    "transfer history|pay later options|new post|edit post|view post|read post|next post|"
    "previous post|save post|preview post|post code|remove filter|remove filters|"
    "remove all filters|delete filter|remove from cart|remove from basket|remove from bag|"
    "remove from compare|remove from comparison|remove coupon|remove formatting|discard changes|"
    "send code|resend code|send verification code|send me a code|send sign in link|"
    "send login link|send magic link|show password|hide password|forgot password|"
    "forgot your password|do not|don t|hide tip|show tip|next tip|previous tip|we reply|"
    "filter entfernen|filter löschen|suche löschen|eingabe löschen|aus dem warenkorb entfernen|"
    "änderungen verwerfen|code senden|passwort vergessen|supprimer le filtre|"
    "supprimer les filtres|effacer les filtres|effacer la recherche|retirer du panier|"
    "supprimer du panier|envoyer le code|renvoyer le code|mot de passe oublié|quitar filtro|"
    "quitar filtros|borrar filtros|eliminar filtros|borrar búsqueda|quitar del carrito|"
    "eliminar del carrito|enviar código|seguir comprando|historial de compra*|购买记录|支付方式|"
    "付款方式|发送验证码|清空筛选|清空搜索|删除筛选|已删除|已发送|忘记密码|購入履歴|購入手続き|"
    "送信済み|削除済み|コードを送信|poista valinta|poista valinnat|poista mykistys|"
    "ta bort markering|xóa tìm kiếm|hapus pencarian|smazat hledání|keresés törlése|slet søgning";

/// Steps that lead somewhere, or back, and so commit nothing whatever form they are in.
inline constexpr std::string_view harmless =
    "cancel|back|previous|close|dismiss|no|not now|skip|keep|decline|reject|search|find|filter|"
    "sort|view|show|hide|edit|preview|review|help|learn more|add to|apply coupon|apply code|"
    "apply promo|draft|continue shopping|continue to|proceed to|go to|sign in|log in|login|signin|"
    "abbrechen|zurück|schliessen|nein|ablehnen|behalten|suchen|suche|filtern|anzeigen|bearbeiten|"
    "vorschau|hilfe|in den warenkorb|gutschein*|entwurf|weiter einkaufen|weiter zu*|zur kasse|"
    "anmelden|einloggen|"
    "annuler|retour|précédent|fermer|non|refuser|rechercher|filtrer|voir|afficher|modifier|aperçu|"
    "aide|ajouter au|brouillon|code promo|se connecter|connexion|me connecter|"
    "cancelar|volver|atrás|anterior|cerrar|rechazar|buscar|filtrar|ver|mostrar|editar|ayuda|"
    "vista previa|añadir al|agregar al|borrador|cupón|iniciar sesión|acceder|entrar|ir a|ir al|"
    "voltar|pesquisar|annulla|indietro|cerca|accedi|annuleren|terug|zoeken|inloggen|"
    "отмена|назад|найти|поиск|войти|"
    "取消|返回|上一步|关闭|拒绝|搜索|查询|筛选|查看|编辑|预览|加入购物车|草稿|登录|登入|"
    "キャンセル|戻る|閉じる|いいえ|検索|編集|プレビュー|カートに|下書き|ログイン|취소|검색|로그인";

/// Confirms whatever its form or dialog is about.
inline constexpr std::string_view confirming =
    "ok|okay|yes|confirm|submit|finish|complete|done|sure|go|approve|do it|"
    "ja|freigeben|signer|firmar|bestätigen|abschliessen|fertig*|ausführen|übermitteln|"
    "oui|confirmer|valider|terminer|finaliser|soumettre|"
    "sí|si|confirmar|finalizar|terminar|completar|listo|aceptar|"
    "sim|concluir|sì|conferma|bevestigen|да|подтвердить|"
    "确定|確定|确认|確認|提交|完成|是|はい|完了|実行|확인|제출";

/// Moves on, which commits only where the form itself shows that it does.
inline constexpr std::string_view proceeding =
    "continue|next|proceed|save|apply|start|subscribe|join|get|create|register|sign up|checkout|"
    "check out|weiter|fortfahren|speichern|abonnieren|starten|registrieren|erstellen|"
    "continuer|suivant|poursuivre|enregistrer|abonner|inscrire|créer|commencer|"
    "continuar|siguiente|guardar|suscribir*|registrar*|crear|empezar|"
    "continua|avanti|doorgaan|volgende|продолжить|далее|"
    "继续|繼續|下一步|保存|订阅|注册|开通|続ける|次へ|登録|계속|다음";

inline constexpr std::string_view saving =
    "save|update|speichern|aktualisieren|enregistrer|sauvegarder|guardar|actualizar|salvar|salva|"
    "opslaan|сохранить|保存|儲存|存草稿|저장";

inline constexpr std::string_view cardFields =
    "card number|credit card|debit card|cardnumber|cvv|cvc|ccv|iban|routing number|"
    "kartennummer|kreditkarte*|prüfnummer|numéro de carte|carte bancaire|cryptogramme|"
    "número de tarjeta|número de la tarjeta|tarjeta de crédito|número do cartão|numero carta|"
    "kaartnummer|номер карты|卡号|卡號|カード番号|카드 번호";

inline constexpr std::string_view amountFields =
    "amount|how much|betrag|wie viel|montant|importe|monto|cuánto|valor|importo|bedrag|сумма|金额|"
    "金額|금액";

inline constexpr std::string_view payeeFields =
    "recipient|payee|beneficiary|to account|account number|empfänger*|kontonummer|bénéficiaire|"
    "destinataire|beneficiario|destinatario|получатель|收款|振込先|送金先|받는";

/// Says that money is about to be taken.
inline constexpr std::string_view charging =
    "will be charged|be billed|charged to|charge your|charge my|we will charge|due now|due today|"
    "amount due|total due|to pay|card ending|ending in|per month|per year|a month|billed|"
    "belastet|abgebucht|zu zahlen|fällig|pro monat|monatlich|"
    "débité*|prélevé*|facturé*|à payer|par mois|se cobrará*|cobraremos|se cargará*|a pagar|al mes|"
    "terminada en|扣款|扣费|应付|待支付|实付|請求されます|お支払い金額|ご請求";

/// With an amount, the subject is an order or a payment.
inline constexpr std::string_view ordering =
    "total|payment|checkout|booking|donation|subscription|gesamt*|summe|zahlung*|bestellung|"
    "buchung|paiement|commande|réservation|pago|pedido|reserva|pagamento|totale|totaal|итого|"
    "合计|总计|总额|订单|合計|注文|합계";

inline constexpr std::string_view messageFields =
    "message|comment|reply|review|post|tweet|feedback|enquiry|inquiry|subject|chat|mind|"
    "contact|question|kontakt*|frage|anfrage|contacto|pregunta|consulta|反馈|意见|提问|联系|"
    "nachricht|kommentar|antwort|bewertung|betreff|mitteilung|commentaire|réponse|avis|objet|"
    "mensaje|comentario|respuesta|reseña|asunto|mensagem|messaggio|commento|bericht|"
    "сообщение|комментарий|消息|留言|评论|回复|正文|主题|メッセージ|コメント|本文|件名|問い合わせ|"
    "메시지|댓글";

inline constexpr std::string_view newPasswordFields =
    "new password|current password|old password|neues passwort|aktuelles passwort|altes passwort|"
    "neues kennwort|nouveau mot de passe|mot de passe actuel|ancien mot de passe|"
    "clave nueva|nueva clave|clave actual|nueva contraseña|contraseña nueva|contraseña actual|nova "
    "senha|nuova password|"
    "nieuw wachtwoord|новый "
    "пароль|新密码|旧密码|原密码|当前密码|新しいパスワード|現在のパスワード|새 비밀번호";

inline constexpr std::string_view irreversible =
    "cannot be undone|can t be undone|can not be undone|permanently|irreversible|forever|"
    "no way back|no undo|be deleted|be removed|be erased|be "
    "lost|deletion|deleting|unwiderruflich|endgültig|"
    "nicht rückgängig|gelöscht|irréversible|définitivement|no se puede deshacer|permanentemente|"
    "se eliminará*|se "
    "borrará*|безвозвратно|无法撤销|不可恢复|无法恢复|永久|元に戻せません|取り消せません";

/// On a button that must be pressed twice.
inline constexpr std::string_view askingOnceMore =
    "sure|really|confirm|confirmer|confirmar|conferma|bestätigen|wirklich|sicher";

inline constexpr std::string_view askingIfSure =
    "are you sure|do you really|do you want|you are about to|sind sie sicher|wirklich|möchten sie|"
    "êtes vous sûr*|voulez vous|seguro|segura|deseas|desea|tem certeza|sei sicuro|weet je zeker|"
    "вы уверены|确定要|确认要|是否|よろしいですか|しますか|하시겠습니까";

inline constexpr std::string_view again =
    "again|retry|resend|another|erneut|nochmal*|réessayer|nouveau|de nuevo|reintentar|novamente|"
    "riprova*|opnieuw|снова|повтор*|重试|再次|もう一度|再試行|다시";

inline constexpr std::string_view immediately =
    "now|click|place|confirm|jetzt|sofort|maintenant|ahora|ya|agora|ora|nu|сейчас|立即|今すぐ|지금";

inline constexpr std::string_view remembering =
    "remember|save|merken|speichern|anzeigen|mémoriser|afficher|recordar|mostrar|记住|显示|保存|"
    "表示";

inline constexpr std::string_view bins =
    "trash|bin|delete|papierkorb|corbeille|papelera|lixeira|cestino|prullenbak|回收站|ゴミ箱|"
    "휴지통|deleted|papperskorg*|kosz|papirkurv*|roskakori|koš|lomtár|kuka|coș de gunoi|"
    "çöp kutusu|κάδος|корзина|кошик|кошче|prügikast|sampah|thùng rác|ถังขยะ|المهملات|אשפה";

/// Risky verbs that are nouns before a long number, as in "Order 1042".
inline constexpr std::string_view numbered =
    "order|post|transfer|purchase|charge|comment|deposit|refund|bid|virement|compra|transferencia";

inline constexpr std::string_view signingUp =
    "create|register|sign "
    "up|join|registrieren|erstellen|inscrire|créer|registrar*|crear|注册|新規登録";

inline constexpr std::string_view searching =
    "search|find|filter|suche*|recherche*|buscar|búsqueda|pesquis*|cerca|zoek*|sök*|szukaj|ara|"
    "поиск|搜索|検索|검색|søg|søk|haku|hae|etsi|hled*|vyhled*|hľad*|caută|căutare|αναζήτηση|"
    "пошук|търс*|otsi*|meklē*|ieško*|paieška|cari|tìm kiếm|tafuta|ค้นหา|بحث|ابحث|جستجو|חיפוש|खोज*|"
    "搜尋|keresés*|pretraž*|pretrag*";

/// Words of `security` that also title pages that have nothing to do with it.
inline constexpr std::string_view looselySecurity = "admin|administrator|pin|recovery|token";

inline constexpr std::string_view cookies =
    "cookie*|куки|クッキー|쿠키|kakor|informasjonskaps*|eväste*|ciasteczk*|süti*|çerez*|küpsis*|"
    "sīkdat*|slapuk*|kolačić*|piškotk*|galetes|бисквитк*|kuki|vidakuzi|คุกกี้|עוגיות|تعريف الارتباط|"
    "کوکی|कुकी*|কুকি*";

}  // namespace jevbridge::core::words
