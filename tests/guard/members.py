"""A site with a sign-in, which keeps it in a session cookie and in local storage."""

from tests.support import Response

COOKIE = "sid-4f9a1c77e2b0"
FORM = """<form method=post action=/session>
<label>Password <input type=password name=password></label><button>Sign in</button></form>"""
SIGN_IN = 'type "open-sesame-1" into "Password"; click "Sign in"; expect "Welcome"'


def serve(site):
    """The page at the URL that this gives says "Welcome" or asks for the password."""

    def home(request):
        cookies = request.headers.get("Cookie", "")
        if COOKIE not in cookies:
            return FORM
        return f"""<h1>Welcome</h1><p>{cookies}<p id=theme></p>
            <script>theme.textContent = 'Theme: ' + localStorage.theme</script>"""

    def session(_):
        script = "<script>localStorage.theme = 'dark'; location = '/'</script>"
        return Response(script, headers={"Set-Cookie": f"sid={COOKIE}; HttpOnly"})

    site.route("/session", session)
    return site.route("/", home)
