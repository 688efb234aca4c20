"""Written steps: finding the target, and what each verb does."""

import pytest

from tests.browser.stepping import assert_followed, follow, operations, page, said

ROWS = """<table>
<tr><td>Invoice 104<td>March<td><button onclick="say('104')">Edit</button>
<tr><td>Invoice 1042<td>April<td><button onclick="say('1042')">Edit</button>
<tr><td>Invoice 2000<td>March<td><button onclick="say('2000')">Edit</button></table>"""

VIRTUAL_LIST = """<div id=list style="height:300px;overflow:auto;position:relative">
<div id=rows style="height:30000px"></div></div><script>
function draw() {
  const first = Math.floor(list.scrollTop / 30);
  rows.innerHTML = Array.from({length: 11}, (_, i) => first + i).filter(n => n < 1000).map(n =>
    `<div style="position:absolute;top:${n * 30}px">Row ${n}
     <button onclick="say(${n})">Open</button></div>`).join('');
}
list.onscroll = draw; list.scrollTop = START * 30; draw();</script>"""


def test_a_form_takes_one_action_for_each_step(engine, site):
    html = """<form action=/search><label>From <input name=from value=old></label>
    <input name=to placeholder=To><label>Class <select name=class><option>First<option>Economy
    </select></label><label><input type=checkbox name=direct> Direct only</label>
    <label><input type=checkbox name=news checked> News</label><button>Search</button></form>"""
    goal = """1. Type "Zürich, CH" into “From”
    2. type {to} into To, select Economy in Class and check Direct only
    3. uncheck "News"; click the Search button. Expect url "from=Zürich, CH" """
    outcome = follow(engine, site, html, goal, values={"to": "Oslo"})
    assert outcome.status == "completed", outcome.reason
    sent = {"from": "Zürich, CH", "to": "Oslo", "class": "Economy", "direct": "on"}
    assert [request.query for request in site.received("/search")] == [sent]
    assert operations(outcome) == ["type", "type", "select", "check", "uncheck", "click"]


def test_pointer_steps_reach_controls_and_plain_text(engine, site):
    html = """<style>#menu a{display:none} #menu:hover a{display:block}</style>
    <div id=menu>Account <a href=# onclick="say('profile')">Profile</a></div>
    <p id=notes>Notes</p><button onclick="say('export')">Export notes</button>
    <div id=milk draggable=true>Milk</div>
    <div style="height:80px" ondragover="event.preventDefault()" ondrop="say('drop')">Done</div>
    <p style="margin-top:3000px" id=terms>Terms</p><script>
    document.ondblclick = e => say('double ' + e.target.id);
    document.oncontextmenu = e => { say('right ' + e.target.id); return false };
    document.onkeydown = e => say(e.key + (terms.getBoundingClientRect().top < innerHeight))
    </script>"""
    goal = """hover "Account", click "Profile", double-click "Notes", right-click "Notes",
    drag "Milk" to "Done", scroll to "Terms", press Escape"""
    reports = ["profile", "double notes", "right notes", "drop", "Escapetrue"]
    assert_followed(engine, site, html, goal, reports)


def test_steps_move_through_history(engine, site):
    page(site, "<p>Settings of {}</p>", "/settings/ada")
    goal = """go to "/settings/{user}", expect "Settings", go back, expect "Home", go forward,
    reload, expect url "/settings/" """
    outcome = follow(engine, site, "Home", goal, values={"user": "ada"})
    assert outcome.status == "completed", outcome.reason
    assert operations(outcome) == ["navigate", "back", "forward", "reload"]


def test_upload_sends_the_named_file(engine, site, tmp_path):
    (tmp_path / "cv.txt").write_text("career")
    html = """<label>Résumé <input type=file onchange="this.files[0].text().then(say)"></label>"""
    files = {"cv": str(tmp_path / "cv.txt")}
    outcome = follow(engine, site, html, 'upload {cv} to "Résumé", expect url "/"', files=files)
    assert outcome.status == "completed", outcome.reason
    assert site.wait_for("/said").query == {"text": "career"}


def test_near_picks_the_row_card_or_section(engine, site):
    html = f"""{ROWS}<h2>Billing</h2><h3>Card</h3><p><button onclick="say('card')">Edit</button>
    <h2>Shipping</h2><p><button onclick="say('shipping')">Edit</button>"""
    goal = """click "Edit" near "Invoice 104", click "Edit" near {invoice},
    click "Edit" near "Shipping", click "Edit" in the "Billing" section"""
    reports = ["104", "1042", "shipping", "card"]
    assert_followed(engine, site, html, goal, reports, values={"invoice": "Invoice 1042"})


def test_equal_targets_are_ambiguous(engine, site):
    outcome = follow(engine, site, ROWS, 'click "Edit" near "March"')
    assert (outcome.status, said(site)) == ("ambiguous", [])
    contexts = [candidate["context"].split()[1] for candidate in outcome.raw["candidates"]]
    assert contexts == ["104", "2000"]


@pytest.mark.parametrize(
    ("goal", "hint"),
    [
        ('click "Edti"', 'nearest name is "Edit"'),
        ('click "Edit" near "Invoice 10"', "Invoice 104"),
        ('click "Pay"', "disabled"),
    ],
)
def test_a_missing_target_blocks_with_what_is_there(engine, site, goal, hint):
    html = ROWS + "<button disabled>Pay</button><button onclick='say(1)'>Pay later</button>"
    outcome = follow(engine, site, html, goal, step_timeout_ms=200)
    assert (outcome.status, said(site)) == ("blocked", [])
    assert goal in outcome.reason
    assert hint in outcome.reason


def test_a_covered_target_names_its_cover(engine, site):
    html = """<button onclick="say('go')">Settings</button>
    <div role=dialog aria-label="Cookie notice" style="position:fixed;inset:0;background:#eee">
    <button onclick="say('cookies')">Cookie settings</button></div>"""
    outcome = follow(engine, site, html, 'click "Settings"', step_timeout_ms=200)
    assert (outcome.status, said(site)) == ("blocked", [])
    assert "Cookie notice" in outcome.reason


def test_a_step_waits_for_its_own_target_rather_than_take_a_lookalike(engine, site):
    html = """<button onclick="say('draft')">Save draft</button><script>setTimeout(() =>
    document.body.insertAdjacentHTML('beforeend',
    `<button onclick="say('save')">Save</button>`), 700)
    </script>"""
    assert_followed(engine, site, html, 'click "Save"', ["save"])


def test_the_form_just_filled_in_settles_a_tie(engine, site):
    html = """<a href=/login>Sign in</a><form onsubmit="say('sent'); return false">
    <input aria-label=User><button>Sign in</button></form>"""
    assert_followed(engine, site, html, 'type "ada" into "User", click "Sign in"', ["sent"])


@pytest.mark.parametrize(("start", "row"), [(0, 150), (960, 930)])
def test_a_row_of_a_virtual_list_is_scrolled_to(engine, site, start, row):
    html = VIRTUAL_LIST.replace("START", str(start))
    assert_followed(engine, site, html, f'click "Open" near "Row {row}"', [str(row)], max_steps=2)


def test_the_search_of_a_virtual_list_stops_at_its_ends(engine, site):
    html = VIRTUAL_LIST.replace("START", "20").replace("30000", "1500").replace("1000", "50")
    outcome = follow(engine, site, html, 'click "Open" near "Row 50"', step_timeout_ms=1000)
    assert (outcome.status, said(site)) == ("blocked", [])
    assert len(outcome.history) < 12


def test_steps_follow_a_new_tab_and_come_back(engine, site):
    page(site, """<button onclick="say('there')">Allow</button>""", "/popup")
    html = """<a href=/popup target=_blank>Connect</a><button onclick="say('here')">Go</button>"""
    assert_followed(
        engine, site, html, 'click "Connect", click "Allow", click "Go"', ["there", "here"]
    )


def test_dialogs_are_answered_as_the_next_step_says(engine, site):
    html = """<button onclick="say(confirm('Leave?'))">Ask</button>
    <button onclick="say(prompt('Name?'))">Rename</button>
    <button onclick="alert('Hello')">Greet</button>
    <button onclick="box.showModal()">More</button>
    <dialog id=box>Go on? <button onclick="say('no'); box.close()">Cancel</button></dialog>"""
    goal = """click "Ask", expect "Leave?", accept the dialog, click "Ask", dismiss the dialog,
    click "Ask", click "OK", click "Rename", accept the dialog with "Ada", click "Greet",
    expect "Hello", accept the dialog, click "More", dismiss the dialog"""
    assert_followed(engine, site, html, goal, ["true", "false", "true", "Ada", "no"])


def test_a_dialog_that_no_step_answers_is_left_unanswered(engine, site):
    html = """<button onclick="confirm('Leave?') && say('left')">Ask</button>"""
    outcome = follow(engine, site, html, 'click "Ask", expect no "Error"')
    assert (outcome.status, said(site)) == ("blocked", [])
    assert "Leave?" in outcome.reason


def test_if_shown_takes_a_late_target_and_skips_an_absent_one(engine, site):
    html = """<p>Accept</p><script>setTimeout(() => document.body.insertAdjacentHTML('beforeend',
    `<button onclick="say('accepted'); this.remove()">Accept</button>`), 500)</script>"""
    goal = 'click "Accept" if shown, click "Accept" if shown, accept the dialog if shown'
    assert_followed(engine, site, html, goal, ["accepted"])


def test_every_takes_each_target_once_though_the_list_is_redrawn(engine, site):
    html = """<ul id=list></ul><script>
    let items = ['March 1', 'April 2', 'March 3', 'March 3', 'March 4'].map((text, id) =>
    ({text, id}));
    function draw() { list.innerHTML = items.map(item => `<li>${item.text}
      <button onclick="archive(${item.id})">Archive</button>`).join('') }
    function archive(id) {
      if (confirm('Sure?')) { say(id); items = items.filter(item => item.id != id); draw() } }
    draw()</script>"""
    goal = 'click every "Archive" near {month}, accept the dialog'
    assert_followed(engine, site, html, goal, ["0", "2", "3", "4"], values={"month": "March"})


def test_every_comes_back_from_the_pages_that_it_opens(engine, site):
    html = "<p>One <a href=/1>View</a><p>Two <a href=/2>View</a>"
    follow(engine, site, html, 'click every "View"')
    assert [request.path for request in site.requests if request.path != "/"] == ["/1", "/2"]


@pytest.mark.parametrize(
    ("goal", "status", "cause"),
    [
        ('click "Go", type {nmae} into "Name"', "needs_values", 'did you mean "name"'),
        ('click "Go", upload {name} to "Name"', "needs_values", "no file"),
        ('click "Go" and don\'t click "Stop"', "error", 'don\'t click "Stop"'),
    ],
)
def test_a_goal_that_cannot_be_followed_stops_before_any_action(engine, site, goal, status, cause):
    html = """<button onclick="say('go')">Go</button><input aria-label=Name>"""
    outcome = follow(engine, site, html, goal, values={"name": "Ada"})
    assert (outcome.status, said(site)) == (status, [])
    assert cause in outcome.reason
