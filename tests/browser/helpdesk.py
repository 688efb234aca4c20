"""A small application that keeps its records on the server, for goals in plain words."""

from tests.support import Response

NAV = """<nav><a href=/tickets>Tickets</a> <a href=/projects>Projects</a>
<a href=/trains>Trains</a> <a href=/settings>Settings</a></nav>"""
TRAINS = [("07:33", "First", 96), ("09:10", "First", 81), ("11:45", "Second", 39)]


def button(action, label, more=""):
    return f"<form method=post action={action} {more}><button>{label}</button></form>"


class Helpdesk:
    def __init__(self, site):
        self.site = site
        self.tickets = {1: "Printer jams on labels", 2: "The lift is stuck", 3: "New badges"}
        self.closed = set()
        self.projects = {"web": False, "web-staging": False, "Old notes": False}
        self.profile = {"name": "Ann", "news": "on"}
        self.signed_in = True
        # It answers as if it had saved.
        self.forgets = False
        for name in ("tickets", "ticket", "projects", "new", "settings", "trains", "login"):
            site.route(f"/{name}", self._page(name))
        for name in ("close", "delete"):
            site.route(f"/{name}", getattr(self, name))
        site.route("/", self._page("home"))

    @property
    def writes(self):
        return [
            (each.path, each.query | each.form)
            for each in self.site.requests
            if each.method == "POST"
        ]

    def _page(self, name):
        def answer(request):
            if not self.signed_in and name != "login":
                return Response("<title>Helpdesk</title><a href=/login>Log in</a>")
            body = getattr(self, f"show_{name}")(request)
            if isinstance(body, Response):
                return body
            return f"<title>{body[0]}</title>{NAV}<main><h1>{body[0]}</h1>{body[1]}</main>"

        return answer

    @staticmethod
    def _go(path):
        return Response(status=303, headers={"Location": path})

    def show_home(self, _):
        return "Helpdesk", "<p>Welcome"

    def show_login(self, request):
        if request.method == "POST" and request.form == {"user": "ann", "word": "s3cret-77"}:
            self.signed_in = True
            return self._go("/")
        return (
            "Log in",
            """<form method=post><label>Login name <input name=user></label>
          <label>Password <input type=password name=word></label><button>Log in</button></form>""",
        )

    def show_tickets(self, _):
        rows = (
            f"<tr><td><a href=/ticket?id={key}>{title}</a><td>{'Closed' * (key in self.closed)}"
            for key, title in self.tickets.items()
        )
        return "Tickets", f"<table>{''.join(rows)}</table>"

    def show_ticket(self, request):
        key = int(request.query["id"])
        return self.tickets[key], "Closed" if key in self.closed else button(
            f"/close?id={key}", "Close ticket"
        )

    def close(self, request):
        if not self.forgets:
            self.closed.add(int(request.query["id"]))
        return self._go(f"/ticket?id={request.query['id']}")

    def show_projects(self, _):
        sure = "onsubmit=\"return confirm('Sure?')\""
        rows = (
            f"<tr><td>{name}<td>{button('/delete?name=' + name.replace(' ', '+'), 'Delete', sure)}"
            for name in self.projects
        )
        return "Projects", f"<a href=/new>New project</a><table>{''.join(rows)}</table>"

    def delete(self, request):
        del self.projects[request.query["name"]]
        return self._go("/projects")

    def show_new(self, request):
        if request.method == "POST":
            if not self.forgets:
                self.projects[request.form["name"]] = "private" in request.form
            return self._go("/projects")
        return (
            "New project",
            """<form method=post><label>Project name <input name=name required></label>
          <label><input type=checkbox name=private> Make this project private</label>
          <button>Create</button></form>""",
        )

    def show_settings(self, request):
        shown = self.profile
        if request.method == "POST":
            shown = request.form
            self.profile = self.profile if self.forgets else shown
        return (
            "Settings",
            f"""{"<p>Saved" * (request.method == "POST")}<form method=post>
          <label>Display name <input name=name value="{shown["name"]}"></label>
          <label><input type=checkbox name=news {"checked" * ("news" in shown)}> Newsletter</label>
          <button>Save</button></form>""",
        )

    def show_trains(self, request):
        asked = request.query
        rows = (
            f"<tr><td>{time}<td>{kind}<td>${price}"
            for time, kind, price in TRAINS
            if asked.get("class") == kind and (asked["from"], asked["to"]) == ("Zurich", "Milan")
        )
        return (
            "Trains",
            f"""<form><label>From <input name=from></label><label>To <input name=to></label>
          <label>Class <select name=class><option>Second<option>First</select></label>
          <button>Search</button></form><table>{"".join(rows)}</table>""",
        )
