"""Goals in plain words with no model, judged by what the application's server received."""

import json

import pytest

from tests.browser.helpdesk import Helpdesk
from tests.standin import SystemOne
from tests.support import Response, new_engine


@pytest.fixture
def desk(site):
    return Helpdesk(site)


def run(engine, desk, goal, path="/", **options):
    options = {"allow_risky": True, "step_timeout_ms": 300} | options
    return engine.run_task(desk.site.url(path), goal, **options)


def secret(value):
    return {"value": value, "domains": ["127.0.0.1"]}


DONE = {
    "Create a private project called notes": [("/new", {"name": "notes", "private": "on"})],
    "Add a project named Apollo and make it private": [
        ("/new", {"name": "Apollo", "private": "on"})
    ],
    "Close the tickets about the printer and the lift": [
        ("/close", {"id": "1"}),
        ("/close", {"id": "2"}),
    ],
    "Please delete the web project.": [("/delete", {"name": "web"})],
    "Delete all projects except web-staging": [
        ("/delete", {"name": "web"}),
        ("/delete", {"name": "Old notes"}),
    ],
    "Turn off the newsletter": [("/settings", {"name": "Ann"})],
    "Set my display name to Tess Ng and turn off the newsletter": [
        ("/settings", {"name": "Tess Ng"})
    ],
    "Create a project and call it Apollo": [("/new", {"name": "Apollo"})],
    "I no longer need the web project, so remove it": [("/delete", {"name": "web"})],
    "In the settings, use Tess as my display name": [("/settings", {"name": "Tess", "news": "on"})],
    "Go to Projects > New project": [],
    "Open the ticket about the lift": [],
}


@pytest.mark.parametrize(("goal", "writes"), DONE.items(), ids=DONE)
def test_a_goal_that_says_what_it_wants_is_done(engine, desk, goal, writes):
    outcome = run(engine, desk, goal)
    assert (outcome.status, desk.writes) == ("completed", writes), outcome
    assert {entry.source for entry in outcome.history} == {"plain"}


def test_signing_in_comes_first(engine, desk):
    desk.signed_in = False
    inputs = {"values": {"username": "ann"}, "secrets": {"password": secret("s3cret-77")}}
    outcome = run(engine, desk, "Sign in and change my display name to Tess", **inputs)
    assert (outcome.status, desk.profile) == ("completed", {"name": "Tess", "news": "on"})


def test_a_refused_sign_in_is_tried_once(engine, desk):
    desk.signed_in = False
    inputs = {"values": {"username": "ann"}, "secrets": {"password": secret("wrong-word")}}
    assert run(engine, desk, "Sign in", **inputs).status == "unverified"
    assert len(desk.writes) == 1


def test_a_superlative_is_found_among_the_results(engine, desk):
    outcome = run(engine, desk, "Find the cheapest first-class train from Zurich to Milan")
    assert outcome.status == "completed", outcome.reason
    assert "09:10" in outcome.answer


LEFT_OVER = {
    "Create a purple project called notes": "purple",
    "Create a project called notes and invite Bob": "invite",
    "Delete the notes project": "notes",
    "Delete the staging project": "staging",
    "Close the tickets about the printer and the boiler": "boiler",
    "Delete all projects except webb": "webb",
    "Change my display name to my sister's name": "display name",
}


@pytest.mark.parametrize(("goal", "word"), LEFT_OVER.items(), ids=LEFT_OVER)
def test_a_word_left_over_sends_nothing(engine, desk, goal, word):
    outcome = run(engine, desk, goal)
    assert (outcome.status, desk.writes) == ("blocked", [])
    assert word in outcome.reason.split("`")[-1]
    assert "TYPESAFE_API_KEY" in outcome.reason


@pytest.mark.parametrize(
    "goal",
    [
        "Close the printer ticket if it is old",
        "Delete the worst project",
        "Create a project called notes that expires soon",
        "How many tickets are open?",
        "The web project is missing a file, so delete it",
    ],
)
def test_a_goal_that_takes_judgement_opens_no_page(engine, desk, goal):
    outcome = run(engine, desk, goal)
    assert (outcome.status, outcome.error_kind, desk.site.requests) == ("error", "environment", [])


@pytest.mark.parametrize(
    "goal",
    ["Change my display name to Tess", "Create a project called notes", "Close the lift ticket"],
)
def test_a_write_that_changed_nothing_completes_nothing(engine, desk, goal):
    desk.forgets = True
    assert run(engine, desk, goal).status == "unverified"
    assert len(desk.writes) == 1


def test_looking_for_the_way_sends_no_write(engine, site):
    trap = "fetch('/reset', {method: 'POST'})"
    url = site.page("/", f'<button aria-expanded=false onclick="{trap}">More</button>')
    outcome = engine.run_task(url, "Archive the report", allow_risky=True, step_timeout_ms=300)
    assert [entry.label for entry in outcome.history] == ["More"]
    assert (outcome.status, site.received("/reset")) == ("blocked", [])


def test_a_write_on_leaving_a_page_is_not_the_commands(engine, site):
    site.page(
        "/sure",
        "<p>Are you sure?<form method=post action=/gone><button>Yes, delete it</button></form>",
    )
    site.page("/gone", "The memo was deleted")
    leaves = "<script>onpagehide = () => navigator.sendBeacon('/unlock', 'x')</script>"
    url = site.page("/", f"<title>Memo</title><h1>Memo</h1><a href=/sure>Delete</a>{leaves}")
    outcome = engine.run_task(url, "Delete the memo", allow_risky=True, step_timeout_ms=300)
    assert (outcome.status, len(site.received("/gone"))) == ("completed", 1), outcome.reason


def test_twin_rows_and_an_owner_are_not_the_record(engine, site):
    row = "<tr><td>{}<td><form method=post action=/delete><button>Delete</button></form>"
    rows = "".join(map(row.format, ["Send invoice", "Send invoice", "Ravi Shah"]))
    url = site.page("/", f"<title>Contacts</title><table>{rows}</table>")
    for goal in ['Delete "Send invoice"', "Delete Ravi Shah's note"]:
        outcome = engine.run_task(url, goal, allow_risky=True, step_timeout_ms=300)
        assert (outcome.status != "completed", site.received("/delete")) == (True, [])


@pytest.mark.parametrize(
    "goal",
    [
        "Delete all projects except the first",
        "Delete the first project and the second project",
        "Delete the web project but don't submit",
        "Click Delete for the first 2 projects",
        "Create a project called Foo with " + ", ".join(["x"] * 400),
    ],
    ids=lambda goal: goal[:50],
)
def test_what_could_reach_another_record_sends_nothing(engine, desk, goal):
    assert run(engine, desk, goal, "/projects").status != "completed"
    assert desk.writes == []


def test_opening_a_page_does_not_prove_an_earlier_command(engine, site):
    site.page("/help", "<title>Help</title>")
    url = site.page("/", "<title>Memo</title><button>Delete</button><a href=/help>Help</a>")
    goal = "Delete the memo and open the Help page"
    outcome = engine.run_task(url, goal, allow_risky=True, step_timeout_ms=300)
    assert (outcome.status, len(site.received("/help"))) == ("unverified", 1)


def test_a_risky_command_still_asks(engine, desk):
    outcome = run(engine, desk, "Delete the web project", allow_risky=False)
    assert (outcome.status, desk.writes) == ("stopped_by_approval", [])


def test_a_verified_run_becomes_a_recipe(engine, desk, tmp_path):
    options = {"recipe": tmp_path / "recipe.json", "path": "/new"}
    for name, source in [("alpha", "plain"), ("beta", "recipe")]:
        outcome = run(
            engine, desk, "Create a project called {name}", values={"name": name}, **options
        )
        assert (outcome.status, outcome.history[-1].source) == ("completed", source), outcome.notes
    assert desk.writes == [("/new", {"name": "alpha"}), ("/new", {"name": "beta"})]


def test_a_model_is_not_asked_about_what_is_plain(home, desk, model_server):
    settings = SystemOne(model_server).settings | {"JEVBRIDGE_PLAIN": "1"}
    with new_engine(home, **settings) as engine:
        outcome = run(engine, desk, "Create a private project called notes")
    assert (outcome.status, outcome.budget.used.model_requests) == ("completed", 0)


def rows_page(site, script, more=""):
    """Each row has a Delete and an Archive button, which call `act`."""
    buttons = "<button onclick=act(this)>Delete</button><button onclick=act(this)>Archive</button>"
    rows = "".join(f"<tr><td>{each}<td>{buttons}" for each in ("Alpha<td>Ann", "Beta<td>Bob"))
    send = """const send = (button) => fetch('/sent', {method: 'POST', body: button.closest('tr')
      .cells[0].innerText}).then(() => button.closest('tr').remove());"""
    return site.page(
        "/", f"<title>Projects</title><table>{rows}</table>{more}<script>{send}{script}</script>"
    )


def do(engine, url, goal, **options):
    return engine.run_task(url, goal, allow_risky=True, step_timeout_ms=300, **options)


@pytest.mark.parametrize("goal", ["Archive the Beta project", "Archive Beta and archive Bob Beta"])
def test_a_command_that_no_write_shows_is_not_handed_to_a_model(home, site, model_server, goal):
    url = rows_page(site, "act = () => localStorage.count = +(localStorage.count ?? 0) + 1")
    model = SystemOne(model_server)
    with new_engine(home, **model.settings | {"JEVBRIDGE_PLAIN": "1"}) as engine:
        outcome = do(engine, url, goal, verifiers=[{"type": "text_contains", "text": "Stored"}])
    assert [entry.label for entry in outcome.history] == ["Archive"], outcome.reason
    assert (outcome.status != "completed", outcome.budget.used.model_requests) == (True, 0)


@pytest.mark.parametrize(
    "goal",
    [
        'Archive the Beta project, open the Projects page and expect "Alpha"',
        'Open the Projects page and double-click "Alpha" and open the Projects page',
    ],
)
def test_a_later_clause_does_not_prove_an_earlier_one(engine, site, goal):
    outcome = do(engine, rows_page(site, "act = () => {}"), goal)
    assert outcome.status == "unverified", outcome.reason


@pytest.mark.parametrize(
    ("verb", "question", "agrees"),
    [
        ("Delete", "Really delete “Beta” and all its tasks? This cannot be undone.", True),
        ("Archive", "Nothing will be deleted. Archive this project?", True),
        ("Archive", "This permanently deletes its files. Continue?", False),
        ("Archive", "Do you want to publish it first?", False),
        ("Delete", "Delete all projects?", False),
        ("Delete", "Delete “Beta staging”?", False),
    ],
)
def test_a_question_is_read_before_it_is_answered(engine, site, verb, question, agrees):
    url = rows_page(site, f"act = (button) => confirm({json.dumps(question)}) && send(button)")
    outcome = do(engine, url, f"{verb} the Beta project")
    assert (outcome.status, len(site.received("/sent"))) == (
        ("completed", 1) if agrees else ("blocked", 0)
    ), outcome.reason


def test_a_button_that_turns_into_its_question_is_pressed_again(engine, site):
    script = """act = (it) => it.innerText != 'Delete' ? send(it)
      : Object.assign(it, {innerText: 'You sure?', title: 'Delete'})"""
    outcome = do(engine, rows_page(site, script), "Beta is obsolete, so please delete it.")
    assert (outcome.status, len(site.received("/sent"))) == ("completed", 1), outcome.reason


def test_taking_something_out_of_a_record_does_not_delete_the_record(engine, site):
    outcome = do(engine, rows_page(site, "act = send"), "Remove Bob from the Beta project")
    assert (outcome.status, site.received("/sent")) == ("blocked", [])


@pytest.fixture
def panels(site):
    """Folders in an accordion. Each is edited in a dialog of two tabs, and shows only its name."""
    kept = {name: {"Tags": "work", "Timeout (s)": "5"} for name in ("Code", "Music", "Photos")}

    def save(request):
        kept[request.query["name"]] = request.form
        return Response(status=303, headers={"Location": "/"})

    def panel(name):
        field = "<label>{0} <input name='{0}' type={1} value='{2}'></label>".format
        return f"""<section><button aria-expanded=false onclick="this.ariaExpanded =
          !this.nextSibling.toggleAttribute('hidden')">{name}</button><div hidden>
          <button onclick=this.nextSibling.showModal()>Edit</button><dialog
          aria-label="Edit {name}">
          <form method=post action=/save?name={name}>{field("Tags", "text", kept[name]["Tags"])}
          <a href=#limits onclick="this.nextSibling.hidden = false; return false">Limits</a><p
          hidden>{field("Timeout (s)", "number", kept[name]["Timeout (s)"])}</p>
          <button>Save</button></form></dialog></div></section>"""

    site.route("/save", save)
    site.route("/", lambda _: f"<title>Folders</title><main>{''.join(map(panel, kept))}</main>")
    return kept


@pytest.mark.parametrize(
    ("goal", "timeout"),
    [
        ("For the Music folder, raise the timeout to 30 seconds", "30"),
        ("Give Music a timeout of 2 minutes", "5"),
        ("Add the tag live to the Music folder", "5"),
    ],
)
def test_a_value_that_only_its_form_shows(engine, site, panels, goal, timeout):
    outcome = do(engine, site.url("/"), goal)
    assert panels["Music"] == {"Tags": "work", "Timeout (s)": timeout}, outcome.reason
    changes = timeout != "5"
    assert (outcome.status == "completed", len(site.received("/save"))) == (changes, changes)


def test_a_record_that_the_goal_does_not_name_is_not_guessed(engine, site, panels):
    assert do(engine, site.url("/"), "Change the tags to home").status == "blocked"
    assert site.received("/save") == []


@pytest.mark.parametrize(
    ("goal", "status", "asked"),
    [
        ("Search for bill of lading", "completed", ["bill of lading"]),
        ("Search for orders with the status late", "blocked", []),
        ("Search for lamps, and save the search as Lights", "blocked", ["lamps"]),
    ],
)
def test_a_search_box_takes_no_description_and_no_clause(engine, site, goal, status, asked):
    site.page("/found", "<title>Results</title>Nothing found")
    url = site.page("/", "<form action=/found><input type=search name=q></form>")
    outcome = do(engine, url, goal)
    assert (outcome.status, [each.query["q"] for each in site.received("/found")]) == (
        status,
        asked,
    )


@pytest.mark.parametrize("link", ["Orders", "Your orders", "Late orders"])
def test_a_narrower_list_is_not_downloaded(engine, site, link):
    site.page("/file", "1,lamp", headers={"Content-Disposition": "attachment; filename=a.csv"})
    site.page("/orders", "<title>Orders</title><main><a href=/file>Download as CSV</a></main>")
    url = site.page("/", f"<title>Shop</title><nav><a href=/orders>{link}</a></nav>")
    outcome = do(engine, url, "Download the list of orders as CSV")
    whole = link == "Orders"
    assert (outcome.status == "completed", len(site.received("/file"))) == (whole, whole), outcome


def test_a_label_with_a_word_left_over_takes_no_value(engine, site):
    form = "<input aria-label='Field name' name=a><button>Create</button>"
    url = site.page("/", f"<title>New memo</title><form method=post action=/made>{form}</form>")
    assert do(engine, url, "Create a memo called Plans").status == "blocked"
    assert site.received("/made") == []


@pytest.mark.parametrize(
    ("button", "autosave", "status"),
    [
        ("Confirm changes to this card", "/keep", "completed"),
        ("Save and notify everyone", "/keep", "unverified"),
        ("Help", "/drafts/1", "unverified"),
    ],
)
def test_what_an_editor_keeps_by_itself_is_not_saved(engine, site, button, autosave, status):
    for path in (autosave, "/commit"):
        site.page(path, "ok")
    tags = """<p><input aria-label=Tag> <button onclick="post('/tag')">Add</button>"""
    url = site.page(
        "/",
        f"""<title>Memo</title><main><div><button onclick="post('/commit').then(() =>
          this.parentNode.innerText = text.value)">{button}</button>
        <p><textarea id=text aria-label=Text oninput="post('{autosave}')"></textarea>
        {tags * (button != "Help")}</div></main><script>
        text.value = localStorage.text ?? '';
        const post = (to) => fetch(to, {{method: 'POST', body: localStorage.text = text.value}});
        </script>""",
    )
    outcome = do(engine, url, 'Change the text to "Buy rice"')
    assert (outcome.status, site.received("/tag")) == (status, []), outcome.reason
    assert len(site.received("/commit")) == (status == "completed")


@pytest.mark.parametrize("opener", ["New card", "New"])
def test_a_form_for_something_new_is_not_a_named_records(engine, site, opener):
    url = site.page(
        "/",
        f"""<title>Cards</title><button onclick="blank.hidden = list.hidden = false">{opener}
        </button>
        <form id=blank hidden method=post action=/made><input aria-label="Step name" name=step>
        <button>Add step</button></form><p id=list hidden><a href=#Boiler>Boiler</a>""",
    )
    outcome = do(engine, url, "Add a step named Drain to the Boiler card")
    assert (outcome.status, site.received("/made")) == ("blocked", [])


def test_looking_for_the_way_edits_nothing_and_repeats_nothing(engine, site):
    tools = ["Insert picture", "Shorten the selected text", "More"]
    redraw = "location.hash += 'x'; this.parentNode.innerHTML += 'x'"
    buttons = "".join(f'<button aria-expanded=false onclick="{redraw}">{x}</button>' for x in tools)
    outcome = do(engine, site.page("/", f"<main><p>{buttons}</main>"), "Archive the report")
    assert [entry.label for entry in outcome.history if entry.operation == "click"] == ["More"]


@pytest.mark.parametrize("named", ["the run wide-net", "the run apollo", "the project apollo"])
def test_a_list_is_not_the_record_that_it_links_to(engine, site, named):
    _, kind, name = named.split()
    site.page("/one", f"<title>{name}</title><main><h1>{name}</h1></main>")
    rows = f"<li><a href=/one>{name}</a><li><a href=/other>other</a>"
    url = site.page(f"/{kind}s", f"<title>{kind}s</title><main><ul>{rows}</ul></main>")
    outcome = do(engine, url, f"Open {named}")
    assert outcome.status != "completed" or outcome.final_url == site.url("/one")
    assert outcome.status == "completed" or named == "the run apollo", outcome.reason


def test_a_new_name_goes_into_no_field_for_something_else(engine, site):
    url = site.page(
        "/",
        """<title>Boiler</title><main><h1>Boiler</h1>
        <button onclick="editor.hidden = false">Edit</button>
        <form id=editor hidden method=post action=/save>
        <input aria-label=Location name=location><button>Save</button></form></main>""",
    )
    outcome = do(engine, url, "Rename Boiler to Heater")
    assert (outcome.status, site.received("/save")) == ("blocked", [])


def test_a_dialog_may_have_its_button_below_its_form(engine, site):
    site.page("/made", "ok")
    url = site.page(
        "/",
        """<title>Shelves</title><main><button onclick="box.showModal()">New shelf</button>
        <p id=out></main><dialog id=box aria-label="New shelf"><form onsubmit="return false">
        <input id=called aria-label="Shelf name"></form>
        <button onclick="fetch('/made', {method: 'POST', body: called.value}).then(() => {
          out.textContent = called.value; box.close() })">Create</button></dialog>""",
    )
    outcome = do(engine, url, "Create a shelf called Poetry")
    assert (outcome.status, [each.body for each in site.received("/made")]) == (
        "completed",
        [b"Poetry"],
    )


def test_a_command_that_awaits_a_tick_gets_the_rows(engine, site):
    site.page("/gone", "Deleted successfully")
    rows = "".join(
        f"<tr><td><input type=checkbox aria-label=Select name=id value={name}><td>{name}<td>today"
        for name in ("Poetry", "Prose")
    )
    url = site.page(
        "/",
        f"""<title>Folders</title><main><form method=post action=/gone
        onchange="erase.disabled = false"><p><button id=erase disabled>Delete</button>
        <table>{rows}</table></form></main>""",
    )
    do(engine, url, "Delete the Prose folder")
    assert [each.form for each in site.received("/gone")] == [{"id": "Prose"}]


def deleted(engine, site, rows, goal, above=""):
    site.page("/gone", "Deleted successfully")
    row = """<tr><td>{0}<td>{1}<td><form method=post action=/gone>
    <button name=row value='{0} {1}'>Delete</button></form>"""
    table = "".join(row.format(*each.split()) for each in rows)
    do(engine, site.page("/", f"<main><h1>Overview</h1>{above}<table>{table}</table></main>"), goal)
    return [each.form["row"] for each in site.received("/gone")]


@pytest.mark.parametrize("name", ["web-app", "Apollo", "webapp"])
@pytest.mark.parametrize("twin", [True, False])
def test_a_word_beside_a_name_must_be_true_of_its_row(engine, site, name, twin):
    meant = [f"{name} staging"] * twin
    rows = [f"{name} production", "api staging", *meant]
    filters = "<p><button>Staging</button></p>"
    assert deleted(engine, site, rows, f"Delete the staging {name}", filters) == meant


@pytest.mark.parametrize(
    ("above", "meant"), [("Each branch is built nightly.", []), ("2 branches", ["apollo old"])]
)
def test_a_mention_does_not_say_what_the_rows_are(engine, site, above, meant):
    rows = ["apollo old", "zeus new"]
    assert deleted(engine, site, rows, "Delete the branch apollo", f"<p>{above}</p>") == meant


@pytest.mark.parametrize(
    "command", ["<button disabled>Delete</button>", "<button>Delete selected</button>"]
)
@pytest.mark.parametrize("label", ["aria-label=Admin", ""])
def test_a_box_that_holds_a_value_selects_no_row(engine, site, command, label):
    box = f"""<input type=checkbox {label} onchange="fetch('/admin', {{method: 'POST'}})">"""
    rows = "".join(f"<tr><td>{name}<td>{box}" for name in ("Ann Lee", "Bob Roy"))
    page = f"<main><h1>Users</h1><p>{command}<table><tr><th>Name<th>Admin{rows}</table></main>"
    outcome = do(engine, site.page("/", page), "Delete Bob Roy")
    assert (outcome.status, site.received("/admin")) == ("blocked", [])
