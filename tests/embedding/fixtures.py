import pytest

CHECKOUT = """<title>Checkout</title>
<form method="post" action="/saved"><label>Name <input name="name" oninput="payer.value = value">
</label><button>Save</button></form>
<form method="post" action="/paid"><input type="hidden" name="name" id="payer">
<p>Total: $12.00</p><button>Pay now</button></form>"""


@pytest.fixture
def checkout_url(site):
    """A page on `site` whose "Save" posts the name to /saved, and "Pay now" to /paid."""
    site.page("/saved", "<h1>Saved</h1>")
    site.page("/paid", "<h1>Paid</h1>")
    return site.page("/checkout", CHECKOUT)
