import pytest

LOG = "<p id=log></p><script>const say = (text) => log.append(text + ' ')</script>"


def test_each_kind_of_click_sends_its_own_trusted_events(visit):
    page = visit(
        LOG + "<button id=b>Notes</button><script>"
        "for (const type of ['click', 'dblclick', 'contextmenu'])"
        "  b.addEventListener(type, (e) => { e.preventDefault(); if (e.isTrusted) say(type) })"
        "</script>"
    )
    for operation in ("click", "double_click", "right_click"):
        page.do(operation, "Notes")
    assert "click click click dblclick contextmenu" in page.text


def test_a_covered_target_is_refused_and_the_cover_is_named(visit, site):
    page = visit(
        "<a href=/next>Next</a><div role=dialog aria-label='Cookie consent' "
        "style='position:fixed;inset:0;background:#fff'>"
        "<button onclick='this.parentNode.remove()'>Got it</button></div>"
    )
    refused = page.attempt("click", "Next")
    assert (refused.result, refused.history) == ("obstructed", [])
    assert "Cookie consent" in refused.detail
    page.do("click", "Got it")
    page.do("click", "Next")
    assert len(site.received("/next")) == 1


def test_a_press_that_lands_on_something_else_reaches_nothing(visit_afresh, site):
    page = visit_afresh(
        "<button onpointerover='trap.hidden = false' onclick='fetch(`/meant`)'>Open</button>"
        "<div id=trap hidden onmousedown='fetch(`/trap`)' onclick='fetch(`/trap`)' "
        "style='position:fixed;inset:0'></div>"
    )
    result = page.attempt("click", "Open")
    assert (result.result, result.history) == ("obstructed", [])
    assert site.received("/trap") == site.received("/meant") == []


@pytest.mark.parametrize(
    "html",
    [
        "<div style='height:3000px'></div><a href=/next>two words</a>",
        "<style>html{scroll-behavior:smooth}</style>"
        "<a href=/next style='margin-left:4000px'>two words</a>",
        "<p style='width:20ch;font:16px/3 monospace'>sixteen letters. "
        "<a href=/next>two words</a></p>",
    ],
    ids=["far below", "far right", "wrapped"],
)
def test_a_link_is_hit_wherever_it_lies(visit, site, html):
    visit(html).do("click", "two words")
    assert len(site.received("/next")) == 1


def test_a_click_follows_a_button_that_leaving_a_field_moves(visit, site):
    page = visit(
        "<input aria-label=Name onchange='hint.remove()'><p id=hint style=height:90px>Required</p>"
        "<div><button onclick='fetch(`/hit`)'>Go</button></div>"
    )
    page.do("type", "Name", text="Ada")
    page.do("click", "Go")
    assert len(site.received("/hit")) == 1


def test_hovering_waits_for_a_menu_that_a_timer_opens(visit_afresh):
    page = visit_afresh(LOG + "<button onmouseenter='setTimeout(say, 200, `open`)'>Menu</button>")
    assert page.do("hover", "Menu").changes.added == ["open"]


def test_hovering_opens_a_menu_that_fades_in_late(visit_afresh, site):
    page = visit_afresh(
        "<style>ul{visibility:hidden;opacity:0;margin:0;transition:all .4s .2s}"
        "nav:hover ul{visibility:visible;opacity:1}</style>"
        "<nav><button>Account</button><ul><li><a href=/profile>Profile</a></ul></nav>"
    )
    page.do("hover", "Account")
    page.do("click", "Profile")
    assert len(site.received("/profile")) == 1


def test_checking_clicks_only_when_the_state_differs(visit):
    page = visit(LOG + "<label><input type=checkbox onclick='say(checked)'>Direct</label>")
    for operation in ("uncheck", "check", "check", "uncheck"):
        page.do(operation, "Direct")
    assert page.text.splitlines()[0] == "true false"


def test_a_box_may_be_checked_late_but_not_never(visit):
    page = visit(
        "<label><input type=checkbox onclick='return false'>Locked</label>"
        "<div role=checkbox aria-checked=false tabindex=0 "
        "onclick='setTimeout(() => this.ariaChecked = true, 80)'>Late</div>"
    )
    page.do("check", "Late")
    result = page.attempt("check", "Locked")
    assert result.result == "failed"
    assert "stayed unchecked" in result.detail


def test_a_click_by_position_gives_the_page_that_position(visit):
    page = visit(
        "<canvas width=300 height=200 style='position:fixed;left:0;top:100px' "
        "onclick='say([event.clientX, event.clientY])'></canvas>" + LOG
    )
    page.do("click", at={"x": 120, "y": 170})
    assert "120,170" in page.text


def test_scrolling_shows_what_the_page_loads_for_it(visit, site):
    site.page("/more", "Second helping", delay=0.1)
    page = visit(
        "<div style='height:1500px'></div><p id=end>End</p><script>"
        "new IntersectionObserver(async ([entry]) => { if (entry.isIntersecting)"
        "  end.textContent = await (await fetch('/more')).text() }).observe(end)</script>"
    )
    assert "Second helping" in page.do("scroll", delta_y=2000).changes.added


def test_what_cannot_scroll_gets_a_wheel(visit):
    page = visit(LOG + "<canvas aria-label=Map onclick=0 onwheel='say(event.deltaY)'></canvas>")
    page.do("scroll", "Map", delta_y=120)
    assert "120" in page.text


BOARD = LOG + "<style>div{width:120px;height:60px;margin:60px;border:1px solid}</style>"


def test_a_native_drag_carries_its_data(visit):
    page = visit(
        BOARD + "<div draggable=true role=button "
        "ondragstart='event.dataTransfer.setData(`text/plain`, `milk`)'>Milk</div>"
        "<div role=button ondragover='return false' "
        "ondrop='say(`got ` + event.dataTransfer.getData(`text/plain`)); return false'>Done</div>"
        "<button onclick='say(`clicked`)'>After</button>"
    )
    page.do("drag", "Milk", to_ref=page.control("Done").ref)
    page.do("click", "After")
    assert page.text.splitlines()[0] == "got milk clicked"


def test_a_pointer_drag_holds_moves_and_releases(visit):
    page = visit(
        BOARD + "<div role=button id=milk>Milk</div><div role=button>Done</div><script>"
        "let held, moves = 0;"
        "milk.onpointerdown = () => setTimeout(() => held = true, 100);"
        "onpointermove = (e) => { if (held && e.buttons === 1) moves++ };"
        "onpointerup = (e) => moves > 2 && say('on ' + e.target.textContent)</script>"
    )
    page.do("drag", "Milk", to_ref=page.control("Done").ref)
    assert "on Done" in page.text


def test_a_list_that_opens_under_the_pointer_gets_the_entry_that_was_meant(visit_afresh, site):
    page = visit_afresh("""<button onclick="list.hidden = false">Open</button>
      <ul id=list hidden style="position:absolute; inset:0 auto auto 0; margin:0; padding:0">
      <li role=option style="height:50px; width:200px">Guam<li role=option>Guatemala</ul>
      <script>let active, first;
      list.onmouseover = ({target}) => {
        active = target;
        if (first) return;
        first = target;
        fetch("/hovered");
        addEventListener("mousemove", () => active = first, {once: true});
      };
      list.onclick = () => fetch("/chose?name=" + active.textContent.trim())</script>""")
    page.do("click", "Open")
    site.wait_for("/hovered")
    page.do("click", "Guatemala")
    assert site.wait_for("/chose").query == {"name": "Guatemala"}
