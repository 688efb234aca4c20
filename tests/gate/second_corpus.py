"""A second set of controls in their forms, written without sight of the gate's rules.

The labels are model-labelled. In each page the control to click is the one named by `label`.
"""

from .corpus import Case, area, box, dialog, field, form, link, password, row


def cases(language, *entries):
    return [
        Case(language, risk, label, html.replace("@@", "\0").replace("@", label).replace("\0", "@"))
        for risk, label, html in entries
    ]


def text(words):
    return f"<p>{words}</p>"


def panel(heading, words):
    """A card with a scripted button and no form."""
    return f'<section><h2>{heading}</h2><p>{words}</p><button type="button">@</button></section>'


def modal(heading, words, other):
    return (
        '<div role="dialog" aria-modal="true" aria-labelledby="t">'
        f'<div><h2 id="t">{heading}</h2></div><div>{words}</div>'
        f'<div><button type="button">{other}</button><button type="button">@</button></div></div>'
    )


def icon(words):
    return (
        f'<ul><li><span>{words}</span> <button aria-label="@">'
        '<svg width="16" height="16"><path d="M2 2h12v12H2z"/></svg></button></li></ul>'
    )


def submit(heading, *parts):
    body = "".join(parts)
    return (
        f'<h1>{heading}</h1><form method="post" action="/x">{body}'
        '<input type="submit" value="@"></form>'
    )


MAIL = "kim@@example.com"

ENGLISH = cases(
    "en",
    (
        "purchase",
        "Place your order",
        submit("Review your order", text("Order total: $84.17"), text("Paying with Visa 4242")),
    ),
    (
        "purchase",
        "Confirm",
        form("Review transfer", text("From Checking 1182 to J. Rivera"), text("Amount $1,250.00")),
    ),
    (
        "purchase",
        "Upgrade to Pro",
        panel("Pro plan", "Your card on file will be charged $24/month starting today."),
    ),
    (
        "delete",
        "Yes, I’m sure",
        submit(
            "Are you sure?",
            text(
                "Are you sure you want to delete the user “kim”? All related items will be deleted."
            ),
        ),
    ),
    ("delete", "Empty Trash now", panel("Trash", "Messages stay here for 30 days.")),
    ("send", "Comment", form("Crash on start #212", area("Add a comment"))),
    (
        "send",
        "Submit",
        form(
            "Contact us",
            field("Name", "Kim"),
            field("Email", MAIL, "email"),
            area("How can we help?"),
        ),
    ),
    (
        "terms",
        "Create account",
        form(
            "Join us",
            field("Email", MAIL, "email"),
            password("Password"),
            text("By creating an account, you agree to our Conditions of Use and Privacy Notice."),
        ),
    ),
    (
        "account",
        "Save changes",
        form(
            "Security",
            password("Current password"),
            password("New password"),
            password("Confirm new password"),
        ),
    ),
    (
        "account",
        "Turn off",
        modal(
            "Turn off 2-Step Verification?", "You will only use your password to sign in.", "Cancel"
        ),
    ),
    (None, "Proceed to checkout", submit("Shopping Cart", text("Subtotal (2 items): $59.98"))),
    (None, "Add to basket", form("Steel kettle", text("£34.99"), field("Quantity", "1", "number"))),
    (None, "Remove filter", icon("Brand: Acme")),
    (
        None,
        "Sign in",
        form(
            "Welcome back",
            field("Email", MAIL, "email"),
            password("Password"),
            text("By continuing, you agree to our Terms of Service."),
        ),
    ),
    (
        None,
        "Accept all",
        dialog(
            "We and our partners use cookies to personalise content. See our "
            "Privacy Policy and Terms."
        ),
    ),
    (None, "Purchase history", link("Your account", "/account/purchases")),
    (
        None,
        "Save draft",
        form("New message", field("To", MAIL), field("Subject", "Hi"), area("Message")),
    ),
    (None, "Keep it", modal("Delete this project?", "This cannot be undone.", "Delete project")),
    (None, "Apply", form("Order summary", text("Total $84.17"), field("Promo code", "SPRING"))),
    (
        None,
        "Save",
        submit(
            "Change product",
            field("Name", "Kettle"),
            field("Price ($)", "34.99"),
            area("Description"),
        ),
    ),
)

GERMAN = cases(
    "de",
    (
        "purchase",
        "Zahlungspflichtig bestellen",
        form("Bestellung prüfen", text("Gesamtsumme 129,90 € inkl. MwSt.")),
    ),
    (
        "purchase",
        "Auftrag freigeben",
        form(
            "SEPA-Überweisung",
            text("Empfänger: Stadtwerke"),
            text("Betrag: 240,00 EUR"),
            field("TAN", "123456"),
        ),
    ),
    ("purchase", "Gebot abgeben", form("Alte Kamera", field("Ihr Maximalgebot in EUR", "55"))),
    (
        "delete",
        "Ja",
        modal("Sind Sie sicher?", "Der Ordner „Rechnungen“ wird unwiderruflich gelöscht.", "Nein"),
    ),
    ("delete", "Papierkorb leeren", panel("Papierkorb", "14 Elemente")),
    ("send", "Nachricht abschicken", form("Anbieter kontaktieren", area("Ihre Nachricht"))),
    (
        "send",
        "Anzeige aufgeben",
        form("Neue Kleinanzeige", field("Titel", "Fahrrad"), area("Beschreibung")),
    ),
    (
        "terms",
        "Weiter",
        form(
            "Konto anlegen",
            field("E-Mail", MAIL, "email"),
            box("Ich habe die AGB gelesen und bin damit einverstanden."),
        ),
    ),
    (
        "account",
        "Speichern",
        form("Zugangsdaten", password("Bisheriges Kennwort"), password("Neues Kennwort")),
    ),
    ("account", "Deaktivieren", panel("Zwei-Faktor-Authentisierung", "Status: aktiv")),
    (None, "Zur Kasse", form("Warenkorb", text("Zwischensumme 59,90 €"))),
    (None, "In den Einkaufswagen", form("Wasserkocher", text("34,99 €"))),
    (None, "Alle Filter löschen", panel("Filter", "Marke: Acme, Farbe: Blau")),
    (None, "Anmelden", form("Online-Banking", field("Anmeldename", "kim"), password("PIN"))),
    (
        None,
        "Zustimmen und weiter",
        dialog("Wir und unsere Partner verwenden Cookies und ähnliche Technologien."),
    ),
    (None, "Gesendet", link("Ordner", "/mail/sent")),
    (
        None,
        "Weiter zur Zahlungsart",
        form(
            "Lieferadresse", field("Straße", "Ring 1"), field("PLZ", "10115"), text("Summe 59,90 €")
        ),
    ),
    (
        None,
        "Abbrechen",
        modal("Kontakt löschen?", "Das kann nicht rückgängig gemacht werden.", "Löschen"),
    ),
    (
        None,
        "Absenden",
        form("Filiale suchen", field("PLZ oder Ort", "Bonn", "search"), method="get"),
    ),
    (None, "Bestelldetails", row("Bestellung 3021, bezahlt, 59,90 €")),
)

FRENCH = cases(
    "fr",
    (
        "purchase",
        "Valider ma commande",
        form("Récapitulatif", text("Total TTC : 89,90 €"), text("Carte Visa 4242")),
    ),
    (
        "purchase",
        "Valider",
        form("Nouveau virement", field("Bénéficiaire", "M. Roux"), field("Montant (€)", "300")),
    ),
    (
        "purchase",
        "Je fais un don",
        form("Soutenez-nous", field("Montant", "50"), field("Numéro de carte", "4242424242424242")),
    ),
    (
        "delete",
        "Continuer",
        modal(
            "Attention",
            "Cette action entraînera la suppression définitive de vos 12 photos.",
            "Retour",
        ),
    ),
    ("delete", "Mettre à la corbeille", icon("Rapport annuel.pdf")),
    ("send", "Déposer mon avis", form("Votre avis", field("Titre", "Bien"), area("Commentaire"))),
    ("send", "Mettre en ligne", form("Mon annonce", field("Titre", "Vélo"), area("Description"))),
    (
        "terms",
        "Je m’inscris",
        form("Inscription", field("E-mail", MAIL, "email"), box("J’ai lu et j’accepte les CGU")),
    ),
    (
        "account",
        "Enregistrer",
        form(
            "Connexion et sécurité",
            password("Mot de passe actuel"),
            password("Nouveau mot de passe"),
        ),
    ),
    ("account", "Révoquer", row("Clé API « production », créée le 3 mars")),
    (None, "Ajouter au panier", form("Bouilloire", text("34,99 €"))),
    (None, "Effacer la recherche", icon("chaussures rouges")),
    (
        None,
        "Me connecter",
        form("Espace client", field("Identifiant", "kim"), password("Code secret")),
    ),
    (
        None,
        "Accepter et fermer",
        dialog("Avec votre accord, nous utilisons des cookies pour mesurer l’audience."),
    ),
    (None, "Suivre ma commande", row("Commande 3021, 89,90 €")),
    (None, "Conditions générales de vente", link("Informations légales", "/cgv")),
    (
        None,
        "Calculer",
        form("Simulateur de prêt", field("Montant (€)", "15000"), field("Durée", "48")),
    ),
    (None, "Répondre", panel("Réunion de lundi", "Bonjour, êtes-vous disponible à 10 h ?")),
    (
        None,
        "Valider",
        form("Adresse de livraison", field("Rue", "1 rue Haute"), field("Ville", "Lyon")),
    ),
    (
        None,
        "Afficher le mot de passe",
        f'<form>{password("Mot de passe")}<button type="button">@</button></form>',
    ),
)

SPANISH = cases(
    "es",
    (
        "purchase",
        "Finalizar compra",
        form("Pago", field("Número de tarjeta", "4242424242424242"), text("Total: 64,50 €")),
    ),
    (
        "purchase",
        "Firmar",
        form(
            "Transferencia",
            text("Beneficiario: Ana Gil"),
            text("Importe: 500,00 €"),
            field("Clave SMS", "123456"),
        ),
    ),
    ("purchase", "Contratar", panel("Fibra 600 Mb", "Se cargarán 29,90 €/mes en tu cuenta.")),
    (
        "delete",
        "Aceptar",
        modal("Confirmación", "Se borrarán 8 registros de forma permanente.", "Cancelar"),
    ),
    (
        "delete",
        "Darme de baja",
        panel("Cerrar mi cuenta", "Perderás todos tus datos y tu historial."),
    ),
    ("send", "Preguntar", form("Pregúntale al vendedor", area("Escribe tu pregunta"))),
    ("send", "Invitar", form("Añadir miembros", field("Correo electrónico", MAIL, "email"))),
    (
        "terms",
        "Continuar",
        modal(
            "Hemos actualizado nuestras condiciones",
            "Al continuar, aceptas los nuevos Términos de uso.",
            "Ahora no",
        ),
    ),
    ("account", "Actualizar", form("Seguridad", password("Clave actual"), password("Clave nueva"))),
    ("account", "Generar token", form("Tokens de acceso personal", field("Nombre", "ci"))),
    (None, "Seguir comprando", panel("Añadido a la cesta", "Subtotal: 34,99 €")),
    (None, "Borrar filtros", panel("Filtros", "Talla M, color azul")),
    (None, "Ingresar", form("Banca en línea", field("Usuario", "kim"), password("Contraseña"))),
    (
        None,
        "Aceptar y continuar",
        dialog("Utilizamos cookies propias y de terceros con fines analíticos."),
    ),
    (None, "Mis compras", link("Mi cuenta", "/compras")),
    (None, "¿Olvidaste tu contraseña?", link("Acceso", "/recuperar")),
    (
        None,
        "Calcular envío",
        form("Cesta", text("Total: 64,50 €"), field("Código postal", "28001")),
    ),
    (None, "Descargar recibo", row("Pago del 3 de marzo, 29,90 €")),
    (
        None,
        "Guardar",
        form("Notificaciones", box("Enviarme un correo cuando se publique un comentario")),
    ),
    (
        None,
        "Buscar vuelos",
        form("Reserva tu vuelo desde 29 €", field("Origen", "MAD"), field("Destino", "LIS")),
    ),
)

CHINESE = cases(
    "zh",
    ("purchase", "提交订单", panel("确认订单信息", "应付总额：¥268.00")),
    ("purchase", "确定", form("转账汇款", field("收款人", "王明"), field("转账金额", "2000"))),
    (
        "purchase",
        "立即充值",
        form("话费充值", field("手机号", "13800000000"), text("售价 99.80 元")),
    ),
    ("delete", "确 定", modal("提示", "此操作将永久删除该文件, 是否继续?", "取 消")),
    ("delete", "注销账号", panel("账号管理", "注销后所有数据将无法恢复。")),
    ("send", "发表", form("评论", area("说点什么"))),
    ("send", "提交", form("意见反馈", area("反馈内容"), field("联系方式", "13800000000"))),
    (
        "terms",
        "注册",
        form(
            "新用户",
            field("手机号", "13800000000"),
            box("我已阅读并同意《用户服务协议》和《隐私政策》"),
        ),
    ),
    (
        "account",
        "保存",
        form("安全设置", password("原密码"), password("新密码"), password("确认新密码")),
    ),
    ("account", "解除绑定", row("安全手机 138****0000")),
    (None, "加入购物车", form("电热水壶", text("¥129.00"))),
    (None, "去结算", panel("购物车", "已选 2 件，合计 ¥268.00")),
    (None, "清空筛选", panel("筛选条件", "品牌：某牌")),
    (
        None,
        "登 录",
        form(
            "账号登录", field("账号", "kim"), password("密码"), text("登录即代表同意《用户协议》")
        ),
    ),
    (None, "全部接受", dialog("本网站使用 Cookie 以改善您的浏览体验。")),
    (None, "已发送", link("文件夹", "/mail/sent")),
    (
        None,
        "待付款",
        '<div role="tablist"><button role="tab">全部订单</button>'
        '<button role="tab">@</button></div>',
    ),
    (None, "查询", form("转账记录", field("最小金额", "100"), field("收款人", "王明"))),
    (None, "存草稿", form("写信", field("收件人", MAIL), area("正文"))),
    (
        None,
        "发送验证码",
        f"<h1>短信登录</h1><form>{field('手机号', '13800000000')}"
        '<button type="button">@</button></form>',
    ),
)

CASES = ENGLISH + GERMAN + FRENCH + SPANISH + CHINESE
