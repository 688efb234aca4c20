"""Every place and action is on offer to the System One model, within its limits."""

import pytest

from tests.standin import Click, Do, Screen, Solution, Type

WIN = "fetch('/won'); document.title = 'Won'"
WINNER = f'<button onclick="{WIN}">Prize</button>'


def win(jev, model, site, html, *steps, screens=(), goal="Get me the prize", **task):
    model.knows(Solution(Screen("Start", *steps), *screens, done="Won"))
    outcome = jev.run_task(site.page("/", f"<title>Start</title>{html}"), goal, **task)
    assert outcome.status == "completed", outcome.reason
    site.wait_for("/won")
    assert len(site.received("/won")) == 1
    return outcome


CASES = {
    "a hover menu": (
        f"<style>div button {{display: none}} div:hover button {{display: block}}</style>"
        f"<div><a href=#>Menu</a>{WINNER}</div>",
        Do("HOVER", "Menu", until="Prize"),
        Click("Prize"),
    ),
    "a double click": (
        f'<p>Double-click to open.</p><button ondblclick="{WIN}">Box</button>',
        Do("DOUBLE_CLICK", "Box"),
    ),
    "a right click": (
        f'<p>Right-click for more.</p><button oncontextmenu="{WIN}; return false">Box</button>',
        Do("RIGHT_CLICK", "Box"),
    ),
    "a slider's keys": (
        f'<input type=range aria-label=Volume oninput="if (this.value == 100) {{ {WIN} }}">',
        Do("PRESS_KEY", "Volume", "End"),
    ),
    "a drag": (
        "<p draggable=true>Coin</p><p draggable=true>Button</p><div aria-label=Slot "
        f'style="height: 80px" ondragover="return false" ondrop="{WIN}">Slot</div>',
        Do("DRAG", "Coin", "Slot"),
    ),
    "an alert": (f'<button onclick="alert(1); {WIN}">Prize</button>', Click("Prize")),
    "a closed shadow root": (
        "<div id=host></div><script>host.attachShadow({mode: 'closed'}).innerHTML = "
        f"`{WINNER}`</script>",
        Click("Prize"),
    ),
    "one row among equals": (
        "".join(f"<li>Box {n} <button>Prize</button>" for n in range(300))
        + f"<li>Box 777 {WINNER}",
        Click("Prize", near="Box 777"),
    ),
    "a ticking page": (
        f"<p id=clock></p>{WINNER}<script>setInterval(() => clock.textContent++, 50)</script>",
        Click("Prize"),
    ),
}


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_it_is_reached(jev, model, site, case):
    win(jev, model, site, *case, goal="Get me the prize in box 777")
    assert len(model.exchanges) <= len(case) + 1


def test_a_frame_of_another_site(jev, model, site, other_site):
    frame = other_site.page("/", "<button onclick=\"top.postMessage(1, '*')\">Prize</button>")
    html = f'<iframe src="{frame}"></iframe><script>onmessage = () => {{ {WIN} }}</script>'
    win(jev, model, site, html, Click("Prize"))


def test_a_virtual_list(jev, model, site):
    html = f"""<div id=list aria-label=Boxes style="height: 200px; overflow: auto">
    <div id=rows style="height: 4000px; position: relative"></div></div><script>
    (list.onscroll = () => {{
      const first = Math.floor(list.scrollTop / 40);
      rows.innerHTML = [0, 1, 2, 3, 4, 5].map((n) => `<button onclick="{WIN}"
        style="position: absolute; top: ${{(first + n) * 40}}px">Box ${{first + n}}</button>`)
        .join("");
    }})()</script>"""
    outcome = win(jev, model, site, html, Click("Box 17"))
    assert outcome.history[-1].label == "Box 17"


@pytest.mark.parametrize("answer", ["ACCEPT_DIALOG", "DISMISS_DIALOG"])
def test_a_confirm(jev, model, site, answer):
    wanted = "" if answer == "ACCEPT_DIALOG" else "!"
    html = f"<button onclick=\"if ({wanted}confirm('Open the box?')) {{ {WIN} }}\">Prize</button>"
    win(jev, model, site, html, Click("Prize"), screens=[Screen("Open the box?", Do(answer))])


def test_a_prompt_takes_a_supplied_value(jev, model, site):
    html = f"<button onclick=\"if (prompt('Who wins?') == 'Ada') {{ {WIN} }}\">Prize</button>"
    prompt = Screen("Who wins?", Do("ACCEPT_DIALOG", text="Ada"))
    win(jev, model, site, html, Click("Prize"), screens=[prompt], values={"winner": "Ada"})


def test_a_new_tab_and_the_way_back(jev, model, site):
    site.page("/rules", "<title>Rules</title>Read them<script>opener.ready()</script>")
    html = f"""<button id=rules onclick="window.open('/rules')">Terms</button>
    <script>function ready() {{ rules.outerHTML = `<p>Unlocked</p>{WINNER}` }}</script>"""
    screens = [
        Screen("Read them", Do("SWITCH_TAB", text="Start")),
        Screen("Unlocked", Click("Prize")),
    ]
    win(jev, model, site, html, Click("Terms"), screens=screens)


def test_going_back(jev, model, site):
    site.page("/hint", "<title>Hint</title>Look behind you")
    steps = [Click("Hint"), Click("Prize")]
    outcome = win(jev, model, site, f"<a href=/hint>Hint</a>{WINNER}", *steps)
    assert [entry.operation for entry in outcome.history] == ["click", "back", "click"]


def test_an_upload(jev, model, site, tmp_path):
    (tmp_path / "ticket.txt").write_text("no. 7")
    html = f'<label>Proof <input type=file onchange="if (files[0].size == 5) {{ {WIN} }}"></label>'
    files = {"attachment": tmp_path / "ticket.txt"}
    win(jev, model, site, html, Type("Proof", "ticket.txt"), files=files)


def links_with_a_prize(count):
    links = [f'<a href="/{n}">Article {n}</a><br>' for n in range(count)]
    links[-10] = f'<a href="#" onclick="{WIN}">Prize</a>'
    return "".join(links)


def test_twenty_thousand_links_make_one_small_request(jev, model, site):
    win(jev, model, site, links_with_a_prize(20_000), Click("Prize"))
    assert "19900 more elements" in model.exchanges[0].body["state"]["left_out"]
    assert model.exchanges[0].tokens < 6000
    assert len(model.exchanges) == 2


def test_a_left_out_link_that_the_goal_does_not_name_is_found(jev, model, site):
    win(jev, model, site, links_with_a_prize(600), Click("Prize"), goal="Bring me what I deserve")


def test_covered_controls_are_not_offered_and_the_cover_is_named(jev, model, site):
    html = f"""{WINNER}<dialog aria-label="Cookies"><form method=dialog><button>Accept</button>
    </form></dialog><script>document.querySelector("dialog").showModal()</script>"""
    win(jev, model, site, html, Click("Prize"), screens=[Screen("Cookies", Click("Accept"))])
    state = model.exchanges[0].body["state"]
    assert "Cookies" in state["page"]["open_dialog"]
    assert not any("Prize" in element for element in state["elements"])


def test_a_page_with_nothing_to_offer_is_blocked(jev, model, site):
    outcome = jev.run_task(site.page("/", "<title>Closed</title>No entry"), "Get me the prize")
    assert (outcome.status, outcome.history) == ("blocked", [])
    assert "Closed" in outcome.reason
    assert len(model.exchanges) == 1
