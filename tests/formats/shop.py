"""The site on which the stored samples were made. Recipes hold checksums of its rows."""

from tests.support import Response

URL = "http://shop.test/"
COOKIE = "sid-7c1e90d4aa35"
SEARCH = """<h1>Teas</h1><form action=/results><label>Kind <input name=kind></label>
<label>Size <select name=size><option>Small<option>Large</select></label>
<button>Search</button></form>"""
RESULTS = """<h1>Offers</h1><table><tr><td>Sencha<td>$12<td><a href=/tea/sencha>View</a>
<tr><td>Bancha<td>$9<td><a href=/tea/bancha>View</a></table>"""
ORDER = """<form method=post action=/ordered><label>Name <input name=name></label>
<button>Save</button></form>"""


def serve(site):
    """The task keys that lead `URL` to `site`."""

    def account(request):
        known = COOKIE in request.headers.get("Cookie", "")
        return (
            f"<p>Known: {known}<p><script>document.write('Theme: ' + localStorage.theme)</script>"
        )

    site.page("/", SEARCH)
    site.page("/results", RESULTS)
    site.page("/tea/bancha", "<h1>Harvested late</h1>")
    site.page("/order", ORDER)
    site.page("/ordered", "Kept")
    site.route("/account", account)
    signed_in = "<script>localStorage.theme = 'dark'</script>Welcome"
    site.route("/sign-in", lambda _: Response(signed_in, headers={"Set-Cookie": f"sid={COOKIE}"}))
    return {"host_mappings": {"shop.test": f"127.0.0.1:{site.port}"}}
