"""The short cuts that make a step quick: none may hide a change, and no wait outlasts its cause."""

import time

import pytest

from tests.browser.stepping import assert_followed, follow, said

FORM = """<form><input aria-label=Code id=code placeholder=Code required>
<input type=checkbox aria-label=Gift id=gift> <output id=note>Wrapped</output>
<select aria-label=Size><option>S<option id=large>L</select></form>"""
ACTIONS = {
    "type": ("Code", {"text": "7"}),
    "check": ("Gift", {}),
    "select": ("Size", {"text": "L"}),
}
CLEAR = "{color: transparent}"
RULES = "document.styleSheets[0]"
# By what hides the note with no change to any element: the action, the style and the script.
HIDINGS = {
    "a tick": ("check", "#gift:checked + output {text-decoration: line-through}", ""),
    "the pointer": ("check", f"form:hover output {CLEAR}", ""),
    "the focus": ("type", f"form:focus-within output {CLEAR}", ""),
    "a placeholder": ("type", f"#code:not(:placeholder-shown) ~ output {CLEAR}", ""),
    "a valid form": ("type", f"@media screen {{ form:valid output {CLEAR} }}", ""),
    "an option": ("select", f"form:has(#large:checked) output {CLEAR}", ""),
    "a nested rule": ("type", f"#code {{ &:is(.x, :focus) {{ ~ output {CLEAR} }} }}", ""),
    "a copied value": (
        "type",
        f"[value='7'] ~ output {CLEAR}",
        "code.oninput = () => code.defaultValue = code.value",
    ),
    "a new rule": ("type", "", f"code.oninput = () => {RULES}.insertRule('output {CLEAR}')"),
    "a rewritten rule": (
        "type",
        "output {}",
        f"code.oninput = () => {RULES}.cssRules[0].style.visibility = 'hidden'",
    ),
}


def enter(page, operation):
    name, options = ACTIONS[operation]
    return page.do(operation, name, **options).raw["changes"]


@pytest.mark.parametrize("cause", HIDINGS)
def test_what_only_a_style_hides_is_gone_from_the_next_look(visit, cause):
    operation, style, script = HIDINGS[cause]
    page = visit(f"<style>{style}</style>{FORM}<script>{script}</script>")
    page.do("hover", at={"x": 900, "y": 600})
    assert enter(page, operation)["removed"] == ["Wrapped"]


def test_the_next_look_has_every_field_that_a_script_has_changed(visit):
    script = "code.oninput = () => gift.checked = large.selected = true"
    changes = enter(visit(f"{FORM}<script>{script}</script>"), "type")
    held = {each["name"]: each.get("checked", each.get("value")) for each in changes["controls"]}
    assert held == {"Code": "7", "Gift": True, "Size": "L"}


ROWS = "".join(f"<p><label>Field {number} <input></label>" for number in range(60))
BAR = "<div style='position: {}; top: 0; width: 100%; height: 90px; background: gray'>{}</div>"
SCROLLED = {
    "a plain page": ROWS,
    "a bar that stays": BAR.format("fixed", "<button>Menu</button>") + ROWS,
    "a bar that sticks": BAR.format("sticky", "<button>Menu</button>") + ROWS,
    "a layer that comes into view": f"""<div style="position: relative">{ROWS}
      <b style="position: absolute; inset: 900px 0 auto; height: 200px; background: red">Ad</b>""",
    "a region": f"""<div style="height: 300px; overflow: auto">{ROWS}
      <div style="overflow: hidden">{ROWS}</div></div>""",
    "a style for scrolling": f"""<style>@container scroll-state(stuck: top) {{ a {CLEAR} }}</style>
      <br><br><div style="position: sticky; top: 0; container-type: scroll-state"><a>Top</a></div>
      {ROWS}""",
}


@pytest.mark.parametrize("layout", SCROLLED)
def test_the_look_after_a_scroll_is_that_of_a_whole_reading(visit, layout):
    page, events = visit(SCROLLED[layout]), []
    before = page.see().raw
    page.session.run_task("scroll down", trace=True, on_event=events.append)
    after = next(each.raw["observation"] for each in events if each.type == "observed")
    assert before["controls"] != after["controls"]
    assert after == page.see().raw


def test_a_tick_that_the_page_takes_back_in_its_next_turn_has_failed(visit):
    script = """const {port1, port2} = new MessageChannel();
      port1.onmessage = () => gift.checked = false; gift.onchange = () => port2.postMessage(0)"""
    result = visit(f"{FORM}<script>{script}</script>").attempt("check", "Gift")
    assert (result.result, result.detail) == ("failed", "It stayed unchecked after the click.")


@pytest.mark.parametrize("meanwhile", ["", "<a href=/old>Reports of last year</a>"])
def test_a_late_target_does_not_wait_for_a_long_timer(engine, site, meanwhile):
    html = f"""<button id=start>Start</button>{meanwhile}<p id=out></p><script>
      start.onclick = () => {{
        out.textContent = 'Started';
        setTimeout(() => {{}}, 20000);
        setTimeout(() => out.innerHTML = `<button onclick="say('new')">Reports</button>`, 1100);
      }}</script>"""
    began = time.monotonic()
    goal = 'click "Start"; click "Reports"'
    assert_followed(engine, site, html, goal, ["new"], step_timeout_ms=30_000)
    assert time.monotonic() - began < 15


@pytest.mark.parametrize(
    "change",
    ["b.disabled = true", "cover.hidden = false", "b.previousSibling.data = 'Other '"],
    ids=["disabled", "covered", "renamed"],
)
def test_the_next_field_is_not_entered_once_an_entry_has_changed_it(engine, site, change):
    html = f"""<label>First <input id=a></label>
      <label>Second <input id=b oninput="say('b')"></label>
      <div id=cover hidden style="position: fixed; inset: 0; background: white">Wait</div>
      <script>a.oninput = () => {{ {change} }}</script>"""
    goal = 'type "1" into "First"; type "2" into "Second"'
    outcome = follow(engine, site, html, goal, step_timeout_ms=200)
    assert (outcome.status, said(site)) == ("blocked", [])


def test_a_running_application_is_not_waited_for_on_its_long_poll(engine, site):
    site.page("/data", "")
    site.page("/poll", "", delay=25)
    html = """<button>Open</button><script>document.onclick = () => say('open'); fetch('/poll');
      for (const name of 'abcde') fetch('/data?' + name)</script>"""
    outcome = assert_followed(engine, site, html, 'click "Open"', ["open"], step_timeout_ms=30_000)
    assert outcome.duration_ms < 20_000


def test_a_number_fields_arrows_are_no_sign_of_work(engine, site):
    html = """<button id=edit>Edit</button><p id=out></p><script>setInterval(() => {}, 1000);
      edit.onclick = () => out.innerHTML = `Days <input>
        <a role=button class=spinner-up style="display: inline-block; padding: 6px"></a>`
      </script>"""
    outcome = assert_followed(engine, site, html, 'click "Edit"', [], step_timeout_ms=30_000)
    assert outcome.duration_ms < 20_000
