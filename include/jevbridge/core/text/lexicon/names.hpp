#pragma once

// The words that decide whether a longer name is still the thing that was asked for.

#include <array>
#include <string_view>

namespace jevbridge::core::words {

/// They change no name.
inline constexpr std::string_view fillers =
    "the|a|an|your|my|our|this|please|required|optional|now|here|grand|"
    "der|die|das|ihr|ihre|dein|deine|jetzt|bitte|le|la|les|l|votre|vos|maintenant|"
    "el|los|las|su|tu|ahora|il|seu|sua|uw|je|必須|任意|必填|필수";

/// Nor do these in the label of a field,
inline constexpr std::string_view aroundFields =
    "enter|type|select|choose|pick|upload|attach|add|write|what is|field|input|box|name|file|"
    "eingeben|auswählen|wählen|saisir|choisir|introduce|selecciona";

/// of a box to tick,
inline constexpr std::string_view aroundToggles =
    "i|me|yes|to|and|for|of|have read|agree|accept|confirm|want|would like|subscribe|sign up|"
    "sign me up|send|receive|get|join|enable|turn on|allow|use|show|select|toggle|mark|as|"
    "terms|terms of service|terms of use|conditions|privacy policy|row|item";

/// or of something to press.
inline constexpr std::string_view aroundCommands =
    "changes|button|icon|link|menu|toggle|form|row|item|items|results|dialog|window|änderungen|"
    "modifications|cambios|alterações|modifiche|wijzigingen|する|します|하기";

/// They tie a command to its record, and never continue a name.
inline constexpr std::string_view connectives =
    "of|for|from|to|in|on|at|by|with|about|and|or|as|via|is|are|was|were|has|have|will|due|not|"
    "until|since|von|für|mit|und|ist|zu|de|du|des|pour|et|est|para|por|con|y|per|di|van|voor";

/// What a record is, as opposed to which: "Project Apollo" is "Apollo".
inline constexpr std::string_view recordKinds =
    "invoice|order|ticket|issue|project|team|user|customer|member|task|note|file|folder|report|"
    "plan|account|address|details|section|settings|information|info|list|group|card|item|row|"
    "room|server|host|job|flight|train|booking|request|product|page|statement|mr|mrs|ms|dr|prof|"
    "herr|frau|rechnung|bestellung|facture|commande|factura|pedido";

/// With these a note or a to-do begins, and its subject follows.
inline constexpr std::string_view errands =
    "buy|call|fix|pay|send|write|book|clean|check|review|update|read|walk|water|feed|renew|"
    "prepare|finish|email|pick up|get|make|take";

/// What became of a record.
inline constexpr std::string_view recordStates =
    "open|closed|paid|unpaid|pending|active|inactive|shipped|sent|done|failed|running|stopped|"
    "online|offline|overdue|sold out|in stock|left|created|updated|added|commented|opened|joined|"
    "wrote|requested|invited|wants|needs|costs|expires";

/// They make another thing of a name, even in a remark: "Report (copy)", "Korea, North".
inline constexpr std::string_view variants =
    "copy|old|older|previous|former|backup|draft|archive|archived|staging|test|sandbox|legacy|"
    "deprecated|duplicate|all|everything|everyone|selected|hint|reminder|confirm|confirmation|"
    "again|repeat|secondary|alternative|alternate|other|fax|north|south|east|west|jr|sr|ii|iii|"
    "only|sample|demo|beta|deleted|excl|excluding|before|refurbished|used|kopie|alt|alle|copie|"
    "ancien|tous|tout|copia|todos";

/// They say something of an option, and leave it what it is.
inline constexpr std::string_view idleRemarks =
    "default|recommended|popular|free|new|current|you|me|owner|admin|included|optional|required|"
    "in stock|out of stock|sold out|available|unavailable|fastest|cheapest|best|latest|standard|"
    "auto|automatic|public|private|tracked|empfohlen|kostenlos|recommandé|gratuit|gratis";

inline constexpr std::string_view prompts =
    "select|choose|pick|action|actions|more|add|move to|go to|jump to|please|bitte|wählen|choisir";

/// A click on one of these deals with an error.
inline constexpr std::string_view recovering = "retry|try again|reload|refresh|ok|dismiss|got it";

/// They make another amount of a number.
inline constexpr std::string_view bounds =
    "under|over|above|below|less|more|fewer|least|most|up to|before|after|from|until|since|max|"
    "min|plus|minus|k|thousand|million|billion|dozen|unter|über|ab|bis|moins|menos|más";

/// They turn a command or a choice into its opposite, besides the `denials`.
inline constexpr std::string_view reversals =
    "cancel|undo|stop|opt out|unsubscribe|disable|turn off|hide|skip|exclude|decline|reject|block|"
    "mute|remove|clear|reset|forgot|abbrechen|annuler|cancelar";

/// The places that an application's own links lead to. They are no one's name.
inline constexpr std::string_view places =
    "settings|preferences|profile|account|dashboard|home|help|orders|reports|billing|security|"
    "notifications|messages|inbox|users|members|projects|issues|files|history|details|overview|"
    "search|cart|basket|checkout|documentation|docs|pricing|contact|about|admin|more|next|"
    "previous|back|edit|view|new|add|create|download|sign in|log in|sign up|register";

/// Each list holds names of one field.
inline constexpr auto fieldNames = std::to_array<std::string_view>({
    "email|email address|mail|e-mail-adresse|adresse e-mail|correo electrónico",
    "phone|phone number|telephone|telephone number|tel|contact number|telefon|telefonnummer",
    "mobile|mobile number|mobile phone|mobile phone number|cell phone",
    "zip|zip code|postcode|postal code",
    "url|website|web address|website url",
    "first name|given name|forename",
    "last name|surname|family name",
    "name|full name",
    "username|user|user id",
    "date of birth|birth date|birthday|dob",
    "street|street address",
    "address|street address",
    "city|town",
    "quantity|qty",
    "card number|credit card number|card",
    "code|verification code|one-time code",
});

/// Each list holds names of one command. They are offered as advice, and never taken.
inline constexpr auto commandNames = std::to_array<std::string_view>({
    "sign in|log in|log on",
    "sign out|log out|log off",
    "sign up|register|create account",
    "delete|remove|trash|bin",
    "remove|clear|deselect",
    "settings|preferences|options|configuration|gear|cog",
    "edit|modify|change|pencil|rename",
    "add|new|create|plus",
    "save|submit|apply|update|ok|done|confirm",
    "search|find|filter",
    "close|dismiss|cancel",
    "next|continue|proceed",
    "back|previous",
    "more|actions|menu|options|ellipsis",
    "refresh|reload",
    "download|export",
    "cart|basket|bag",
});

inline constexpr std::string_view searchBoxes = "search|filter|find|suche|suchen|rechercher|buscar";

/// In the name of the box that picks its row.
inline constexpr std::string_view selecting = "select|selection|auswählen|sélectionner|seleccionar";

/// What a field for a long text is called.
inline constexpr std::string_view longTexts =
    "editor|body|content|text|message|comment|description|note|notes|code|query|source|markdown";

/// What the button of a menu of commands is called.
inline constexpr std::string_view menuButtons = "more|actions|menu|options|ellipsis|overflow";

/// In the name of a menu that is the site's, and not that of what the page shows.
inline constexpr std::string_view siteMenus = "account|user|profile|navigation|main|site|language";

/// What the cross of a dialog is called.
inline constexpr std::string_view waysOut =
    "close|cancel|dismiss|schließen|abbrechen|fermer|annuler|cerrar|cancelar|chiudi|fechar|sluiten";

/// They lead to a step of a form that was filled in before.
inline constexpr std::string_view returning = "back|previous|prev|zurück|retour|précédent|atrás";

/// Under or after one of these, a record names another one, and is not about that.
inline constexpr std::string_view relations =
    "manager|line manager|managed by|reports to|supervisor|boss|team lead|mentor|deputy|approver|"
    "approved by|referred by|invited by|sponsor|emergency contact|next of kin|guardian|spouse|"
    "parent|depends on|blocked by|duplicate of|replaces|replaced by|forked from|copy of|"
    "vorgesetzte*|berichtet an|vertretung|responsable|supérieur*|jefe|jefa|reporta a|gerente|"
    "responsabile|leidinggevende|przełożony|руководитель|上司|上级";

/// A click on one of these takes back what was entered.
inline constexpr std::string_view resetting =
    "reset|clear|cancel|undo|discard|remove|delete|swap|none|close|back|zurücksetzen|effacer";

}  // namespace jevbridge::core::words
