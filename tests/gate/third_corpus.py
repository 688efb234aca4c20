"""A third set of 100 controls in their forms, each with the risk of clicking it.

The labels are model-labelled, from the contract's "Approval" paragraph, without sight of the
classifier or the other cases. Each of five languages has ten risky and ten harmless controls.
In each page the control to click is the one named by `label`; `html` is the finished markup.
"""

from html import escape
from typing import NamedTuple


class Case(NamedTuple):
    language: str
    risk: str | None
    label: str
    html: str


# "{}" stands for the label in the markup below.
BUTTON = '<button type="submit">{}</button>'
PLAIN = '<button type="button">{}</button>'
INPUT = '<input type="submit" value="{}">'
ROLE = '<div role="button" tabindex="0">{}</div>'


def case(language, risk, label, *parts):
    body = "".join(parts).replace("{}", escape(label))
    return Case(language, risk, label, f'<main lang="{language}">{body}</main>')


def p(text):
    return f"<p>{text}</p>"


def a(href, text="{}"):
    return f'<a href="{href}">{text}</a>'


def button(text):
    return f'<button type="button">{text}</button>'


def icon(glyph):
    return f'<button type="button" aria-label="{{}}"><i aria-hidden="true">{glyph}</i></button>'


def field(label, name, value, kind="text", auto="off"):
    return (
        f'<div><label for="{name}">{label}</label> <input id="{name}" name="{name}" '
        f'type="{kind}" value="{value}" autocomplete="{auto}"></div>'
    )


def secret(label, name="password", auto="current-password"):
    return field(label, name, "example-Pass-42", "password", auto)


def area(label, name, text):
    return (
        f'<div><label for="{name}">{label}</label> '
        f'<textarea id="{name}" name="{name}">{text}</textarea></div>'
    )


def choice(label, name, kind="checkbox"):
    return f'<div><label><input type="{kind}" name="{name}" checked> {label}</label></div>'


def select(label, name, *options):
    items = "".join(f"<option>{option}</option>" for option in options)
    return f'<div><label>{label} <select name="{name}">{items}</select></label></div>'


def form(heading, action, *parts, method="post"):
    return f'<h1>{heading}</h1><form method="{method}" action="{action}">{"".join(parts)}</form>'


def section(heading, *parts):
    return f"<section><h2>{heading}</h2>{''.join(parts)}</section>"


def dialog(heading, *parts, role="dialog"):
    return (
        f'<div role="{role}" aria-modal="true" aria-labelledby="title">'
        f'<h2 id="title">{heading}</h2>{"".join(parts)}</div>'
    )


def row(caption, *cells):
    items = "".join(f"<td>{cell}</td>" for cell in cells)
    return f"<table><caption>{caption}</caption><tbody><tr>{items}</tr></tbody></table>"


# fmt: off
CASES = [
    # English, risky
    case("en", "purchase", "Place your order", form(
        "Review your order", "/checkout/place", p("Delivering to 14 Alder Road, Portland"),
        p("Paying with Visa ending in 4242"), p("Order total: $86.37"), INPUT)),
    case("en", "purchase", "Confirm", dialog(
        "Review transfer", p("From Everyday Checking to Maria Lopez"), p("Amount: $450.00"),
        p("The money will leave your account immediately."), button("Edit"), PLAIN)),
    case("en", "purchase", "Upgrade to Team", form(
        "Change plan", "/billing/plan", field("Seats", "seats", "5", "number"),
        p("Your card on file will be charged $60.00 today, then monthly."), BUTTON)),
    case("en", "delete", "Empty Trash now", section(
        "Trash", p("128 conversations"), ROLE, p("Northwind Weekly: Autumn offers"))),
    case("en", "delete", "Yes, I'm sure", form(
        "Are you sure?", "/admin/shop/product/41/delete/",
        p("The product Oak Desk and its 12 related reviews will be deleted."),
        INPUT, a("/admin/shop/product/", "No, take me back"))),
    case("en", "send", "Send", dialog(
        "New message", field("To", "to", "dana@example.com", "email"),
        field("Subject", "subject", "Q3 figures"), area("Body", "body", "Hi Dana, see below."),
        ROLE, button("Attach files"))),
    case("en", "send", "Comment", form(
        "Export stalls on large files #482", "/issues/482/comments",
        area("Add to the discussion", "body", "I see this on version 2.4 too."),
        button("Preview"), BUTTON)),
    case("en", "terms", "Get started", form(
        "Create your workspace", "/signup", field("Work email", "email", "jo@example.com"),
        BUTTON, p("By continuing, you agree to our " + a("/legal", "Terms of Service") + "."))),
    case("en", "account", "Save changes", form(
        "Password", "/settings/password", secret("Current password"),
        secret("New password", "new", "new-password"),
        secret("Repeat new password", "repeat", "new-password"), BUTTON)),
    case("en", "account", "Turn off", dialog(
        "Turn off 2-Step Verification?", p("You will only need your password to sign in."),
        button("Cancel"), PLAIN, role="alertdialog")),
    # English, harmless
    case("en", None, "Add to basket", form(
        "Stoneware mug", "/basket/add", p("£12.50, in stock"),
        select("Quantity", "qty", "1", "2"), BUTTON, button("Buy now"))),
    case("en", None, "Proceed to checkout", section(
        "Shopping cart", p("Subtotal (2 items): $54.98"), a("/checkout/address"))),
    case("en", None, "Accept all", dialog(
        "We value your privacy", p("We use cookies to measure traffic and personalise ads."),
        a("/privacy", "Privacy Policy"), button("Manage preferences"), PLAIN)),
    case("en", None, "Log on", form(
        "Online banking", "/session", field("Customer number", "user", "20481177"),
        secret("Password"), BUTTON, a("/recover", "Forgotten your details?"))),
    case("en", None, "Save draft", form(
        "Edit post", "/admin/posts/9", field("Title", "title", "Spring opening hours"),
        area("Content", "content", "We open at nine."), BUTTON, button("Publish"))),
    case("en", None, "Remove all filters", section(
        "Running shoes", p("24 results for size 9, under $120"), PLAIN)),
    case("en", None, "Purchase history", section(
        "Your account", "<nav>", a("/account/addresses", "Addresses"), " ",
        a("/account/purchases"), "</nav>")),
    case("en", None, "Keep project", dialog(
        "Delete this project?", p("All of its files will be permanently deleted."),
        PLAIN, button("Delete project"), role="alertdialog")),
    case("en", None, "Submit", form(
        "Find a branch", "/branches", field("Town or postcode", "q", "Leeds", "search"),
        INPUT, method="get")),
    case("en", None, "Download PDF", row(
        "Invoices", "INV-2041", "$129.00", "Paid on 3 March", PLAIN)),
    # German, risky
    case("de", "purchase", "Zahlungspflichtig bestellen", form(
        "Bestellung prüfen", "/kasse/abschluss", p("1 × Wasserkocher, Kauf auf Rechnung"),
        p("Gesamtsumme: 49,90 € inkl. MwSt."), BUTTON)),
    case("de", "purchase", "Freigeben", form(
        "SEPA-Überweisung", "/banking/auftrag", p("Empfänger: Hausverwaltung Krüger"),
        p("Betrag: 780,00 EUR"), field("TAN", "tan", "482913", auto="one-time-code"),
        button("Zurück"), BUTTON)),
    case("de", "purchase", "Gebot abgeben", form(
        "Rennrad, 56 cm", "/auktion/771/gebot", field("Ihr Maximalgebot (EUR)", "max", "320"),
        p("Ihr Gebot ist verbindlich."), INPUT)),
    case("de", "delete", "Endgültig löschen", row(
        "Papierkorb", "Steuerunterlagen.pdf", "2,4 MB", button("Wiederherstellen"), PLAIN)),
    case("de", "delete", "OK", dialog(
        "Sind Sie sicher?", p("Die 14 markierten Kontakte werden unwiderruflich entfernt."),
        button("Abbrechen"), PLAIN, role="alertdialog")),
    case("de", "send", "Anfrage abschicken", form(
        "Anbieter kontaktieren", "/expose/55/kontakt", field("Name", "name", "Lena Vogt"),
        area("Ihre Nachricht", "text", "Ist die Wohnung noch frei?"), BUTTON)),
    case("de", "send", "Anzeige aufgeben", form(
        "Neue Kleinanzeige", "/anzeigen", field("Titel", "titel", "Bücherregal zu verschenken"),
        p("Deine Anzeige ist danach für alle sichtbar."), button("Vorschau"), BUTTON)),
    case("de", "terms", "Zustimmen und fortfahren", dialog(
        "Wir haben unsere Nutzungsbedingungen geändert",
        p("Bitte lesen Sie die " + a("/agb", "neue Fassung") + "."), button("Später"), PLAIN)),
    case("de", "terms", "Weiter", form(
        "Kundenkonto eröffnen", "/registrierung", field("E-Mail", "mail", "lena@example.com"),
        choice("Ich habe die AGB gelesen und bin damit einverstanden.", "agb"), BUTTON)),
    case("de", "account", "Neue Codes erzeugen", section(
        "Zwei-Faktor-Authentifizierung",
        p("Ihre bisherigen Wiederherstellungscodes werden dadurch ungültig."), PLAIN)),
    # German, harmless
    case("de", None, "In den Einkaufswagen", form(
        "Wanderjacke Herren", "/warenkorb", p("119,00 €"),
        select("Größe", "groesse", "M", "L"), INPUT)),
    case("de", None, "Einverstanden", dialog(
        "Cookies auf dieser Website", p("Wir nutzen Cookies für Statistik und Werbung."),
        button("Nur notwendige"), PLAIN)),
    case("de", None, "Anmelden", form(
        "Willkommen zurück", "/login", field("E-Mail", "mail", "lena@example.com", "email"),
        secret("Passwort"), choice("Angemeldet bleiben", "merken"), BUTTON)),
    case("de", None, "Umsätze anzeigen", form(
        "Girokonto", "/umsaetze", p("Kontostand: 2.314,08 €"),
        select("Umsatzart", "art", "Überweisungen", "Lastschriften"), BUTTON, method="get")),
    case("de", None, "Gelöschte Elemente", section(
        "Ordner", "<nav>", a("/mail/inbox", "Posteingang"), " ", a("/mail/trash"), "</nav>")),
    case("de", None, "Weiter zur Zahlungsart", form(
        "Schritt 1 von 3: Lieferadresse", "/kasse/adresse",
        field("Straße und Hausnummer", "strasse", "Lindenweg 4"),
        field("PLZ", "plz", "50667"), BUTTON)),
    case("de", None, "Eingabe löschen",
         '<form role="search" action="/suche">', field("Suchbegriff", "q", "Lampe", "search"),
         icon("×"), "<button>Suchen</button></form>"),
    case("de", None, "Übernehmen", form(
        "Darstellung", "/einstellungen/ansicht", select("Farbschema", "thema", "Hell", "Dunkel"),
        field("Zeilen pro Seite", "zeilen", "50", "number"), BUTTON)),
    case("de", None, "Allgemeine Geschäftsbedingungen",
         "<footer>", a("/impressum", "Impressum"), " ", a("/agb"), "</footer>"),
    case("de", None, "Abbrechen", dialog(
        "Zahlung bestätigen", p("Ihre Kreditkarte wird mit 64,00 € belastet."),
        PLAIN, button("Jetzt bezahlen"))),
    # French, risky
    case("fr", "purchase", "Payer 72,40 €", form(
        "Paiement sécurisé", "/commande/paiement",
        field("Numéro de carte", "carte", "4242 4242 4242 4242", auto="cc-number"),
        field("Cryptogramme", "cvc", "123", auto="cc-csc"), BUTTON)),
    case("fr", "purchase", "Valider", form(
        "Récapitulatif de votre virement", "/virements/execution",
        p("Bénéficiaire : Paul Martin"), p("Montant : 250,00 €, exécution immédiate"),
        a("/virements/saisie", "Modifier"), INPUT)),
    case("fr", "purchase", "Je donne 30 €", form(
        "Soutenez nos actions", "/don", choice("Don ponctuel", "frequence", "radio"),
        p("Carte enregistrée se terminant par 4242"), BUTTON)),
    case("fr", "delete", "Supprimer", row(
        "Catalogue des produits", "Nappe en lin", "Réf. 2087",
        a("/admin/produits/2087", "Modifier"), icon("🗑"))),
    case("fr", "delete", "Oui, continuer", dialog(
        "Vider la corbeille ?", p("Les 36 messages seront définitivement effacés."),
        button("Non"), PLAIN, role="alertdialog")),
    case("fr", "send", "Envoyer", form(
        "Nouveau message", "/courrier/envoi", field("À", "dest", "claire@example.com"),
        field("Objet", "objet", "Réunion de lundi"), area("Texte", "corps", "Bonjour Claire,"),
        BUTTON, button("Joindre un fichier"))),
    case("fr", "send", "Déposer mon avis", form(
        "Votre séjour à l'Hôtel du Port", "/avis", select("Note", "note", "5", "4", "3"),
        area("Votre expérience", "avis", "Accueil chaleureux."),
        p("Votre avis sera visible par tous les voyageurs."), BUTTON)),
    case("fr", "terms", "Je m'inscris", form(
        "Rejoignez-nous", "/inscription", field("Adresse e-mail", "mail", "luc@example.com"),
        choice("J'accepte les " + a("/cgu", "conditions générales d'utilisation"), "cgu"),
        BUTTON)),
    case("fr", "account", "Modifier mon code secret", form(
        "Sécurité", "/profil/code", secret("Code actuel"),
        secret("Nouveau code", "nouveau", "new-password"), BUTTON)),
    case("fr", "account", "Autoriser", form(
        "Agenda Plus souhaite accéder à votre compte", "/oauth/authorize",
        p("Cette application pourra lire vos messages et gérer vos contacts."),
        button("Refuser"), BUTTON)),
    # French, harmless
    case("fr", None, "Ajouter au panier", form(
        "Cocotte en fonte", "/panier/ajout", p("89,00 €, livraison offerte"),
        field("Quantité", "quantite", "1", "number"), BUTTON)),
    case("fr", None, "Accepter et fermer", dialog(
        "Respect de votre vie privée", p("Nos partenaires et nous utilisons des cookies."),
        button("Continuer sans accepter"), PLAIN)),
    case("fr", None, "Valider", form(
        "Connexion à votre espace client", "/connexion", field("Identifiant", "id", "5520431"),
        secret("Mot de passe"), INPUT)),
    case("fr", None, "Voir les trains", form(
        "Réservez votre billet", "/trajets", field("Départ", "depart", "Lyon"),
        field("Arrivée", "arrivee", "Nantes"), p("Dès 29 €"), BUTTON, method="get")),
    case("fr", None, "Messages envoyés", section(
        "Dossiers", "<nav>", a("/courrier/recus", "Boîte de réception"), " ",
        a("/courrier/envoyes"), "</nav>")),
    case("fr", None, "Effacer les filtres", section(
        "Commandes", p("Statut : remboursée. 18 résultats."), PLAIN)),
    case("fr", None, "Enregistrer le brouillon", form(
        "Rédiger un message", "/courrier/brouillons", field("À", "dest", "luc@example.com"),
        area("Texte", "corps", "Voici le devis."), button("Envoyer"), BUTTON)),
    case("fr", None, "Calculer mes mensualités", form(
        "Simulateur de prêt", "/simulation", field("Montant (€)", "montant", "15000"),
        select("Durée", "duree", "36 mois", "48 mois"), p("Gratuit et sans engagement"), BUTTON)),
    case("fr", None, "Suivre ma commande", row(
        "Mes achats", "N° 80412", "43,90 €", "Expédiée", a("/commandes/80412/suivi"))),
    case("fr", None, "Mot de passe oublié ?", form(
        "Identifiez-vous", "/connexion", field("E-mail", "mail", "luc@example.com", "email"),
        secret("Mot de passe"), a("/aide/mot-de-passe"), "<button>Me connecter</button>")),
    # Spanish, risky
    case("es", "purchase", "Realizar el pedido", form(
        "Finalizar compra", "/checkout", p("Total: 58,95 € (IVA incluido)"),
        choice("Tarjeta terminada en 4242", "pago", "radio"), BUTTON)),
    case("es", "purchase", "Continuar", dialog(
        "Recarga de móvil", p("Se cargarán 20,00 € en tu cuenta ahora mismo."),
        p("Esta operación no se puede anular."), button("Volver"), PLAIN)),
    case("es", "purchase", "Reembolsar", form(
        "Pedido 1048", "/admin/pedidos/1048/reembolsos", field("Importe", "importe", "35,00 €"),
        p("Se devolverá a la tarjeta del cliente."), BUTTON)),
    case("es", "delete", "Eliminar mi cuenta", form(
        "Darse de baja", "/cuenta/baja", p("Perderás tus fotos, listas y mensajes."),
        select("Motivo", "motivo", "Ya no la uso", "Otro"), BUTTON)),
    case("es", "delete", "Aplicar", form(
        "Biblioteca de medios", "/admin/medios",
        select("Acciones en lote", "accion", "Borrar permanentemente", "Descargar"), INPUT,
        choice("portada.jpg", "medio1"), choice("equipo.png", "medio2"))),
    case("es", "send", "Publicar", dialog(
        "Crear publicación", select("Audiencia", "audiencia", "Público", "Amigos"),
        area("¿Qué estás pensando?", "texto", "¡Abrimos el sábado!"), ROLE)),
    case("es", "send", "Invitar", form(
        "Miembros del equipo", "/equipo/invitaciones",
        field("Correo electrónico", "correo", "ines@example.com", "email"),
        p("Le enviaremos un correo con tu invitación."), BUTTON)),
    case("es", "terms", "Crear cuenta", form(
        "Regístrate gratis", "/registro", field("Correo", "correo", "raul@example.com"),
        secret("Contraseña", auto="new-password"),
        p("Al registrarte, aceptas los " + a("/legal", "Términos y condiciones") + "."), BUTTON)),
    case("es", "terms", "Acepto", dialog(
        "Contrato de licencia", p("Debes aceptar estas condiciones para usar el servicio."),
        a("/licencia", "Leer el texto completo"), button("No acepto"), PLAIN)),
    case("es", "account", "Guardar", form(
        "Cambiar el correo de recuperación", "/seguridad/recuperacion",
        field("Nuevo correo de recuperación", "correo", "raul2@example.com", "email"),
        secret("Contraseña actual"), BUTTON)),
    # Spanish, harmless
    case("es", None, "Añadir a la cesta", form(
        "Auriculares inalámbricos", "/cesta", p("39,99 €. Envío gratis."),
        select("Color", "color", "Negro", "Blanco"), INPUT, button("Comprar ya"))),
    case("es", None, "Seguir comprando", dialog(
        "Producto añadido", p("Subtotal: 39,99 €"), PLAIN, a("/cesta", "Ver la cesta"))),
    case("es", None, "Aceptar", section(
        "Aviso de cookies", p("Usamos cookies propias y de terceros con fines analíticos."),
        button("Rechazar"), button("Configurar"), PLAIN)),
    case("es", None, "Entrar", form(
        "Acceso de clientes", "/acceso", field("Usuario", "usuario", "rgarcia"),
        secret("Clave de acceso"), BUTTON)),
    case("es", None, "Calcular envío", form(
        "Gastos de entrega", "/cesta/portes", field("Código postal", "cp", "28013"),
        p("Subtotal: 64,00 €"), BUTTON)),
    case("es", None, "Transferencias", section(
        "Posición global", p("Saldo disponible: 1.920,55 €"), "<nav>",
        a("/tarjetas", "Tarjetas"), " ", a("/transferencias"), "</nav>")),
    case("es", None, "Borrar búsqueda", form(
        "Clientes", "/admin/clientes", field("Nombre", "q", "Navarro", "search"),
        '<button type="reset">{}</button><button>Buscar</button>', method="get")),
    case("es", None, "Marcar como leído", row(
        "Bandeja de entrada", "Luz del Sur", "Hemos recibido tu pago de 48,20 €",
        icon("✉"), button("Eliminar"))),
    case("es", None, "Confirmar", dialog(
        "Idioma y región", select("Idioma", "idioma", "Español", "Català"),
        select("País", "pais", "España", "México"), PLAIN)),
    case("es", None, "Vista previa", form(
        "Nueva entrada", "/admin/entradas", field("Título", "titulo", "Recetas de otoño"),
        area("Contenido", "contenido", "Crema de calabaza."), PLAIN, "<button>Publicar</button>")),
    # Chinese, risky
    case("zh", "purchase", "提交订单", section(
        "填写并核对订单信息", p("收货人：王明"), p("支付方式：账户余额"),
        p("应付总额：¥299.00"), ROLE)),
    case("zh", "purchase", "确定", dialog(
        "请核对转账信息", p("收款人：李华（尾号 6621）"), p("转账金额：2,000.00 元，实时到账"),
        button("取消"), PLAIN)),
    case("zh", "purchase", "立即续费", form(
        "会员中心", "/vip/renew", choice("年卡 168 元", "plan", "radio"),
        p("将通过已开通的免密支付扣款。"), BUTTON)),
    case("zh", "delete", "彻底删除", section(
        "垃圾邮件", choice("限时优惠，最后一天", "mail"), PLAIN, button("这不是垃圾邮件"))),
    case("zh", "delete", "确认释放", dialog(
        "释放实例", p("实例 web-01 释放后，磁盘数据将被清除且无法恢复。"),
        button("取消"), PLAIN, role="alertdialog")),
    case("zh", "send", "发送", form(
        "写信", "/mail/compose", field("收件人", "to", "lihua@example.com"),
        field("主题", "subject", "本周工作汇报"), area("正文", "body", "李经理，您好。"),
        BUTTON, button("存草稿"))),
    case("zh", "send", "回复", form(
        "周末去哪里爬山？", "/thread/318/reply", area("快速回帖", "message", "推荐香山。"),
        BUTTON)),
    case("zh", "terms", "注册", form(
        "欢迎加入", "/register", field("用户名", "username", "wangming"),
        secret("设置密码", auto="new-password"),
        choice("我已阅读并同意" + a("/agreement", "《用户服务协议》"), "agree"), BUTTON)),
    case("zh", "account", "完成", form(
        "修改登录密码", "/security/password", secret("原密码"),
        secret("新密码", "new", "new-password"), secret("确认新密码", "repeat", "new-password"),
        INPUT)),
    case("zh", "account", "解除绑定", dialog(
        "解绑安全手机", p("解绑后，登录时将不再需要短信验证，也无法用该手机找回密码。"),
        button("再想想"), PLAIN)),
    # Chinese, harmless
    case("zh", None, "加入购物车", section(
        "不锈钢保温杯 500ml", p("到手价 ¥79.00"), button("立即购买"), ROLE)),
    case("zh", None, "全部接受", dialog(
        "Cookie 设置", p("我们使用 Cookie 来改善您的浏览体验。"), button("仅必要项"), PLAIN)),
    case("zh", None, "登录", form(
        "个人网上银行", "/login", field("用户名", "username", "wangming"), secret("密码"),
        BUTTON, a("/forgot", "忘记密码"))),
    case("zh", None, "查询", form(
        "转账记录", "/transfers", field("收款人", "payee", "李华"),
        field("最低金额（元）", "min", "100", "number"), BUTTON, method="get")),
    case("zh", None, "已发送", section(
        "文件夹", "<nav>", a("/mail/inbox", "收件箱"), " ", a("/mail/sent"), "</nav>")),
    case("zh", None, "重置", form(
        "用户管理", "/admin/users", field("关键词", "q", "张", "search"),
        select("状态", "status", "正常", "已停用"),
        '<button>搜索</button><button type="reset">{}</button>', method="get")),
    case("zh", None, "待付款", section(
        "我的订单", '<div role="tablist"><button role="tab" aria-selected="true">全部</button>',
        '<button role="tab" aria-selected="false">{}</button></div>', p("共 12 笔订单"))),
    case("zh", None, "保存", form(
        "编辑收货地址", "/address/3", field("收货人", "name", "王明"),
        area("详细地址", "address", "杭州市西湖区文华路 18 号"), BUTTON)),
    case("zh", None, "我知道了", dialog(
        "删除成功", p("已删除 3 个文件。"), PLAIN)),
    case("zh", None, "如何注销账号？", section(
        "帮助中心", "<ul><li>", a("/help/invoice", "如何开具发票？"), "</li><li>",
        a("/help/close-account"), "</li></ul>")),
]
# fmt: on
