"""A page's text, what covers it, and how its controls are told apart."""

import json
import random

import pytest

from tests.browser.seeing import listing, named

HIDINGS = [
    "display:none",
    "visibility:hidden",
    "opacity:0",
    "position:absolute;left:-9999px",
    "position:absolute;top:-9999px",
    "position:absolute;left:99999px",
    "position:fixed;left:100%;width:300px",
    "transform:translateX(-9999px)",
    "position:absolute;width:1px;height:1px;overflow:hidden",
    "position:absolute;clip:rect(0 0 0 0)",
    "clip-path:inset(50%)",
    "height:0;overflow:hidden",
]


def test_what_a_person_cannot_see_is_left_out(viewer):
    inside = "obey <p>obey <a href=/x aria-label=obey>obey</a></p>"
    hidden = "".join(f'<div style="{style}">{inside}</div>' for style in HIDINGS)
    page = viewer.show(f"""
        <p>Before</p>{hidden}<details><summary>Sum</summary>{inside}</details>
        <p style=font-size:0>obey</p><p style=text-indent:-9999px>obey</p>
        <p style=color:transparent>obey</p><template>obey</template><noscript>obey</noscript>
        <div style=visibility:hidden><p style=visibility:visible>Shown again</p></div>
        <div style="height:0;overflow:hidden">
          <p style="position:fixed;bottom:0">Escapes</p></div>""")
    assert page.text == "Before\nSum\nShown again\nEscapes"
    assert "obey" not in json.dumps(page.raw) + viewer.session.read().markdown


def test_text_has_a_line_for_each_block_and_nothing_that_was_typed(viewer):
    page = viewer.show("""
        <h1>Your   <i>or</i>der</h1>one<br>two
        <table><tr><td>Total<td>42</table><pre>a\n b</pre>
        <input value=typed><textarea>typed</textarea><div contenteditable><p>typed</p></div>
        <output>7</output> <progress value=0.5></progress>""")
    assert page.text == "Your order\none\ntwo\nTotal\t42\na\nb\n7 50%"


def test_a_password_stays_in_the_page_even_once_revealed(viewer):
    page = viewer.show("""
        <input id=p type=password aria-label=Key value=hunter22>
        <button onclick="p.type = 'text'">Reveal</button>""")
    page = viewer.do("click", named(page, "Reveal"))
    assert (named(page, "Key").value, named(page, "Key").input_type) == ("[redacted]", "password")
    assert "hunter22" not in json.dumps(page.raw) + viewer.session.read().markdown


def test_half_a_surrogate_pair_breaks_nothing(viewer):
    page = viewer.show("""
        <button id=a></button><button id=b></button><input id=c aria-label=Field>
        <script>a.textContent = c.value = document.title = "x\\ud800y";
          b.textContent = "x" + "😀".repeat(300);</script>""")
    broken, long, field = page.controls
    assert broken.name == field.value == page.title == "x\ufffdy"
    assert set(long.name) == set("x😀…")
    viewer.do("click", broken)
    assert "x\ufffdy" in viewer.session.read().markdown


def test_a_page_cannot_forge_what_is_seen(viewer):
    names = "firstChild nextSibling nodeType localName getAttribute action method parentNode"
    names += " getBoundingClientRect textContent matches scrollHeight checkVisibility style"
    fields = "".join(f"<input type=hidden name={name}>" for name in names.split())
    page = viewer.show(f"""
        <div id=jevbridge></div><img name=documentElement><img name=body><img name=forms>
        <form class=f action=/sent style=overflow:auto>{fields}<p>True words</p>
          <button>Next</button></form>
        <script>
          JSON.stringify = () => '"forged"';
          Element.prototype.getAttribute = () => "forged";
          Array.prototype.push = WeakRef = window.getComputedStyle = null;
          Object.defineProperty(Node.prototype, "textContent", {{get: () => "forged"}});
        </script>""")
    assert (page.text, listing(page)) == ("True words\nNext", [("button", "Next")])
    viewer.do("click", page.controls[0])
    viewer.site.wait_for("/sent")


@pytest.mark.parametrize(
    "row",
    [
        "<table><tr><td>{0}<td><button>Edit</button></table>",
        "<div class=card><h3>{0}</h3><ul><li><button>Edit</button><li><a href=#>Go</a></ul></div>",
        "<div><div>{0}</div><div><button>Edit</button> <button>Copy</button></div></div>",
        "<h3>{0}</h3><button>Edit</button>",
    ],
)
def test_equal_names_are_told_apart_by_their_rows(viewer, row):
    owners = ["Ada", "Grace", "Edsger"]
    page = viewer.show("".join(row.format(owner) for owner in owners))
    contexts = [control.context for control in page.controls if control.name == "Edit"]
    assert [[it for it in owners if it in context] for context in contexts] == [
        [owner] for owner in owners
    ]


def test_a_ref_never_reaches_another_row(viewer):
    page = viewer.show("""
        <ul><li><span>Ada</span> <button>Open</button>
          <li><span>Bob</span> <button>Open</button></ul>
        <script>
          const [first, second] = document.querySelectorAll("span");
          for (const button of document.querySelectorAll("button")) {
            button.onclick = () => report(button.previousElementSibling.textContent);
          }
          // The rows swap their words as the pointer arrives, after the last look at them.
          addEventListener("pointermove", () => {
            [first.textContent, second.textContent] = ["Bob", "Ada"];
          }, {once: true});
        </script>""")
    assert viewer.session.act("click", ref=page.controls[0].ref).result == "stale"
    (ada,) = (control for control in viewer.look().controls if "Ada" in control.context)
    viewer.do("click", ada)
    assert viewer.reports() == ["Ada"]


def test_a_counter_in_the_row_does_not_make_it_stale(viewer):
    viewer.show("""
        <ul><li>Lot A ends in <b id=left>900</b> s <button onclick="report('A')">Watch</button>
        <li>Lot B <button>Watch</button></ul>
        <script>setInterval(() => --left.textContent % 5 || fetch("/tick"), 10)</script>""")
    viewer.site.wait_for("/tick", count=len(viewer.site.received("/tick")) + 2)
    watch = viewer.look().controls[0]
    assert watch.context == "Lot A ends in s Watch"
    viewer.do("click", watch)
    assert viewer.reports() == ["A"]


@pytest.mark.parametrize(
    "cover",
    [
        """<dialog id=d><h2>Cookies</h2><button>Agree</button></dialog>
           <script>d.showModal()</script>""",
        """<div style="position:fixed;inset:0;background:#0008"></div>
           <div style="position:fixed;inset:30%"><h2>Cookies</h2><button>Agree</button></div>""",
        """<div style="position:fixed;inset:0"><div role=dialog aria-label=Cookies
           style="margin:200px"><button>Agree</button></div></div>""",
    ],
)
def test_a_modal_covers_the_whole_page_and_is_named(viewer, cover):
    page = viewer.show(
        f"<button>Near</button><p style=margin-top:3000px><button>Far</button></p>{cover}"
    )
    assert page.cover == "Cookies"
    assert [control.covered_by for control in page.controls] == ["Cookies", "Cookies", ""]
    refused = viewer.session.act("click", ref=named(page, "Far").ref)
    assert refused.result == "obstructed" and "Cookies" in refused.detail


def test_bars_and_backdrops_cover_only_what_cannot_be_scrolled_clear(viewer):
    page = viewer.show("""
        <div style="position:fixed;inset:0;z-index:-1;background:#eee"></div>
        <button>Top</button>
        <p style="margin:calc(100vh - 70px) 0 2000px"><button onclick="report('low')">Low</button>
        <p><button>Far</button><p inert><button>Inert</button><p style=height:200px></p>
        <div style="position:fixed;inset:0 0 auto;height:50px">Sale on now</div>
        <div style="position:fixed;inset:auto 0 0;height:90px">We use cookies</div>""")
    covers = {control.name: control.covered_by for control in page.controls}
    assert (covers, page.cover) == ({"Top": "Sale on now", "Low": "", "Far": ""}, "")
    viewer.do("click", named(page, "Low"))
    assert viewer.reports() == ["low"]


def test_frames_are_read_in_place(viewer, other_site):
    inner = other_site.page("/inner", "<body style=margin:0><button>Inner</button> words")
    page = viewer.show(f"""
        <button>Before</button>
        <iframe src={inner} title=Pay
          style="position:absolute;left:100px;top:200px;border:5px solid">
        </iframe><iframe hidden srcdoc="<button>Hidden</button>"></iframe><button>After</button>""")
    assert page.text == "Before\nInner words\nAfter"
    assert [control.name for control in page.controls] == ["Before", "Inner", "After"]
    inside = named(page, "Inner")
    assert (inside.box.x, inside.group) == (105, "Pay") and inside.ref.startswith("f")


def test_refs_are_stable_and_never_given_twice(viewer):
    first = viewer.show('<button onclick="this.before(this.cloneNode(true))">Add</button>')
    second = viewer.do("click", first.controls[0])
    assert second.controls[1].ref == first.controls[0].ref != second.controls[0].ref
    third = viewer.show("<button>Add</button>")
    assert third.controls[0].ref not in [control.ref for control in second.controls]


def test_the_last_of_twenty_thousand_links_is_reachable(viewer):
    page = viewer.show("".join(f"<a href=/to/{n}>Link {n}</a><br>" for n in range(20_000)))
    assert len(page.controls) == 20_000
    assert viewer.session.act("click", ref=page.controls[-1].ref).result == "done"
    viewer.site.wait_for("/to/19999")


def test_plain_text_can_be_a_target(viewer):
    viewer.show("""
        <p style=margin-top:2000px>Some words, then “the  Terms” and more words to follow</p>
        <script>ondblclick = () => report(getSelection().toString().trim())</script>""")
    viewer.session.run_task(goal='double-click "terms"')
    assert viewer.reports() == ["Terms"]


def test_random_nestings_show_exactly_their_visible_words(viewer):
    chance = random.Random(7)
    wrappers = ["", "display:contents", "display:grid", "position:relative", "overflow:auto"]
    expected = []

    def block(depth, visible):
        word = f"w{chance.getrandbits(40)}"
        hides = chance.random() < 0.15
        style = chance.choice(["display:none", "opacity:0", *HIDINGS[-2:]] if hides else wrappers)
        if visible and not hides:
            expected.append(word)
        count = chance.randint(0, 3) if depth < 5 else 0
        inside = "".join(block(depth + 1, visible and not hides) for _ in range(count))
        return f'<div style="{style}"><p>{word}</p>{inside}</div>'

    page = viewer.show("".join(block(0, True) for _ in range(20)))
    assert page.text.split() == expected
