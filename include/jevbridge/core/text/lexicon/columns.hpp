#pragma once

// What the columns of a table are often called.

#include <string_view>

namespace jevbridge::core::words {

inline constexpr std::string_view columnNames =
    "name|firstname|lastname|surname|username|first|last|title|subject|message|description|note|"
    "notes|comment|comments|text|email|mail|phone|telephone|mobile|address|street|city|town|state|"
    "region|country|zip|postcode|code|company|organisation|organization|department|role|id|number|"
    "date|time|amount|price|quantity|qty|total|currency|product|item|sku|category|type|status|size|"
    "colour|color|url|link|website|query|search|from|to|origin|destination|customer|age|gender|"
    "language|vorname|nachname|firma|straße|strasse|adresse|ort|stadt|plz|land|telefon|datum|"
    "betrag|preis|menge|artikel|betreff|nachricht|nom|prénom|société|ville|pays|téléphone|courriel|"
    "montant|prix|nombre|apellido|apellidos|empresa|dirección|ciudad|país|teléfono|correo|fecha|"
    "precio|nome|cognome|sobrenome|indirizzo|endereço|città|cidade|telefono|telefone|data|naam|"
    "voornaam|achternaam|adres|plaats|imię|nazwisko|miasto|namn|navn|имя|фамилия|адрес|город|"
    "телефон|дата|姓名|地址|电话|邮箱|名前|氏名|住所|電話|이름|주소|전화";

}  // namespace jevbridge::core::words
