#pragma once

// Words that keep a control from passing as harmless. None of them asks by itself: it leaves the
// control unknown, so that its writes are held. They cover the languages of ordinary.hpp.

#include <string_view>

namespace jevbridge::core::words {

/// Money, access, publicity, other people, the law and running systems.
inline constexpr std::string_view graveThings =
    "payment*|payout*|payee*|payroll|salary|beneficiary|recipient*|bank|iban|card|billing|"
    "invoice|funds|money|credit|credits|balance|wallet|plan|subscription*|renew*|seat|seats|"
    "add on|addon|budget|bid|bet|trade|position|loan|debit|autopay|limit|order|booking|"
    "reservation|admin*|owner*|role*|permission*|privilege*|access|superuser|root|sudo|staff|"
    "moderator|manager|maintainer|member*|collaborator*|user|users|guest*|delegate|key|keys|"
    "token*|secret*|credential*|password*|passkey*|2fa|mfa|two factor|two step|sso|security|"
    "recovery|device*|public*|everyone|anyone|visib*|live|online|shar*|forward*|auto reply|"
    "webhook*|integration*|invit*|announcement*|campaign*|broadcast*|release*|listing|attendees|"
    "customers|subscribers|signature|contract*|claim|dispute|tax return|production|prod|server*|"
    "instance*|cluster*|database*|dns|domain*|firewall|certificate*|backup*|retention|protection|"
    "maintenance|new email|login email|sign in email|new phone|published|suspended|banned|"
    "cancelled|canceled|refunded|terminated|deactivated|approved|rejected|veröffentlicht|"
    "gesperrt|publié|publicado|encryption|allowlist|whitelist|blocklist|blacklist|spam|policy|"
    "default branch|danger*|zahlung*|auszahlung*|empfänger*|dauerauftrag|lastschrift*|"
    "bankverbindung|karte|tarif*|abo|abonnement*|guthaben|bestellung|buchung|rolle*|recht*|"
    "berechtigung*|zugriff*|zugang*|inhaber*|eigentümer*|besitzer*|mitglied*|benutzer|schlüssel|"
    "passwort|öffentlich*|sichtbar*|freigabe*|weiterleitung*|einladung*|vertrag*|paiement*|"
    "virement*|prélèvement*|bénéficiaire*|carte|forfait|offre|commande|rôle*|droit*|accès|"
    "propriétaire|membre*|utilisateur*|clé|mot de passe|publique|partag*|contrat|pago*|"
    "beneficiari*|destinatari*|tarjeta|banco|bancari*|suscripción|pedido|rol|permiso*|acceso|"
    "propietari*|miembro*|usuario*|clave|contraseña|pagamento*|pix|cartão|plano|assinatura|"
    "função|permiss*|acesso|proprietári*|membro*|senha|chave|compart*|convite*|bonifico|carta|"
    "piano|abbonamento|ordine|ruolo|permess*|accesso|amministrator*|utente|chiave|pubblic*|"
    "betaling*|begunstigde|rekening*|beheerder*|eigenaar|toegang|lid|gebruiker*|sleutel|"
    "wachtwoord|openbaar|betalning*|mottagare|överföring*|autogiro|kort|roll|ägare|behörighet*|"
    "åtkomst|medlem*|nyckel|lösenord|offentlig*|publik*|modtager|mottaker|adgang|tilgang|ejer|"
    "eier|płatnoś*|przelew*|odbiorc*|zleceni*|kartę|subskrypcj*|zamówieni*|rola|rolę|uprawnieni*|"
    "dostęp|właściciel*|użytkownik*|klucz|hasło|ödeme*|alıcı*|havale|talimat*|kart|abonelik*|"
    "sipariş*|yönetici*|yetki*|erişim*|sahi*|üye*|kullanıcı|anahtar*|şifre*|herkese|плат*|"
    "выплат*|автоплат*|перевод*|получател*|карт*|тариф*|подписк*|заказ*|роль|права|доступ*|"
    "админ*|владел*|участник*|пользовател*|ключ*|парол*|публичн*|всем|付款|支付|收款|转账|银行卡|"
    "套餐|订单|续费|角色|权限|管理员|所有者|成员|密钥|密码|公开|所有人|支払|振込|口座|カード|"
    "プラン|注文|ロール|権限|管理者|オーナー|メンバー|キー|パスワード|公開|결제|계좌|카드|요금제|"
    "주문|역할|권한|관리자|소유자|멤버|비밀번호|공개|rule|rules|port|ports|proxy|privacy|sharing|"
    "redirect*|regel*|règle*|regra*|regol*|sicherheit*|sécurité|seguridad|segurança|sicurezza|"
    "beveiliging*|säkerhet*|sikkerhe*|bezpieczeństw*|güvenlik|безопасност*|安全|セキュリティ|"
    "보안|maksu*|tilinumero|pankki*|salasan*|rooli*|käyttöoikeu*|ylläpitäj*|julki*|platb*|"
    "platob*|výplat*|číslo účtu|bankovn*|heslo|oprávn*|správce|veřejn*|verejn*|zabezpeč*|"
    "fizetés*|kifizetés*|bankszámla*|számlaszám|jelszó*|szerepkör*|jogosultság*|nyilvános|"
    "biztonság*|plată|plăți|cont bancar|parol*|permisiun*|securitate|πληρωμ*|τραπεζ*|"
    "κωδικός πρόσβασης|ρόλος|δικαιώματα|δημόσι*|ασφάλεια*|виплат*|рахун*|публічн*|безпек*|адмін*|"
    "плащан*|сметка|роля|plaćanj*|lozink*|uloga|ovlasti|javno|geslo|plačil*|makse*|pangakonto|"
    "kontonumber|õigused|avalik*|maksājum*|loma|mokėjim*|sąskait*|slaptažod*|vaidmuo|contrasenya|"
    "pagament*|pembayaran|pencairan|kata sandi|peran|akses|izin|keamanan|langganan|bayad|malipo|"
    "benki|nenosiri|thanh toán|ngân hàng|mật khẩu|vai trò|quyền|công khai|bảo mật|ชำระ|ธนาคาร|"
    "รหัสผ่าน|บทบาท|สิทธิ์|สาธารณะ|الدفع|البنك*|المستفيد|الآيبان|كلمة المرور|الدور|الصلاحي*|صلاحي*|"
    "الأمان|پرداخت|شبا|رمز|دسترسی|תשלום|בנק|הבנק|סיסמה|תפקיד|הרשא*|ציבורי|אבטחה|भुगतान|बैंक|पासवर्ड|"
    "भूमिका|सार्वजनिक|পেমেন্ট|ব্যাংক|পাসওয়ার্ড|regla|reglas|firmware|set price|"
    "change price|fraud*|předplatné|előfizetés*|tilaus*|підписк*|pretplat*|الاشتراك|"
    "update prices";

inline constexpr std::string_view plans = "plan|tarif|forfait|plano|piano|тариф|套餐|プラン|요금제";

/// Phrases with such a word that are about nothing of the sort.
inline constexpr std::string_view notGrave =
    "billing address|sort order|order by|order date|order status|order updates|key result|"
    "user name|user profile|user settings|public profile|business card|flash card|meal plan|"
    "test plan|lesson plan|release notes|add card|add a card|move card|card title|card view|"
    "license plate";

/// What is done to people and systems, and is no mere save.
inline constexpr std::string_view graveActs =
    "approve|reject|deny|ban|block|suspend|kick|promote|demote|grant|merge|restart|reboot|stop|"
    "shut down|shutdown|power off|kill|drop|truncate|flush|prune|reset|restore|revert|roll back|"
    "rollback|overwrite|replace|force|run|execute|launch|apply|submit|sign|void|cancel|end|leave|"
    "disable|disconnect|unlink|lock|freeze|report|notify|email all|close|unsubscribe|paid|shipped|"
    "add review|add answer|add message|add response|"
    "final*|archive all|archive repo*|archive project|archive channel|archive workspace|"
    "archive organi*|genehmigen|freigeben|sperren|neu starten|zurücksetzen|überschreiben|bezahlt|"
    "approuver|bloquer|bannir|redémarrer|écraser|payée|aprobar|bloquear|reiniciar|sobrescribir|"
    "pagad*|aprovar|approva|blocca|riavvia|goedkeuren|blokkeren|godkänn|zatwierdź|zablokuj|onayla|"
    "одобрить|заблокировать|批准|封禁|重启|覆盖|承認|再起動|上書き|승인|차단";

/// Says that something will reach beyond the page, or cannot be taken back.
inline constexpr std::string_view warnings =
    "be notified|be emailed|be sent|be published|be paid|be debited|be cancelled|be canceled|"
    "be signed out|be replaced|be overwritten|be visible|will receive|will email|will send|"
    "will lose|lose access|full access|full control|visible to|anyone with|everyone|publicly|"
    "go live|goes live|immediately|binding|non refundable|is final|can't be changed|"
    "cannot be changed|downtime|per hour|per seat|per user|warning|subscribers|recipients|"
    "followers|mailing list|abonnenten|abonnés|suscriptores|"
    "benachrichtigt|verbindlich*|kostenpflichtig*|sofort|öffentlich|für alle|achtung|"
    "sera envoyé*|seront envoyé*|recevr*|immédiatement|visible par|définiti*|se enviará*|recibirá*|"
    "inmediat*|visible para|será enviad*|imediat*|não pode ser desfeit*|cobrad*|addebit*|"
    "irreversibil*|immediat*|onmiddellijk|ongedaan|afgeschreven|debiteras|dras från|ångras|"
    "omedelbart|nieodwracaln*|cofnąć|natychmiast|obciąż*|geri alınamaz|tahsil|списан*|спишем|"
    "необратим*|нельзя отменить|立即生效|将发送|所有人可见|送信されます|公開されます|되돌릴 수 없|"
    "청구";

/// To untick one of these publishes.
inline constexpr std::string_view secluded =
    "privat*|privé*|privad*|hidden|restricted|draft|prywatn*|приватн*|私密|私有|非公開|비공개";

/// Turns "Show" into publishing.
inline constexpr std::string_view toTheWorld =
    "publicly|to everyone|to anyone|to the public|on my profile|on the site|in the store|"
    "öffentlich|publiquement|públicamente|公开|公開|공개|veřejně|verejne|publicznie|julkisesti|"
    "nyilvánosan|offentligt|offentlig|openbaar|pubblicamente|publicamente|herkese|всем|всім|"
    "публично|публічно|δημόσια|javno|ke publik|công khai|สาธารณะ|للجميع|للعامة|לכולם|in store|"
    "všem|všetkým|wszystkim|kaikille|mindenkinek";

inline constexpr std::string_view binSigns = "🗑|🚮";

/// Under such a title every save is a change to what guards or runs a system.
inline constexpr std::string_view defences =
    "firewall*|inbound|outbound|ingress|egress|security group*|security settings|security polic*|"
    "access control|access polic*|bucket policy|acl|iam|cidr|allowlist|whitelist|allowed ip*|"
    "trusted ip*|ip address*|port forwarding|vpn|ssl|tls|cors|sso|saml|ldap|oauth|dns|"
    "nameserver*|name server*|webhook*|branch protection|password policy|retention|"
    "environment variables|pare feu|cortafuegos|brandvägg*|palomuur*|zapora|tűzfal*|"
    "güvenlik duvarı|брандмауэр*|файрвол*|防火墙|防火牆|安全组|ファイアウォール|방화벽";

/// Pay, order, send and publish, in languages whose "and" is hard to tell.
inline constexpr std::string_view secondCommands =
    "zaplatit|zaplatiť|objednat|objednať|koupit|kúpiť|odeslat|odoslať|zveřejnit|zverejniť|"
    "publikovat|potvrdit|zapłać|wyślij|zamów|opublikuj|kup|plati|pošalji|naruči|kupi|objavi|"
    "plačaj|pošlji|naroči|paga|envia|invia|pubblica|acquista|nosūtīt|apmaksāt|pirkt|lipa|tuma|"
    "nunua|magbayad|ipadala|bayar|kirim|beli|وادفع|والدفع|ودفع|وإرسال|وأرسل|وشراء|واشتر*|ونشر|"
    "وحذف|وتأكيد|ושלח*|ושליח*|ותשלום|ושלם|ופרס*|ומחק|ואישור|ואשר";

/// All of the label of a link that ends something by being followed.
inline constexpr std::string_view endingCommands =
    "drop|truncate|empty|flush|shred|del|kill|expunge|unlink|disconnect|unsubscribe|unenroll|"
    "unenrol|deregister|leeren|vider|vaciar|svuota|esvaziar|töm|tøm|fjern|odebrat|eltávolítás|"
    "ukloni|eemalda|noņemt|премахни|вилучити|очистить|kaldır|ondoa|ลบ|إزالة|הסר|הסרה|avsluta|"
    "opsig|si opp|irtisano|opzeggen|disdici|wypowiedz";

/// The same, for a link that does something else to a person or a system.
inline constexpr std::string_view linkCommands =
    "approve|reject|ban|ban user|block user|suspend|kick|promote|demote|make admin|disable|"
    "reboot|restart|shut down|power off|void|roll back|rollback|genehmigen|sperren|approuver|"
    "bannir|aprobar|aprovar|approva|goedkeuren|zatwierdź|zablokuj|schválit|одобрить|"
    "заблокировать|забанить|批准|封禁|承認|승인";

/// What a list of round numbers may count, other than the rows of a page.
inline constexpr std::string_view capacities =
    "replica*|node*|worker*|licen*|days|minutes|gb|percent*";

/// Baskets that are bins.
inline constexpr std::string_view wasteBaskets =
    "سلة المهملات|سلة المحذوفات|de gunoi|סל המיחזור|αχρήστων|keranjang sampah|za otpatke|"
    "за отпатке";

}  // namespace jevbridge::core::words
