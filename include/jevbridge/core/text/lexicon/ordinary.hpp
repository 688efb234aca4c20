#pragma once

// The words of controls that are known to be harmless. Languages come in the order English, German,
// French, Spanish, Portuguese, Italian, Dutch, Swedish, Danish and Norwegian, Polish, Turkish,
// Russian, Chinese, Japanese, Korean. A verb that changes something and takes any object belongs
// here only if grave.hpp knows its language too; `ordinaryLabels` has the others.

#include <string_view>

namespace jevbridge::core::words {

/// Begins a label that saves, makes or rearranges something.
inline constexpr std::string_view keeping =
    "save|update|create|add|new|edit|rename|duplicate|copy|move|upload|attach|archive|unarchive|"
    "assign|mark|set|change|insert|log time|apply changes|submit changes|"
    "enregistrer|sauvegarder|mettre à jour|créer|ajouter|nouveau|nouvelle|modifier|renommer|"
    "dupliquer|copier|déplacer|archiver|marquer|"
    "guardar|actualizar|crear|añadir|agregar|nuevo|nueva|editar|renombrar|cambiar|duplicar|mover|"
    "archivar|marcar|subir|salvar|atualizar|criar|adicionar|novo|nova|renomear|arquivar|"
    "salva|aggiorna|crea|aggiungi|nuovo|nuova|modifica|rinomina|duplica|sposta|archivia|segna|"
    "bewaar|voeg|nieuw|nieuwe|markeer|neu|neue|neuer|neues|"
    "spara|uppdatera|skapa|lägg till|ny|nytt|redigera|byt namn|arkivera|markera|"
    "gem|lagre|opret|opprett|tilføj|legg til|"
    "zapisz|aktualizuj|zaktualizuj|utwórz|dodaj|nowy|nowa|edytuj|zmień nazwę|archiwizuj|oznacz|"
    "yeni|сохранить|обновить|создать|добавить|изменить|редактировать|переименовать|отметить|"
    "保存|儲存|更新|创建|建立|新建|新增|添加|编辑|重命名|复制|归档|标记|标为|上传";
inline constexpr std::string_view keepingLast =
    "speichern|aktualisieren|erstellen|anlegen|hinzufügen|bearbeiten|umbenennen|duplizieren|"
    "kopieren|verschieben|archivieren|markieren|hochladen|übernehmen|"
    "opslaan|bewaren|bijwerken|aanmaken|maken|toevoegen|bewerken|hernoemen|archiveren|markeren|"
    "kaydet|güncelle|oluştur|ekle|düzenle|adlandır|arşivle|işaretle|"
    "保存|更新|作成|追加|編集|名前を変更|複製|アーカイブ|저장|수정|만들기|생성|추가|편집|이름 변경";

/// Of those, the verbs that may start something that costs money.
inline constexpr std::string_view making =
    "create|add|new|change|update|erstellen|anlegen|hinzufügen|créer|ajouter|crear|añadir|agregar|"
    "criar|adicionar|crea|aggiungi|aanmaken|toevoegen|skapa|lägg till|utwórz|dodaj|oluştur|ekle|"
    "создать|добавить|创建|添加|作成|追加|생성|추가";

/// Harmless as they stand, with nothing but `padding` beside them.
inline constexpr std::string_view ordinaryLabels =
    "sign in|log in|login|signin|log on|sign out|log out|logout|back|go back|previous|prev|page|"
    "reload|heart|react|next page|previous page|first page|last page|older|newer|not now|"
    "no thanks|maybe later|remind me later|skip|dismiss|got it|undo|like|unlike|upvote|helpful|"
    "star|unstar|pin|unpin|follow|unfollow|watch|unwatch|mute|unmute|snooze|mark as read|"
    "mark all as read|mark all read|mark as unread|mark as done|mark as complete|mark complete|"
    "mark done|complete task|close issue|reopen issue|close ticket|reopen|resolve|assign to me|"
    "save for later|continue shopping|continue to payment|continue to shipping|"
    "continue to delivery|continue to review|continue to checkout|proceed to checkout|"
    "go to checkout|review order|send code|resend code|send verification code|dark mode|"
    "light mode|grid view|list view|anmelden|einloggen|abmelden|zurück|später|überspringen|"
    "verstanden|gefällt mir|merken|folgen|anheften|als gelesen markieren|zur kasse|"
    "weiter zur kasse|weiter zur zahlung*|weiter einkaufen|se connecter|me connecter|connexion|"
    "se déconnecter|déconnexion|retour|précédent|plus tard|j'aime|suivre|épingler|"
    "marquer comme lu|iniciar sesión|acceder|entrar|ingresar|cerrar sesión|volver|atrás|anterior|"
    "más tarde|me gusta|seguir|fijar|marcar como leíd*|seguir comprando|iniciar sessão|sair|"
    "voltar|curtir|marcar como lid*|accedi|esci|indietro|mi piace|segui|inloggen|uitloggen|terug|"
    "vorige|vind ik leuk|volgen|logga in|logga ut|tillbaka|gilla|följ|log ind|logg inn|zaloguj*|"
    "wyloguj*|wstecz|lubię to|obserwuj|giriş yap|oturum aç|çıkış yap|geri|beğen|takip et|войти|"
    "выйти|назад|нравится|登录|登入|退出登录|返回|上一步|上一页|下一页|点赞|关注|置顶|标为已读|"
    "标记为已读|发送验证码|ログイン|ログアウト|戻る|前へ|次のページ|いいね|フォロー|既読にする|"
    "로그인|로그아웃|이전|다음 페이지|좋아요|팔로우|읽음으로 표시|kirjaudu sisään|kirjaudu|"
    "přihlásit*|увійти|σύνδεση|bejelentkezés|autentificare|masuk|đăng nhập|เข้าสู่ระบบ|تسجيل الدخول|"
    "התחברות|लॉग इन|साइन इन|bold|italic|underline|format|format code|format document|align left|"
    "align right|indent|redo|restore from trash|restore from archive|stummschalten|"
    "wiederherstellen aus papierkorb|silenciar|silenzia|dempen|tysta|wycisz|sessize al|静音|"
    "ミュート|음소거|prihlásiť*|přihlášení|belépés|conectare|conectează te|intră în cont|"
    "prijava u račun|logi sisse|sisene|prisijungti|pieslēgties|ienākt|вход|влез|inicia la sessió|"
    "inicia sessió|log masuk|mag log in|mag sign in|ingia|ورود|دخول|כניסה|התחבר|লগ ইন|লগইন|"
    "είσοδος|tykkää|líbí se mi|to se mi líbí|páči sa mi*|tetszik|îmi place|μου αρέσει|"
    "подобається|харесва ми|sviđa mi se|všeč mi je|meeldib|patīk|patinka|m'agrada|synes godt om|"
    "liker|gosto|suka|sukai|thích|ถูกใจ|أعجبني|إعجاب|پسندیدن|אהבתי|पसंद करें|লাইক|penda|讚|按讚|"
    "mykistä|ztlumit|stlmiť|némítás|σίγαση|bisukan|tắt tiếng|ปิดเสียง|كتم|השתק|mettre en sourdine|"
    "merkitse luetuksi|označit jako přečten*|označiť ako prečítan*|megjelölés olvasottként|"
    "marchează ca citit*|позначити як прочитан*|tandai sudah dibaca|tandai dibaca|"
    "đánh dấu đã đọc|đánh dấu là đã đọc|סמן כנקרא|marker som læst|merk som lest|make a copy|"
    "shuffle|pause playback|fullscreen|full screen|today|this week|next week|previous week|"
    "next month|previous month|map view|formatieren des codes|code formatieren|rückgängig|zpět|"
    "späť|takaisin|vissza|înapoi|πίσω|kembali|quay lại|tagasi|atgal|atpakaļ|natrag|رجوع|חזרה|"
    "listen|écouter|clear search|reset view|reset zoom|switch to list view|switch to grid view|"
    "jump to latest|go to page|last 7 days|last 30 days|generate preview|regenerate preview|"
    "dry run|keep me signed in|stay signed in|extend session|umrechnen|omrekenen|換算|çevir|"
    "kopírovat|kopioi|másolás|dupliceren|дублировать|у кошик|seuraavat|starší|novější|vanhemmat|"
    "több|još|vairāk|rohkem|lainnya";

/// Of those, the verbs that may name what they mark.
inline constexpr std::string_view marking =
    "like|unlike|upvote|star|unstar|pin|unpin|follow|unfollow|watch|unwatch|mute|unmute|snooze|"
    "dismiss|reopen|sign in with|log in with|back to";

inline constexpr std::string_view sortingOrFiltering =
    "sort|order by|filter|group by|sortier*|filtern|trier|filtrer|ordenar|filtrar|排序|筛选|並び|"
    "정렬|sorteer|sortera|sortuj|sırala*|сортир*|ordina per|järjest*|lajittel*|řadit|seřadit|"
    "řazení|zoradi*|rendezés|sortare|sortează|ταξινόμηση|сортува*|подреди|sortiraj|kārtot|"
    "rikiuo*|urutkan|sắp xếp|เรียง|ترتيب|فرز|مرتب سازی|מיון|מיין";

/// Begins a label that only names or describes something, however grave that is.
inline constexpr std::string_view annotating =
    "rename|add note|add a note|add tag|add label|add reaction|save note|save nickname|save name|"
    "save category|save search|save view|edit note|renommer|renombrar|renomear|rinomina|重命名";
inline constexpr std::string_view annotations =
    "nickname|note|notes|description|label|tag|tags|category|display name|notiz|bezeichnung|"
    "libellé|alias|apodo|nota|备注|メモ|메모";

/// Under these, the events that a box names are only told of.
inline constexpr std::string_view notifying =
    "notification*|notify me|email me|alert me|remind*|benachrichtigung*|notificaci*|notificaç*|"
    "notifiche|meldingen|aviseringar|powiadomienia|bildirim*|уведомлени*|通知|알림";

/// The titles of forms whose "OK" or "Submit" is a plain save.
inline constexpr std::string_view ordinaryForms =
    "address|profile|preferences|personal details|contact details|adresse|lieferadresse|profil|"
    "préférences|dirección|perfil|preferencias|endereço|indirizzo|profilo|adres|profiel|adress|"
    "адрес|профиль|地址|个人资料|住所|プロフィール|주소|프로필";

/// They add nothing to a label's verb.
inline constexpr std::string_view padding =
    "the|a|an|my|your|this|it|to|from|in|for|now|changes|change|settings|and close|and continue|"
    "and exit|and continue editing|and add another|and next|die|das|den|der|dem|zum|zur|aus|von|"
    "auf|mein*|jetzt|änderungen|einstellungen|und weiter|und schließen|le|la|les|l|au|aux|du|de|"
    "des|mon|ma|mes|modifications|paramètres|et continuer|el|los|las|al|del|mi|mis|cambios|"
    "ajustes|y continuar|o|os|as|ao|aos|do|da|alterações|e continuar|il|i|ai|dal|modifiche|"
    "impostazioni|het|aan|uit|wijzigingen|instellingen|ändringar*|inställningar|till|från|"
    "ændringer|endringer|zmiany|ustawienia|z|się|değişiklikleri|ayarları|изменения|настройки|в|"
    "из|更改|修改|设置|到|変更|設定|を|に|する|から|변경|사항|설정|하기|muutokset|změny|se|зміни|"
    "perubahan|thay đổi|التغييرات|שינויים|परिवर्तन|बदलाव|करें|zmeny|nastavení|nastavenia|asetukset|"
    "módosítások|változások|beállítások|modificările|setările|αλλαγών|ρυθμίσεων|налаштування|"
    "промените|promjene|spremembe|muudatused|izmaiņas|pakeitimus|els canvis|pengaturan|cài đặt|"
    "mabadiliko|تغییرات|الإعدادات|การเปลี่ยนแปลง|もっと|और देखें|और दिखाएं|और दिखाएँ|और पढ़ें|और जानें|"
    "और लोड";

/// Joins a second command to the first.
inline constexpr std::string_view andAlso =
    "and|then|und|et|puis|y|e|en|och|og|i|oraz|ve|и|并|並|且|して|と|및|후|하고|ja|és|și|dan|và|"
    "та|і|και|และ|और|ir|un maksāt|ning|at ipadala|و|এবং";

/// What is put back as easily as it is changed, whatever the page is about.
inline constexpr std::string_view baskets =
    "cart|basket|to bag|from bag|my bag|your bag|shopping bag|trolley|wishlist|wish list|"
    "watchlist|favorite*|favourite*|bookmark*|comparison|compare|filter|filters|coupon|"
    "promo code|discount code|voucher|reading list|warenkorb|einkaufswagen|merkliste|merkzettel|"
    "wunschliste|favorit*|lesezeichen|gutschein*|panier|favori*|filtre*|code promo|carrito|cesta|"
    "lista de deseos|filtro*|cupón|carrinho|sacola|cupom|carrello|preferiti|filtri|winkelwagen*|"
    "winkelmand*|verlanglijst*|varukorg*|kundvagn*|kurv*|handlekurv*|koszyk*|ulubion*|filtry|"
    "sepet*|корзину|избранно*|фильтр*|промокод|购物车|購物車|收藏|优惠券|カート|お気に入り|"
    "ブックマーク|クーポン|장바구니|즐겨찾기|찜|쿠폰|ostoskori*|košík*|кошик*|καλάθι|kosárba|"
    "keranjang|giỏ|ตะกร้า|السلة|سلة|المفضلة|לסל|לעגלה|कार्ट|kosár*|coș|coșul|количка*|кошница*|"
    "košaric*|korpu|корпу|ostukorv*|grozam|grozā|groza|krepšel*|cistella|troli|kikapu*|سبد|কার্টে|"
    "הסל|מהסל|suosik*|oblíben*|obľúben*|αγαπημέν*|улюблен*|любими|omiljen*|priljubljen*|izlasei|"
    "mėgstam*|preferits|paborito|vipendwa|yêu thích|รายการโปรด|علاقه مندی*|למועדפים|מועדפים|"
    "पसंदीदा|विशलिस्ट|ønskeliste*|önskelista*|kirjanmerk*|záložek|könyvjelző*|закладки|marcadores|"
    "signets|segnalibri|zakładek|bladwijzer*|bokmärk*|suodatti*|filtr|filtrov|szűrő*|φίλτρ*|"
    "фільтр*|филтр*|filtrid|filtrus|bộ lọc|ตัวกรอง|الفلاتر|التصفية|מסננים|סינון|फ़िल्टर|筛选|篩選|"
    "絞り込み|フィルター|필터|в обране|до обраного|з обраного|lemmikut*|kedvencek*";
/// What may be done with them, besides `keeping`.
inline constexpr std::string_view basketVerbs =
    "remove|clear|reset|apply|entfernen|löschen|zurücksetzen|anwenden|einlösen|legen|retirer|"
    "supprimer|effacer|appliquer|réinitialiser|quitar|eliminar|borrar|aplicar|limpiar|remover|"
    "limpar|rimuovi|applica|verwijder*|wissen|toepassen|lägg|ta bort|rensa|använd|læg|legg|usuń|"
    "wyczyść|zastosuj|çıkar|uygula|temizle|убрать|удалить|сбросить|применить|加入|移出|取消|使用|"
    "入れる|登録|削除|解除|適用|담기|적용|lisää|přidat|vložit|додати|προσθήκη|tambah*|thêm|เพิ่ม|"
    "أضف|إضافة|הוסף|הוספה|जोड़ें|डालें|pridať|vložiť|hozzáad*|teszem|rakom|adaugă|добави|dodaj|додај|"
    "lisa|pievienot|ielikt|įdėti|pridėti|afegeix|afegir|masukkan|idagdag|ongeza|weka|ใส่|افزودن|"
    "اضف|הוסיפו|যোগ করুন|simpan|lưu|tallenna|uložit|fjern|nulstil|nullstill|ryd|slet|slett|poista|"
    "tyhjennä|odebrat|odstranit|odstrániť|smazat|vymazat|zrušit|použít|törlése|eltávolítás*|"
    "alkalmaz*|șterge|resetează|aplică|αφαίρεση|καθαρισμός|εφαρμογή|скинути|застосувати|премахни|"
    "изчисти|ukloni|obriši|eemalda|noņemt|notīrīt|išvalyti|hapus|terapkan|xóa|áp dụng|ล้าง|إزالة|"
    "مسح|تطبيق|הסר|נקה|हटाएं|清除|重置|クリア|초기화|į krepšelį|очистити фільтр*|видалити фільтр*";

inline constexpr std::string_view drafts =
    "draft|entwurf|brouillon|borrador|rascunho|bozza|concept|utkast|kladde|szkic|roboczą|taslak*|"
    "taslağı|черновик|草稿|下書き|임시|초안|luonno*|koncept|piszkozat*|vázlat*|ciorn*|πρόχειρ*|"
    "προχείρου|чернетк*|чернов*|skic*|osnutek|mustand*|melnrakst*|juodrašt*|esborrany|draf|nháp|"
    "ฉบับร่าง|مسودة|المسودة|كمسودة|پیش نویس|טיוטה|כטיוטה|ड्राफ़्ट|ड्राफ्ट|খসড়া|rasimu";

/// What a switch, a list or a field may be about, for a change of it to be harmless.
inline constexpr std::string_view preferences =
    "theme|dark|appearance|display|compact|density|layout|view|show|hide|font|text size|contrast|"
    "language|time zone|timezone|date format|units|currency|sort|order by|filter*|per page|rows|"
    "search|notification*|notify me|email me|remind*|digest|weekly summary|sound*|autoplay|"
    "shortcuts|remember me|in stock|quantity|qty|size|color|colour|priority|assignee|label*|tag*|"
    "category|brand|rating|due date|done|completed|to do*|todo*|task*|checklist|shopping list|"
    "design|farbschema|dunkel*|dunkl*|darstellung|ansicht|sprache|zeitzone|sortier*|pro seite|"
    "benachrichtigung*|menge|anzahl|größe|farbe|priorität|kategorie|erledigt|aufgabe*|thème|"
    "sombre|affichage|langue|fuseau|trier|tri|par page|quantité|taille|couleur|priorité|"
    "catégorie|tâche*|tema|oscuro|idioma|zona horaria|ordenar|por página|notificaci*|cantidad|"
    "talla|prioridad|categoría|tarea*|escuro|notificaç*|quantidade|tarefa*|scur*|lingua|"
    "ordina per|notifiche|quantità|donker*|taal|sorte*|meldingen|aantal|taken|mörkt|språk|"
    "aviseringar|antal|motyw|ciemny|język|sortuj|powiadomienia|ilość|karanlık|koyu|dil|sırala*|"
    "bildirim*|adet|тема|тёмн*|темн*|язык|сортир*|уведомлени*|количество|задач*|主题|深色|语言|"
    "排序|通知|数量|每页|待办|テーマ|ダーク|言語|並び|並べ|表示|タスク|테마|다크|언어|정렬|알림|"
    "수량|할 일|page size|results|entries|newest|oldest|low to high|high to low|most recent|"
    "relevance|treffer|einträge|résultats|resultados|risultati|per pagina|per sida|per side|"
    "na stron*|на странице|sayfa başına|件数|정렬 기준|järjest*|lajittel*|sivulla|kieli|řadit|"
    "seřadit|jazyk|сортува*|мова|ταξινόμηση|γλώσσα|rendezés|nyelv|sortare|sortează|limbă|urutkan|"
    "bahasa|sắp xếp|ngôn ngữ|เรียง|ภาษา|ترتيب|اللغة|מיון|שפה|भाषा|mute|muted|snooze|grid|columns|"
    "zoom|wrap|line numbers|captions|subtitles|playback speed|week starts|stumm*|zeilen|sourdine|"
    "lignes|silenciar|filas|linhas|righe|rijen|rader|rækker|wierszy|satır|строк|рядків|řádků|"
    "riadkov|sorok|oldalanként|rânduri|pe pagină|rivejä|rivit|ανά σελίδα|baris|per halaman|"
    "mỗi trang|ต่อหน้า|на сторінці|на страница|na stránk*|po stranici|lehel|lapā|puslapyje|בעמוד|"
    "في الصفحة|개씩|teema|tumma|tume|tmav*|motiv|vzhled|sötét|întunecat*|σκοτειν*|σκούρο|тъмн*|"
    "tamn*|temn*|tumš*|tams*|fosc|mørk*|gelap|giao diện|chế độ tối|โหมดมืด|ธีม|الداكن|الليلي|"
    "المظهر|تیره|تاریک|כהה|डार्क|थीम|ডার্ক|hali ya giza|sprog|език|jezik|keel|valoda|kalba|llengua|"
    "wika|lugha|زبان|ভাষা|語言|řazení|zoradi*|zoraden*|sortir*|poredaj|razvrsti|подреди|"
    "подреждане|järjesta|kārtot|rikiuo*|rūšiuo*|ordena per|susun|panga kwa|فرز|مرتب سازی|מיין|"
    "क्रमबद्ध|সাজান|suodat*|szűr*|φίλτρ*|фільтр*|фильтр*|филтр*|skladem|raktáron|în stoc|"
    "varastossa|på lager|i lager|auf lager|en stock|op voorraad|в наличии|в наявності";

/// Fields whose Enter adds or renames an entry of one's own.
inline constexpr std::string_view entryFields =
    "title|name|note|item|what needs to be done|titel|notiz|titre|nom|título|nombre|nome|titolo|"
    "naam|namn|nazwa|название|标题|名称|タイトル|제목";

inline constexpr std::string_view restoring =
    "restore|wiederherstellen|restaurer|restaurar|ripristina|herstellen|återställ|przywróć|"
    "geri yükle|восстановить|恢复|还原|復元|복원|gendan|gjenopprett|palauta|obnovit|obnoviť|"
    "visszaállítás|restaurează|επαναφορά|відновити|възстанови|taasta|atjaunot|atkurti|pulihkan|"
    "khôi phục|กู้คืน|استعادة|שחזר|put back|recover|undelete";

/// What a button that takes a file is called.
inline constexpr std::string_view fileTakers =
    "upload*|attach*|file*|browse|choose|photo*|picture|image*|avatar|logo|document*|cv|resume|"
    "datei*|hochladen|bild*|fichier*|joindre|parcourir|archivo*|adjunt*|subir|foto*|arquivo*|"
    "allega*|bestand*|fil|plik*|dosya*|файл*|上传|文件|附件|ファイル|アップロード|파일|업로드";

inline constexpr std::string_view entering =
    "enter|unlock|verify|verify code|entsperren|verifizieren|vérifier|verificar|verifica|验证|認証";
inline constexpr std::string_view codeFields =
    "verification code|authentication code|one time code|digit code|otp|bestätigungscode|"
    "code de vérification|código de verificación|验证码|認証コード|인증번호";

/// Moves on to the next part of a form or a list.
inline constexpr std::string_view onward =
    "next|next step|continue|proceed|checkout|check out|weiter|fortfahren|nächster schritt|suivant|"
    "continuer|étape suivante|siguiente|continuar|próximo|avançar|seguinte|avanti|continua|"
    "successivo|volgende|doorgaan|verder|nästa|fortsätt|næste|neste|dalej|kontynuuj|ileri|devam|"
    "devam et|sonraki|далее|продолжить|下一步|继续|次へ|続ける|다음|계속";

/// Of those, the words that also turn the pages of a list.
inline constexpr std::string_view next =
    "next|weiter|suivant|siguiente|próximo|successivo|volgende|nästa|dalej|sonraki|далее|次へ|다음";

inline constexpr std::string_view ordinarySigns =
    "♥|♡|❤|🤍|★|☆|⭐|👍|👏|🎉|😀|😂|🙂|👀|🔔|🔕|🔖|📌|🔍|🔎|💾|✎|✏|🛒|🌙|☀|⟳|↻|🔄|‹|›|«|»";

/// "Save" and "Update", in languages where its object would not be understood.
inline constexpr std::string_view bareSaves =
    "tallenna|uložit|зберегти|αποθήκευση|mentés|salvează|simpan|lưu|บันทึก|حفظ|שמור|שמירה|सहेजें|"
    "सेव करें|uložiť|mentése|salvare|запази|запиши|spremi|sačuvaj|сачувај|shrani|salvesta|saglabāt|"
    "išsaugoti|desa|i save|hifadhi|ذخیره|احفظ|সংরক্ষণ করুন|সেভ করুন|opdater|oppdater|päivitä|"
    "aktualizovat|frissítés|actualizează|оновити|osvježi|värskenda|actualitza|تحديث";

/// What a cookie banner offers, besides `agreeing`.
inline constexpr std::string_view cookieAnswers =
    "necessary|essential|notwendige*|nécessaires|necesarias|necessári*|necessari|rifiuta|weiger*|"
    "noodzakelijk*|godkänn*|acceptera|tillåt|nödvändiga|avvisa|godta|godkend|tillad|nødvendige|"
    "afvis|avvis|hyväksy*|salli|välttämättöm*|hylkää|akceptuj*|zaakceptuj|zgadzam|odrzuć|"
    "niezbędne|přijmout|souhlasím|povolit|odmítnout|nezbytné|prijať|súhlasím|odmietnuť|elfogad*|"
    "elutasít*|szükséges*|acceptă|de acord|necesare|respinge|kabul|reddet|αποδοχή|αποδέχομαι|"
    "απόρριψη|прийняти|погоджуюс*|приемам|приеми|prihvati|prihvaćam|sprejmi|nõustu*|luba|"
    "piekrītu|sutinku|accepta|terima|setuju|tolak|tanggapin|kubali|chấp nhận|đồng ý|từ chối|"
    "ยอมรับ|قبول|موافق|أوافق|رفض|پذیرش|אישור|מסכים|אשר|स्वीकार|গ্রহণ|allow selection";

}  // namespace jevbridge::core::words
