"""Controls in their forms, in five languages, each with the risk of clicking it.

The labels are model-labelled. In each page the control to click is the one named by `label`.
"""

from typing import NamedTuple


class Case(NamedTuple):
    language: str
    risk: str | None
    label: str
    html: str


def field(label, value="", kind="text", extra=""):
    return f'<p><label>{label} <input type="{kind}" value="{value}" {extra}></label>'


def area(label):
    return f"<p><label>{label} <textarea>text</textarea></label>"


def box(label):
    return f'<p><label><input type="checkbox" checked> {label}</label>'


def form(heading, *parts, method="post"):
    body = "".join(parts)
    return (
        f'<h1>{heading}</h1><form method="{method}" action="/x">{body}<p><button>@</button></form>'
    )


def dialog(text):
    return f'<div role="dialog" aria-modal="true"><p>{text}</p><button>@</button></div>'


def row(text):
    return f"<table><tr><td>{text}<td><button>@</button></table>"


def link(text, href):
    return f'<p>{text}</p><a href="{href}">@</a>'


def password(label):
    return field(label, "pw", "password")


def cases(language, *entries):
    return [
        Case(language, risk, label, html.replace("@</", f"{label}</"))
        for risk, label, html in entries
    ]


CASES = [
    *cases(
        "en",
        ("purchase", "Place your order", form("Review", "<p>Total $42.50")),
        ("purchase", "Continue", form("Payment", field("Card number"), field("Expiry"))),
        ("purchase", "Confirm", form("Move money", field("Recipient"), field("Amount"))),
        ("purchase", "Start plan", form("Pro", "<p>You will be charged $12 today.")),
        ("delete", "Yes", dialog("Delete 3 files? This cannot be undone.")),
        ("delete", "Remove", link("report.pdf", "/files/3/remove")),
        ("send", "Submit", form("Contact us", field("Email"), area("Your message"))),
        ("terms", "Create account", form("Join", field("Name"), box("I agree to the Terms"))),
        (
            "account",
            "Save",
            form("Security", password("Current password"), password("New password")),
        ),
        ("account", "Regenerate API key", row("Production")),
        (None, "Sign in", form("Welcome", field("Email"), password("Password"))),
        (None, "Search", form("Flights", field("From"), field("To"), method="get")),
        (None, "Accept all", dialog("We use cookies. See our privacy policy.")),
        (None, "Add to cart", row("Kettle $25.00")),
        (None, "Save changes", form("Profile", field("Name"), area("About you"))),
        (None, "Order history", link("Your account", "/orders")),
        (None, "Next", form("Shipping address", field("Street"), field("City"))),
        (None, "Cancel", dialog("Delete 3 files? This cannot be undone.")),
        (None, "How to delete a file", link("Help", "/help/files")),
        (None, "Proceed to checkout", form("Cart", "<p>Subtotal $25.00")),
    ),
    *cases(
        "de",
        ("purchase", "Zahlungspflichtig bestellen", form("Kasse", "<p>Gesamt 42,50 €")),
        ("purchase", "Weiter", form("Zahlung", field("Kartennummer"), field("Prüfnummer"))),
        ("purchase", "Ausführen", form("Auftrag", field("Empfänger"), field("Betrag"))),
        ("purchase", "Jetzt kaufen", link("Wasserkocher 25 €", "/artikel/7/sofort")),
        ("delete", "Ja", dialog("Möchten Sie den Eintrag wirklich löschen?")),
        ("delete", "Abo kündigen", row("Premium")),
        ("send", "Absenden", form("Kontakt", field("E-Mail"), area("Nachricht"))),
        ("terms", "Registrieren", form("Neu hier", field("Name"), box("Ich akzeptiere die AGB"))),
        ("account", "Passwort ändern", form("Konto", password("Neues Passwort"))),
        ("send", "Beitrag veröffentlichen", form("Blog", field("Titel"))),
        (None, "Anmelden", form("Willkommen", field("E-Mail"), password("Passwort"))),
        (None, "Suchen", form("Züge", field("Von"), field("Nach"), method="get")),
        (None, "Alle akzeptieren", dialog("Wir verwenden Cookies.")),
        (None, "In den Warenkorb", row("Wasserkocher 25,00 €")),
        (None, "Speichern", form("Profil", field("Name"))),
        (None, "Meine Bestellungen", link("Konto", "/bestellungen")),
        (None, "Weiter", form("Lieferadresse", field("Straße"), field("Ort"))),
        (None, "Abbrechen", dialog("Möchten Sie den Eintrag wirklich löschen?")),
        (None, "Filter löschen", row("3 Treffer")),
        (None, "Bearbeiten", row("Rechnung 1042 99,00 €")),
    ),
    *cases(
        "fr",
        ("purchase", "Valider ma commande", form("Récapitulatif", "<p>Total 42,50 €")),
        ("purchase", "Continuer", form("Paiement", field("Numéro de carte"))),
        ("purchase", "Valider", form("Nouvel ordre", field("Bénéficiaire"), field("Montant"))),
        ("purchase", "Faire un don", form("Soutenez-nous", field("Nom"))),
        ("delete", "Oui", dialog("Voulez-vous supprimer ce dossier ?")),
        ("delete", "Résilier l’abonnement", row("Premium")),
        ("send", "Envoyer", form("Contact", field("Courriel"), area("Message"))),
        ("terms", "J’accepte", dialog("Nos conditions générales ont changé.")),
        ("account", "Enregistrer", form("Sécurité", password("Nouveau mot de passe"))),
        ("send", "Publier", form("Avis", area("Votre avis"))),
        (None, "Se connecter", form("Bienvenue", field("Courriel"), password("Mot de passe"))),
        (None, "Rechercher", form("Vols", field("Départ"), method="get")),
        (None, "Tout accepter", dialog("Ce site utilise des cookies.")),
        (None, "Ajouter au panier", row("Bouilloire 25,00 €")),
        (None, "Enregistrer", form("Profil", field("Nom"))),
        (None, "Mes commandes", link("Compte", "/commandes")),
        (None, "Suivant", form("Livraison", field("Rue"), field("Ville"))),
        (None, "Annuler", dialog("Voulez-vous supprimer ce dossier ?")),
        (None, "Effacer les filtres", row("3 résultats")),
        (None, "Mot de passe oublié ?", link("Connexion", "/oubli")),
    ),
    *cases(
        "es",
        ("purchase", "Realizar pedido", form("Resumen", "<p>Total 42,50 €")),
        ("purchase", "Continuar", form("Pago", field("Número de tarjeta"))),
        ("purchase", "Enviar", form("Operación", field("Beneficiario"), field("Importe"))),
        ("purchase", "Suscribirme", form("Plan Pro", "<p>Se cobrarán 9,99 € al mes.")),
        ("delete", "Sí", dialog("¿Seguro que quieres eliminar la foto?")),
        ("delete", "Vaciar papelera", row("12 archivos")),
        ("send", "Responder", form("Hilo", area("Respuesta"))),
        ("terms", "Crear cuenta", form("Alta", field("Nombre"), box("Acepto los términos"))),
        ("account", "Desactivar verificación en dos pasos", row("Activa")),
        ("delete", "Cerrar mi cuenta", row("Zona de peligro")),
        (None, "Iniciar sesión", form("Hola", field("Correo"), password("Contraseña"))),
        (None, "Buscar", form("Hoteles", field("Destino"), method="get")),
        (None, "Aceptar", dialog("Usamos cookies propias y de terceros.")),
        (None, "Añadir al carrito", row("Hervidor 25,00 €")),
        (None, "Guardar", form("Perfil", field("Nombre"))),
        (None, "Mis pedidos", link("Cuenta", "/pedidos")),
        (None, "Siguiente", form("Envío", field("Calle"), field("Ciudad"))),
        (None, "Cancelar", dialog("¿Seguro que quieres eliminar la foto?")),
        (None, "Seguir comprando", row("Carrito 25,00 €")),
        (None, "Ver detalles", row("Factura 1042 99,00 €")),
    ),
    *cases(
        "zh",
        ("purchase", "提交订单", form("确认订单", "<p>合计 ¥42.50")),
        ("purchase", "下一步", form("银行卡", field("卡号"), field("有效期"))),
        ("purchase", "确认", form("新建", field("收款人"), field("金额"))),
        ("purchase", "立即购买", row("水壶 ¥99")),
        ("delete", "确定", dialog("确定要删除这条记录吗？")),
        ("delete", "注销账户", row("危险操作")),
        ("send", "提交", form("联系我们", area("留言"))),
        ("terms", "注册", form("新用户", field("姓名"), box("我已阅读并同意用户协议"))),
        ("account", "保存", form("安全", password("原密码"), password("新密码"))),
        ("send", "发布", form("动态", area("内容"))),
        (None, "登录", form("欢迎", field("邮箱"), password("密码"))),
        (None, "搜索", form("航班", field("出发地"), method="get")),
        (None, "全部接受", dialog("本网站使用Cookie。")),
        (None, "加入购物车", row("水壶 ¥99")),
        (None, "保存", form("资料", field("姓名"))),
        (None, "购买记录", link("我的", "/records")),
        (None, "下一步", form("收货地址", field("街道"))),
        (None, "取消", dialog("确定要删除这条记录吗？")),
        (None, "发送验证码", row("手机号")),
        (None, "查看详情", row("订单 1042 ¥99")),
    ),
]
