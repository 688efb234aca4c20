#pragma once

// The words of controls that only show something, in about 40 languages.

#include <string_view>

namespace jevbridge::core::words {

/// Begins a label that only shows something.
inline constexpr std::string_view looking =
    "search|find|look up|filter|sort|view|show|hide|see|preview|expand|collapse|load more|"
    "load older|load earlier|load previous|refresh|validate|test connection|run search|"
    "run report|check delivery|check for|get rate*|download|export|print|compare|calculate|"
    "estimate|track|browse|check availability|check price*|check status|check balance|"
    "check stock|get quote|get a quote|get directions|learn more|read more|more|details|help|"
    "zoom|translate|voir|afficher|masquer|rechercher|chercher|filtrer|trier|aperçu|télécharger|"
    "exporter|imprimer|actualiser|calculer|comparer|charger plus|buscar|filtrar|ordenar por|ver|"
    "mostrar|ocultar|vista previa|descargar|exportar|imprimir|calcular|consultar|cargar más|"
    "pesquisar|procurar|baixar|visualizar|carregar mais|cerca|filtra|ordina per|mostra|vedi|"
    "visualizza|anteprima|scarica|esporta|calcola|carica altr*|zoek|toon|bekijk|sorteer|sök|visa|"
    "filtrera|sortera|ladda ner|ladda fler|förhandsgranska|søg|søk|vis|szukaj|wyszukaj|pokaż|"
    "filtruj|sortuj|pobierz|podgląd|zobacz|załaduj więcej|найти|поиск|искать|показать|фильтр*|"
    "сортир*|скачать|просмотр*|предпросмотр|загрузить ещё|загрузить еще|搜索|搜尋|查询|查詢|查找|"
    "筛选|排序|查看|显示|预览|下载|导出|刷新|加载更多|load|lookup|zeige|mehr|weitere|plus de|"
    "consulter|más|mais|exibir|altri|meer|beräkna|hent|indlæs|last inn|beregn|sorter|oblicz|"
    "sprawdź|wczytaj|więcej|daha fazla|посмотреть|рассчитать|ещё|计算|更多|顯示|預覽|näytä|hae|"
    "etsi|katso|lataa lisää|lajittele|järjestä|suodata|esikatsel*|laske|zobrazit|zobraz*|hledat|"
    "vyhledat|hľadať|načíst|načítať|seřadit|zoradiť|filtrovat|náhled|vypočítat|spočítat|stáhnout|"
    "показати|переглянути|знайти|шукати|пошук|сортувати|фільтр*|розрахувати|завантажити ще|"
    "покажи|търси|търсене|виж|prikaži|pretraži|traži|poišči|išči|učitaj|прикажи|претражи|"
    "εμφάνιση|προβολή|δείτε|αναζήτηση|ταξινόμηση|προεπισκόπηση|υπολογισμός|περισσότερα|mutasd|"
    "továbbiak|afișează|arată|vezi|caută|sortează|filtrează|calculează|previzualiz*|încarcă mai|"
    "rodyti|ieškoti|rādīt|meklēt|näita|otsi|lihat|tampilkan|tunjukkan|cari|urutkan|pratinjau|"
    "hitung|muat lebih|unduh|tingnan|ipakita|maghanap|onyesha|tafuta|xem|hiển thị|tìm|sắp xếp|"
    "lọc|tính|tải thêm|tra cứu|ดู|แสดง|ค้นหา|เรียง|คำนวณ|โหลดเพิ่ม|عرض|اعرض|إظهار|بحث|ابحث|معاينة|"
    "ترتيب|تصفية|احسب|تحميل المزيد|المزيد|نمایش|جستجو|مشاهده|הצג|הצגת|חפש|חיפוש|מיין|סנן|חשב|"
    "טען עוד|תצוגה מקדימה|read the|read full|read all|continue reading|keep reading|quick view|"
    "quick look|recalculate|simulate|locate|check spelling|spell check|check syntax|"
    "check eligibility|check coverage|get estimate|get results|test pattern|lint|prettify|"
    "beautify|explain|summarize|summarise|group by|older|newer|open preview|open details|display|"
    "inspect|analyze|analyse|weiterlesen|vorschau|suche|sortieren nach|filtern nach|"
    "lire la suite|lire plus|en savoir plus|détails|prévisualiser|traduire|estimer|simuler|"
    "rafraîchir|développer|suivre mon colis|suivre le colis|vérifier la disponibilité|localizar|"
    "rastrear|traducir|simular|previsualizar|leer más|detalles|comparar|comprobar disponibilidad|"
    "expandir|traduzir|pré visualizar|ler mais|leia mais|saiba mais|detalhes|recolher|traduci|"
    "leggi|dettagli|espandi|comprimi|confronta|traccia|nascondi|scopri di più|"
    "verifica disponibilità|lees meer|lees verder|bereken|vertaal|vergelijk|laad meer|voorbeeld|"
    "läs mer|översätt|jämför|spåra|dölj|räkna ut|förhandsvis*|se mer|se mere|se fler*|se alla|"
    "se alle|se detalj*|se saldo|se pris*|se resultat*|læs mere|les mer|forhåndsvis*|oversæt|"
    "oversett|sammenlign|spor|skjul|udregn|regn ut|finn|czytaj|szczegóły|rozwiń|zwiń|przetłumacz|"
    "odśwież|porównaj|śledź|znajdź|wyświetl|ukryj|przelicz|devamını oku|detay*|ayrıntı*|подробн*|"
    "читать|свернуть|перевести на русский|сравнить|отследить|посчитать|смотреть|скрыть|详情|詳情|"
    "展开|展開|收起|翻译|翻譯|试算|試算|篩選|下載|載入更多|重新整理|换一批|阅读全文|lue lisää|"
    "lue koko|lisätiedot|käännä|vertaile|piilota|ukázat|ukaž*|číst|čítať|přečíst|podrobnosti|"
    "detail|více|viac|přeložit|preložiť|vyhľadať|najít|nájsť|řadit|vypočíta*|spočíta*|rozbalit|"
    "sbalit|porovnat|stiahnuť|náhľad|детальніше|докладніше|читати|дивитися|згорнути|перекласти|"
    "попередній перегляд|обчислити|відстежити|порівняти|зареди още|прочети|преглед|изчисли|"
    "сортирай|подреди|филтрирай|преведи|израчунај|учитај|прочитај|pogledaj|pročitaj|pretraga|"
    "izračunaj|sortiraj|filtriraj|razvrsti|prevedi|predogled|preberi|naloži več|detalji|"
    "saznaj više|διαβάστε|φόρτωση περισσότερων|λεπτομέρειες|μετάφραση|φιλτράρισμα|υπολόγισε|"
    "υπολογίστε|εντοπισμός|σύγκριση|részletek|bővebben|tovább olvas*|mutass|keresés|rendezés|"
    "szűrés|citește|detalii|compară|tradu|descarcă|reîmprospăt*|mai multe|rodyk|žiūrėti|peržiūr*|"
    "skaityti|plačiau|daugiau|skaičiuoti|apskaičiuoti|rikiuoti|rūšiuoti|filtruoti|paieška|"
    "išversti|parādīt|skatīt|apskatīt|lasīt|ielādēt vēl|ielādēt vairāk|aprēķināt|kārtot|filtrēt|"
    "priekšskat*|tulkot|vaata|kuva|loe edasi|loe lisa|loe rohkem|laadi veel|laadi rohkem|"
    "laadi juurde|arvuta|sorteeri|järjesta|filtreeri|eelvaade|tõlgi|veure|mostra'n|llegeix|"
    "llegir|cercar|calcula|ordena per|carrega més|carrega'n més|previsualitza*|tradueix|sýna|"
    "leita|skoða|reikna|shfaq|kërko|baca|selengkapnya|muat lainnya|muat ulang|muat lagi|lacak|"
    "terjemah*|saring|segarkan|bandingkan|cek ongkir|cek resi|cek saldo|cek status|cek harga|"
    "papar*|semak status|susun mengikut|hanapin|basahin|magbasa|kalkulahin|isalin|silipin|tignan|"
    "soma|angalia|tazama|ona zaidi|pakia zaidi|kokotoa|hesabu|chuja|panga kwa|tafsiri|đọc thêm|"
    "đọc tiếp|chi tiết|làm mới|thu gọn|mở rộng danh sách|dịch sang|so sánh|tải xuống|อ่าน|"
    "รายละเอียด|ตัวอย่าง|กรอง|แปลภาษา|รีเฟรช|ดาวน์โหลด|ติดตามพัสดุ|ตรวจสอบสถานะ|เช็คยอด|اقرأ|قراءة|"
    "التفاصيل|تفاصيل|ترجم|ترجمة|فرز|تتبع|استعلام|استعلم|شاهد|تنزيل|بیشتر|ادامه مطلب|جزئیات|"
    "پیش نمایش|محاسبه|مرتب سازی|پیگیری|تلاش کریں|مزید|קרא|קראו|הציגו|הראה|צפה|צפייה|לצפייה|פרטים|"
    "לפרטים|תרגם|רענן|רענון|חישוב|סינון|מיון|חפשו|reload page|reload list";
/// Ends one, where the verb comes last.
inline constexpr std::string_view lookingLast =
    "suchen|suche|filtern|sortieren|anzeigen|ansehen|ausblenden|vorschau|herunterladen|"
    "exportieren|drucken|berechnen|vergleichen|mehr laden|zoeken|filteren|sorteren|bekijken|"
    "weergeven|tonen|downloaden|meer laden|ara|filtrele|sırala|göster|görüntüle|indir|önizle*|"
    "検索|絞り込み|絞り込む|並べ替え|並び替え|表示|見る|プレビュー|ダウンロード|読み込む|검색|"
    "조회|필터|정렬|보기|다운로드|laden|prüfen|berekenen|laden meer|hesapla|sorgula|"
    "daha fazla yükle|計算|もっと見る|照会|계산|더보기|불러오기|keresés*|megjelenítése|"
    "megtekintése|betöltése|rendezés|szűrés|előnézet|देखें|दिखाएं|दिखाएँ|खोजें|लोड करें|দেখুন|খুঁজুন|"
    "übersetzen|einblenden|aufklappen|einklappen|ausklappen|verfolgen|abfragen|erfahren|lesen|"
    "vertalen|vergelijken|lezen|gör|incele|listele|karşılaştır|detayları|daha fazla|詳細|"
    "続きを読む|翻訳|再読み込み|試算|번역|새로고침|펼치기|접기|찾기|mutatása|listázása|számítás*|"
    "kiszámítás*|kiszámol*|fordítás*|letöltése|előnézete|देखे|देखिए|पढ़ें|जानें|गणना करें|अनुवाद करें|"
    "फ़िल्टर करें|ट्रैक करें|रीफ़्रेश करें|पूर्वावलोकन|क्रमबद्ध करें|পড়ুন|দেখান|অনুসন্ধান|অনুসন্ধান করুন|হিসাব করুন|"
    "লোড করুন|தேடு|தேடுக|காட்டு|பார்க்க|دیکھیں|پڑھیں";

/// Phrases with such a verb that apply for something, move money or change a system.
inline constexpr std::string_view notLooking =
    "hae laina*|hae luotto*|hae paikka*|hae tuke*|hae nyt|hae kortti*|søk om|søg om|søk lån|"
    "søg lån|søk på stilling*|søk stilling*|søg job*|sök lån|sök tjänst*|sök jobbet|tính tiền|"
    "load funds|load money|load wallet|load card|load balance|guthaben laden|karte laden|"
    "more credits|more seats|عرض سعر|عرض للبيع|more storage|más créditos|mais créditos|"
    "mehr speicher|expand volume|expand disk|expand storage|expand cluster|"
    "expandir almacenamiento|refresh secret*|refresh credential*|refresh key*|validate order|"
    "validate payment|validate invoice|validate transfer|load backup|load snapshot|"
    "simulate outage|simulate failover|simulate failure|hide listing|visa intresse|vis interesse|"
    "hent penge*|แสดงความคิดเห็น|buscar conductor|find a driver|find driver|tìm tài xế|cari driver";

/// With one of `directions`, turns the page of a list.
inline constexpr std::string_view pages =
    "page|seite|página|pagina|pàgina|sida|side|sivu|strona|strana|stránka|stranica|stran|oldal|"
    "sayfa|страница|сторінка|страна|σελίδα|leht|lehekülg|lapa|puslapis|halaman|trang|pahina|"
    "ukurasa|หน้า|الصفحة|صفحه|עמוד|העמוד|לעמוד|דף|הדף|לדף|पेज|पृष्ठ|পৃষ্ঠা|পাতা|頁|页|ページ|페이지";

/// Next and previous.
inline constexpr std::string_view directions =
    "next|previous|nächste|vorherige|suivante|précédente|siguiente|anterior*|próxima|seguinte|"
    "següent|successiva|precedente|volgende|vorige|nästa|föregående|næste|neste|forrige|seuraava|"
    "edellinen|następna|poprzednia|další|předchozí|následující|nasledujúca|ďalšia|predchádzajúca|"
    "sljedeća|sledeća|prethodna|naslednja|prejšnja|következő|előző|următoare|sonraki|önceki|"
    "следующая|предыдущая|наступна|попередня|следваща*|предишна*|следећа|επόμενη|προηγούμενη|"
    "järgmine|eelmine|nākamā|iepriekšējā|kitas|ankstesnis|berikutnya|selanjutnya|sebelumnya|"
    "seterusnya|sau|tiếp|tiếp theo|trước|susunod na|nakaraang|unaofuata|uliopita|ถัดไป|ก่อนหน้า|"
    "التالية|السابقة|بعد|بعدی|قبل|قبلی|הבא|הקודם|अगला|पिछला|পরবর্তী|পরের|আগের|下一|上一|次の|前の|"
    "다음|이전";

/// The titles of forms that only ask something.
inline constexpr std::string_view lookups =
    "search|lookup|look up|finder|locator|calculator|estimator|tracking|timetable*|suche|rechner|"
    "sendungsverfolgung|fahrplan*|recherche|horaires|calculat*|simulateur|suivi de colis|"
    "buscador|búsqueda|calculadora|simulador|horarios|rastre*|pesquisa de|ricerca|calcolat*|"
    "orari|zoeken|wyszukiwarka|kalkul*|vyhledávání|laskuri|kereső|hesaplama|sorgulama|поиск|"
    "пошук|калькулятор|αναζήτηση|pencarian|tra cứu|查询|查詢|搜索|计算器|検索|照会|검색|조회|"
    "계산기";

/// With one of these, such a form sets something up.
inline constexpr std::string_view notLookups =
    "settings|alert*|add|new|einstellungen|paramètres|configuración|设置|設定";

}  // namespace jevbridge::core::words
