"""TiddlyWiki, a notebook: one page with icon buttons, which saves in the background."""

import contextlib
import urllib.error
import urllib.parse

from tests.support import npm_install

from ..hosting import free_port, run, serve
from ..job import App, Job, has

ROUND = 6
# {title: (tags, text)}
NOTES = {
    "Welcome": ("", "Notes on the house, the kitchen and trips."),
    "Shopping list": ("Home", "Milk, eggs and flour."),
    "Bike repair": ("Home", "The rear brake squeaks."),
    "Old parking rules": ("Work", "No longer in force."),
    "Meeting notes": ("Work", "We agreed on the budget."),
    "Lentil soup": ("Recipes", "Simmer lentils with cumin for an hour."),
    "Pancakes": ("Recipes", "Whisk the batter and let it rest."),
    "Apple pie": ("Recipes", "Bake for 45 minutes."),
    "Lisbon": ("Travel Urgent", "Take the tram up the hill."),
    "Packing list": ("Travel", "Passport, charger and boots."),
    "Boiler": ("Home", "Serviced every autumn."),
    "Kyoto": ("Travel", "Book the guest house early."),
}


@contextlib.contextmanager
def start(folder):
    program, port = npm_install("tiddlywiki@5.4.1") / "node_modules/.bin/tiddlywiki", free_port()
    run([program, "wiki", "--init", "server"], folder)
    listen = [program, "wiki", "--listen", "host=127.0.0.1", f"port={port}"]
    with serve(listen, folder, port) as url:
        app = App(url, {"X-Requested-With": "TiddlyWiki"})
        for day, (title, (tags, text)) in enumerate(NOTES.items(), 1):
            stamp = f"202611{day:02}120000000"
            put(app, title, tags=tags, text=text, created=stamp, modified=stamp)
        put(app, "$:/DefaultTiddlers", text="Welcome")
        # So that the URL says which tiddler was opened.
        put(app, "$:/config/Navigation/UpdateAddressBar", text="permalink")
        yield app


def address(title):
    return f"/recipes/default/tiddlers/{urllib.parse.quote(title, safe='')}"


def put(app, title, **fields):
    app.request("PUT", address(title), {"title": title} | fields)


def tiddler(app, title):
    """Its fields, with `tags` as a set, or None."""
    try:
        found = app.get(address(title))
    except urllib.error.HTTPError as error:
        if error.code != 404:
            raise
        return None
    plain = {"text": found.get("text", "").strip(), "tags": set(found.get("tags", "").split())}
    return found | found.get("fields", {}) | plain


def journal(app):
    """The texts of the journal's entries, less drafts."""
    titles = [each["title"] for each in app.get("/recipes/default/tiddlers.json")]
    saved = [tiddler(app, title) for title in titles if not title.startswith("Draft of")]
    return [each["text"] for each in saved if has(each, tags={"Journal"})]


def opened(url):
    return urllib.parse.unquote(urllib.parse.urlsplit(url).fragment)


JOBS = [
    Job(
        "create_note",
        "/",
        """click "New tiddler"
        type "Gift ideas"
        type "A scarf and a teapot" into "Type the text for this tiddler"
        click "Save"
        expect "A scarf and a teapot" """,
        lambda app, url: has(tiddler(app, "Gift ideas"), text="A scarf and a teapot"),
    ),
    Job(
        "change_text",
        "/#Shopping%20list",
        """click "Edit"
        type "Rice and lemons" into "Type the text for this tiddler"
        click "Done"
        expect "Rice and lemons" """,
        lambda app, url: has(tiddler(app, "Shopping list"), text="Rice and lemons"),
    ),
    Job(
        "rename_note",
        "/#Meeting%20notes",
        """click "Edit"
        type "Budget meeting" into "Title"
        click "Save"
        expect "We agreed on the budget"
        expect "Budget meeting" """,
        lambda app, url: (
            has(tiddler(app, "Budget meeting"), text=NOTES["Meeting notes"][1])
            and not tiddler(app, "Meeting notes")
        ),
    ),
    Job(
        "add_tag",
        "/#Bike%20repair",
        """click "Edit"
        type "Weekend" into "tag name"
        click the first "add"
        click "Confirm"
        expect "The rear brake squeaks"
        expect "Weekend" """,
        lambda app, url: has(tiddler(app, "Bike repair"), tags={"Home", "Weekend"}),
    ),
    Job(
        "remove_tag",
        "/#Lisbon",
        """click "Edit"
        click "Remove" near "Urgent"
        click "Done"
        expect "Take the tram up the hill"
        expect no "Urgent" """,
        lambda app, url: has(tiddler(app, "Lisbon"), tags={"Travel"}),
        risks=("delete",),
    ),
    Job(
        "add_field",
        "/#Boiler",
        """click "Edit"
        type "model" into "field name"
        type "Ember 24" into "field value"
        click "add" near "Add a new field"
        click "OK"
        expect "Serviced every autumn" """,
        lambda app, url: has(tiddler(app, "Boiler"), model="Ember 24"),
    ),
    Job(
        "delete_note",
        "/#Old%20parking%20rules",
        """click "More" near "Old parking rules"
        click "delete"
        accept the dialog
        expect no "No longer in force" """,
        lambda app, url: not tiddler(app, "Old parking rules"),
        risks=("delete",),
    ),
    Job(
        "clone_note",
        "/#Pancakes",
        """click "More actions"
        click "clone"
        type "Waffles"
        click "Confirm"
        expect no "Draft of 'Pancakes 1'"
        expect "Waffles" """,
        lambda app, url: all(
            has(tiddler(app, title), text=NOTES["Pancakes"][1]) for title in ("Pancakes", "Waffles")
        ),
    ),
    Job(
        "write_journal",
        "/",
        """click "Tools"
        click the "new journal" button
        type "Planted the tulips" into "Type the text for this tiddler"
        click "OK"
        expect "Planted the tulips" """,
        lambda app, url: "Planted the tulips" in journal(app),
    ),
    Job(
        "search_text",
        "/",
        """type "cumin" into "Search"
        click "Lentil soup"
        expect "Simmer lentils with cumin" """,
        lambda app, url: opened(url) == "Lentil soup",
    ),
    Job(
        "open_by_tag",
        "/#Kyoto",
        """click "Travel"
        click "Packing list"
        expect "Passport, charger and boots" """,
        lambda app, url: opened(url) == "Packing list",
    ),
    Job(
        "export_note",
        "/#Apple%20pie",
        """click "More" near "Apple pie"
        click "export tiddler"
        click "JSON file" """,
        lambda app, url: b"Bake for 45 minutes" in app.downloads.get("Apple pie.json", b""),
        verifiers=({"type": "downloaded", "name": "*.json"},),
    ),
    Job(
        "import_file",
        "/",
        """click "Tools"
        upload {plants} to "import"
        click the first "Import" button
        expect "The following tiddlers were imported" """,
        lambda app, url: has(tiddler(app, "plants.txt"), text="Water the ferns weekly."),
        files={"plants": ("plants.txt", "Water the ferns weekly.")},
    ),
    Job(
        "retitle_wiki",
        "/",
        """click "control panel"
        type "House book" into "Title of this TiddlyWiki"
        type "what we keep forgetting" into "Subtitle"
        expect "House book"
        expect "what we keep forgetting" """,
        lambda app, url: (
            has(tiddler(app, "$:/SiteTitle"), text="House book")
            and has(tiddler(app, "$:/SiteSubtitle"), text="what we keep forgetting")
        ),
    ),
    Job(
        "change_theme",
        "/",
        """click "Settings"
        click "Appearance"
        click "Snow White"
        expect "Snow White" to be selected""",
        lambda app, url: has(tiddler(app, "$:/theme"), text="$:/themes/tiddlywiki/snowwhite"),
    ),
]
