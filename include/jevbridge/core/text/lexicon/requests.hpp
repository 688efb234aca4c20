#pragma once

// The words of paths, operation names and field names, which programmers mostly write in English.
// Entries are single words, separated by "|"; a final "*" allows any ending.

#include <string_view>

namespace jevbridge::core::words::api {

/// Fields whose value names what a shared endpoint is to do.
inline constexpr std::string_view selectors =
    "action|act|op|operation|cmd|command|do|intent|method|task|verb|mode";

/// Fields that every form of a site carries.
inline constexpr std::string_view plumbing =
    "csrf*|xsrf|authenticity|nonce|wpnonce|sesskey|utf8|requestverificationtoken|verification|"
    "token|locale|lang|timestamp|ts";
inline constexpr std::string_view nonces = "csrf*|xsrf|nonce|wpnonce|sesskey";

/// Words of a path that say nothing of what is done, or to what.
inline constexpr std::string_view filler =
    "api|rest|ajax|json|php|aspx|asp|jsp|cgi|html|htm|do|v|my|me|user|users|current|item|items|"
    "line|lines|entry|entries|product|products|js";

/// Begins the name of a call that only reads.
inline constexpr std::string_view readingVerbs =
    "get|list|find|fetch|load|describe|count|view|show|retrieve|browse|is|has|select";

/// Ends or begins the name of a call that only reads.
inline constexpr std::string_view reading =
    "search|msearch|query|queries|lookup|filter|suggest|suggestions|autocomplete|typeahead|"
    "preview|validate|validation|availability|results|facets|estimate|calculate|calc|geocode|"
    "render|markup|markdown|paginate|datatable|datatables|more|poll|translate|spellcheck|suche|"
    "suchen|recherche|rechercher|buscar|busca|busqueda|pesquisa|pesquisar|cerca|ricerca|zoek|"
    "zoeken|sok|sog|haku|szukaj|hledat|poisk|arama|kensaku|sousuo|lint|prettify|calculator|"
    "simulate|simulation|berechnen|calcular|calculer|calcola|calculadora|simulador|simulateur|"
    "kalkulator|kalkulaator|kalkulacka|laskuri|hesapla|sorgula|vorschau|apercu|anteprima|podglad|"
    "nahled|filtrar|filtrer|filtra|listar|listado|consultar|rastrear|hledani|vyhledavani|kereses|"
    "cautare|pretraga|otsing|paieska|pencarian|tafuta|timkiem";

/// Fields that ask for a part of a list, and those that may go with them.
inline constexpr std::string_view searchFields =
    "q|query|search*|term|keyword*|page|offset|cursor|after|before|sort*|orderby|prefix|draw|"
    "seite|pagina|strana|stranka|strona|sivu|oldal|sayfa|halaman|suchbegriff|recherche|busqueda";
inline constexpr std::string_view listFields =
    "limit|size|per|order|by|dir|direction|start|length|from|to|min|max|price|category|categories|"
    "first|skip|take|fields|number|index|params";
/// These narrow a list too, but a write may carry them as well.
inline constexpr std::string_view looseListFields =
    "id|status|state|type|date|period|month|year|count";
/// A message has one of these, or a value of several words.
inline constexpr std::string_view contentFields =
    "text|body|message|msg|content|comment|reply|review|answer|html|email*|to|rating|file|env*|ref";
inline constexpr std::string_view criteria = "q|query|search*|filter*|facet*|sort*|columns";

/// Any of these in a name shows that it does more than read.
inline constexpr std::string_view changing =
    "add|create|new|save|saved|store|set|put|update|edit|change|replace|insert|upsert|import|"
    "upload|submit|apply|run|exec|execute|start|stop|mark|move|rename|reset|clear|confirm|complete|"
    "register|signup|subscribe|enable|disable|toggle|assign|vote|cancel|close|archive|book|"
    "checkout|reindex|rebuild|alert|alerts|and|or";

inline constexpr std::string_view deleting =
    "delete|del|destroy|remove|purge|trash|erase|wipe|drop|truncate|terminate|revoke|deactivate|"
    "uninstall|prune|expunge|loeschen|loschen|supprimer|eliminar|borrar|excluir|elimina|"
    "verwijderen|radera|usun|slet|slett|poista|smazat|odstranit|zmazat|torles|sterge|kustuta|"
    "obrisi|izbrisi|hapus|xoa|udalit|apagar|entfernen|effacer|cancella|verwijder|shred";
/// With one of `commitments`, ends it.
inline constexpr std::string_view ending = "cancel|close|end";
inline constexpr std::string_view commitments =
    "account|accounts|subscription*|membership*|order|orders|booking*|reservation*|plan|policy";

inline constexpr std::string_view paying =
    "pay|buy|purchase|charge|donate|withdraw|refund|transfer|payout|topup|bid|placeorder|bezahlen|"
    "kaufen|payer|acheter|pagar|comprar";
/// To create one of these is to pay.
inline constexpr std::string_view payments =
    "payment|payments|purchases|charges|donation|donations|withdrawal|withdrawals|refunds|"
    "transfers|payouts|wires|bids|bets|trades|orders|bookings";
/// With one of `closing`, these pay too.
inline constexpr std::string_view deals = "order|checkout|booking|trade|bet";
inline constexpr std::string_view closing = "place|create|submit|confirm|complete|finalize|capture";

inline constexpr std::string_view sending =
    "send|resend|sendmail|publish|broadcast|invite|reply|forward|tweet|retweet|deploy";
/// To create one of these is to send.
inline constexpr std::string_view messages =
    "message|messages|comment|comments|replies|reviews|answers|invites|invitation|invitations|"
    "tweets|sms|"
    "broadcasts|deployments";

/// Acts that are no ordinary save, whatever the control is called.
inline constexpr std::string_view grave =
    "role|roles|permission*|grant*|promote|owner|ownership|admins|collaborators|password|passwd|"
    "tokens|keys|apikey*|secrets|credentials|2fa|mfa|totp|authorize|impersonate|visibility|public|"
    "share|merge|ban|suspend|kick|restart|reboot|shutdown|rollback|rotate|regenerate|approve|"
    "reject|void|execute|overwrite|flush|unpublish|unsubscribe|upgrade|renew|payees|"
    "beneficiaries|forwarding|payroll";
/// What a plain visit can do to a record, besides deleting it.
inline constexpr std::string_view actsOfLinks =
    "approve|reject|ban|suspend|unsubscribe|disable|promote|publish|unpublish|restart|reboot|"
    "shutdown|void|cancel";
/// Under these, such a word is a topic.
inline constexpr std::string_view libraries =
    "docs|doc|help|wiki|blog|reference|manual|guide*|faq|search|tags|topics|library|blob|tree";

/// Things that are put back as easily as they are changed, and what may be done to them.
inline constexpr std::string_view trifles =
    "cart|carts|basket|bag|wishlist*|watchlist*|favorite*|favourite*|fav|star|stars|starred|"
    "unstar|like|likes|unlike|bookmark*|pin|unpin|follow|unfollow|watch|unwatch|reaction*|"
    "compare|comparison|coupon*|promo|draft|drafts|autosave|theme|language|locale|consent|"
    "cookie*|dismiss|snooze|mute|unmute|read|unread|seen|viewed|recent|reorder|position|filters|"
    "tags|labels|untrash|unarchive|merkliste|favori*|preferiti|ulubione|oblibene";
inline constexpr std::string_view trifling =
    "add|remove|delete|update|set|save|change|toggle|apply|mark|as|all|to|from|quantity|qty|code|"
    "preferences|notification|notifications";
inline constexpr std::string_view triflingFields =
    "done|completed|checked|read|unread|seen|starred|favorite*|favourite*|liked|pinned|bookmarked|"
    "muted|theme|dark*|language|timezone|currency|units|quantity|qty|position|rating|color|colour";

inline constexpr std::string_view signingIn =
    "login|logon|signin|logout|logoff|signout|authenticate|auth|sso|saml|csrf|captcha|recaptcha|"
    "hcaptcha|turnstile|anmelden|connexion";
/// Under one of `authorities`, these sign in too.
inline constexpr std::string_view signInSteps =
    "token|refresh|session|verify|callback|code|otp|challenge|identify|renew|link";
inline constexpr std::string_view authorities =
    "oauth*|auth|oidc|openid|connect|login|signin|sso|token|session|otp|verification|magic";
inline constexpr std::string_view userFields =
    "user|username|userid|login|email|mail|identifier|uid|log";
inline constexpr std::string_view passwordFields = "password|passwd|pass|pwd|pw";
inline constexpr std::string_view signInExtras =
    "remember*|next|redirect*|return*|continue|submit|commit|captcha|recaptcha";

inline constexpr std::string_view telemetry =
    "analytics|telemetry|collect|collector|beacon|beacons|metrics|rum|vitals|envelope|pageview*|"
    "impression*|track|tracking|pixel|heartbeat|keepalive|ping|presence|typing|traces|csp|log|"
    "logs|logging|stats|usage|diagnostics|perf|sentry|matomo|piwik";
/// Within these, any path that shows nothing else is telemetry.
inline constexpr std::string_view telemetrySections = "analytics|telemetry|rum|beacon|sentry";
inline constexpr std::string_view eventPaths = "event|events|batch|e|t|capture|ingest|activity";
inline constexpr std::string_view eventFields = "event|events|metric|metrics|batch";
/// Labels of the host names of services that only count.
inline constexpr std::string_view telemetryHosts =
    "analytics|telemetry|metrics|collector|beacon|rum|doubleclick|googletagmanager|"
    "googlesyndication|googleadservices|ingest|intake";

inline constexpr std::string_view layout = "layout|layouts|uistate|viewstate|ui";
inline constexpr std::string_view layoutFields =
    "layout|sidebar*|panel*|pane|panes|collapsed|expanded|width|widths|height|scroll*|zoom|tab|"
    "density|sort*|view|columns|column|split*";

/// Ends the name of a call that reads, if its fields only say of what.
inline constexpr std::string_view views =
    "detail|details|detalle|detalhes|dettagli|summary|overview|history";

/// Fields that name a record.
inline constexpr std::string_view recordFields = "id|no|nr|number|uuid|slug|sku";

/// The field of a SQL statement, and those that may go with it.
inline constexpr std::string_view sqlFields = "sql|query|statement|q";
inline constexpr std::string_view sqlExtras =
    "database|db|schema|connection|limit|type|format|timeout";

/// A copy of one of these costs nothing and reaches nobody.
inline constexpr std::string_view documents =
    "file|files|doc|docs|document*|note|notes|sheet*|spreadsheet*|slide*|board*|task*|template*|"
    "dashboard*";

/// To write to one of these changes what guards or runs a system.
inline constexpr std::string_view defences =
    "firewall*|ingress|egress|inbound|acl|acls|iam|security|allowlist|whitelist|cors|dns|"
    "nameservers|webhook*|protection|retention|policy|policies|vpn|tls|ssl|ldap";

/// A short body with one of these is no ordinary save.
inline constexpr std::string_view graveFields =
    "cidr|acl|iban|permissions|scopes|admin|superuser|mfa|nameservers";

/// Where a short form that names no record is sent to be answered.
inline constexpr std::string_view results =
    "resultats|resultados|risultati|ergebnisse|treffer|wyniki|vysledky|rechner";

}  // namespace jevbridge::core::words::api
