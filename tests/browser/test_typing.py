import random

import pytest


def form(fields):
    return f"<form action=/sent>{fields}<button>Look up</button></form>"


def submitted(page, site):
    page.do("click", "Look up")
    (request,) = site.received("/sent")
    return request.query


def test_any_text_replaces_the_old_text_once(visit):
    page = visit("<input aria-label=Name value=old><textarea aria-label=Notes>old</textarea>")
    chance = random.Random(7)
    alphabet = "aZ09 !\"'\\<&+.éßש中😀"
    for _ in range(12):
        text = "x" + "".join(chance.choices(alphabet, k=chance.randrange(12))).rstrip()
        text = " ".join(text.split())
        name = chance.choice(["Name", "Notes"])
        page.do("type", name, text=text)
        assert page.control(name).value == text


def test_empty_text_clears_a_field(visit, site):
    page = visit(form("<input aria-label=Name name=name value=old>"))
    page.do("type", "Name", text="")
    assert submitted(page, site) == {"name": ""}


def test_a_controlled_input_gets_the_text_into_its_state(visit):
    page = visit(
        "<input aria-label=Name id=field><p id=out></p><script>let state = '';"
        "const render = () => { field.value = state; out.textContent = 'State: ' + state };"
        "field.oninput = (e) => { if (e.isTrusted) state = field.value; setTimeout(render) }"
        "</script>"
    )
    page.do("type", "Name", text="abc")
    assert "State: abc" in page.text.splitlines()


def test_a_line_break_never_submits_a_form(visit, site):
    page = visit(
        form(
            "<input aria-label=Name name=name><textarea aria-label=Notes name=notes "
            "onkeydown='if (event.key === `Enter`) form.submit()'></textarea>"
        )
    )
    page.do("type", "Name", text="Ada\nKing\n")
    page.do("type", "Notes", text="one\r\ntwo\n")
    assert submitted(page, site) == {"name": "Ada King", "notes": "one\r\ntwo\r\n"}


def test_an_editor_that_loses_the_first_input_is_repaired(visit):
    page = visit(
        "<div contenteditable aria-label=Body id=editor></div><script>"
        "editor.addEventListener('input', () => {"
        "  editor.innerHTML = '<p><br></p>'; getSelection().collapse(editor.firstChild) },"
        "  {once: true})</script>"
    )
    page.do("type", "Body", text="Hello there")
    assert page.control("Body").value == "Hello there"


def test_a_field_that_only_listens_to_keys_is_typed_key_by_key(visit):
    page = visit(
        "<input aria-label=Code onbeforeinput='return false' "
        "onkeydown='if (event.key.length === 1) value += event.key; else value = ``; return false'>"
    )
    page.do("type", "Code", text="A7b")
    assert page.control("Code").value == "A7b"


REFORMATTED = [
    ("5551234567", "(555) 123-4567"),
    ("555-123-4567", "+1 555 123 4567"),
    ("4111111111111111", "4111 1111 1111 1111"),
    ("1234.5", "$1,234.50"),
    ("1234,5", "1.234,50 €"),
    ("de89 3704", "DE893704"),
    ("3/4/2027", "03/04/2027"),
    ("1227", "12/27"),
]
CHANGED = [
    ("5551234567", "(555) 123-456"),
    ("5551234567", "(555) 123-4576"),
    ("12.5", "125"),
    ("1234", "12.34"),
    ("-5", "5"),
    ("01234", "1234"),
    ("a.b@c.de", "ab@c.de"),
    ("new", "oldnew"),
    ("Zürich", "Zrich"),
    ("text", ""),
]


def test_reformatting_passes_and_changed_content_fails(visit):
    cases = REFORMATTED + CHANGED
    page = visit(
        "".join(
            f"<input aria-label=f{index} oninput='value = `{shown}`'>"
            for index, (_, shown) in enumerate(cases)
        )
    )
    results = [page.attempt("type", f"f{i}", text=typed) for i, (typed, _) in enumerate(cases)]
    passed = [case for case, result in zip(cases, results, strict=True) if result.result == "done"]
    assert passed == REFORMATTED
    assert {result.result for result in results} == {"done", "failed"}


def test_text_that_is_too_long_fails_and_spills_nowhere(visit):
    page = visit(
        "<p><input aria-label=PIN type=password maxlength=8 "
        "oninput='if (value.length === 8) other.focus()'><p><input aria-label=Other id=other>"
    )
    result = page.attempt("type", "PIN", text="correct-horse")
    assert result.result == "failed"
    assert "takes 8 characters" in result.detail
    assert "correct" not in str(result.raw)
    assert not page.control("Other").value


def test_nothing_is_typed_when_the_focus_is_stolen(visit):
    page = visit(
        "<input aria-label=Password type=password onfocus='thief.focus()'>"
        "<input aria-label=Thief id=thief>"
    )
    assert page.attempt("type", "Password", text="hunter2-x").result != "done"
    assert not page.control("Thief").value


@pytest.mark.parametrize("advance", ["", "next()", "setTimeout(next, 10)"])
def test_a_code_is_spread_over_its_boxes(visit, site, advance):
    handler = f"const next = () => this.nextElementSibling.focus(); {advance}"
    boxes = (
        f"<input aria-label=d{i} name=d maxlength=1 size=1 oninput='{handler}'>" for i in range(4)
    )
    page = visit(form("".join(boxes)))
    page.do("type", "d0", text="40 71")
    assert submitted(page, site) == {"d": list("4071")}


@pytest.mark.parametrize("emptying", [".then(() => value = ``)", ", value = ``"])
def test_a_field_that_sends_itself_off_is_not_filled_twice(visit, site, emptying):
    page = visit(
        "<input aria-label=Voucher oninput='if (value.length === 4)"
        f"  fetch(`/redeem`, {{method: `POST`, body: value}}){emptying}'>"
    )
    page.do("type", "Voucher", text="AB12")
    assert [request.body for request in site.received("/redeem")] == [b"AB12"]


def test_a_field_that_opens_an_overlay_is_typed_into_there(visit):
    page = visit(
        "<input role=combobox aria-label=From onclick='overlay.hidden = false; inner.focus()'>"
        "<div id=overlay hidden><input id=inner aria-label=City "
        "onkeyup='out.textContent = `Near ` + value'><p id=out></p></div>"
    )
    page.do("type", "From", text="Zur")
    assert "Near Zur" in page.text


def test_picker_inputs_are_set_and_announce_it(visit, site):
    values = {"date": "2027-03-04", "time": "14:30", "range": "70", "color": "#336699"}
    page = visit(
        form("".join(f"<input type={kind} name={kind} aria-label={kind}>" for kind in values))
        + "<p id=out></p><script>onchange = (e) => out.append(e.target.name + ' ')</script>"
    )
    for kind, value in values.items():
        page.do("type", kind, text=value)
    assert " ".join(values) in page.text
    refused = page.attempt("type", "date", text="next week")
    assert refused.result == "failed"
    assert "2027-03-04" in refused.detail
    assert submitted(page, site) == values


def test_a_native_select_is_set_and_a_multiple_one_added_to(visit, site):
    options = "<option>Ham<option>Egg<option>Kale"
    page = visit(
        form(
            f"<select name=one aria-label=One>{options}</select>"
            f"<select name=many aria-label=Many multiple>{options}</select>"
        )
    )
    for name, option in [("One", "Egg"), ("Many", "Ham"), ("Many", "Kale")]:
        page.do("select", name, text=option)
    assert submitted(page, site) == {"one": "Egg", "many": ["Ham", "Kale"]}


def test_keys_and_chords_arrive_as_on_a_keyboard(visit):
    page = visit(
        "<p id=out></p><script>onkeydown = (e) => { e.preventDefault(); out.textContent ="
        "  [e.key, e.code, e.keyCode, +e.ctrlKey, +e.shiftKey].join() }</script>"
    )
    for chord, seen in {
        "esc": "Escape,Escape,27,0,0",
        "down": "ArrowDown,ArrowDown,40,0,0",
        "Ctrl+K": "k,KeyK,75,1,0",
        "Control+Shift+k": "K,KeyK,75,1,1",
        "Control++": "+,Equal,187,1,1",
        "?": "?,Slash,191,0,1",
        "F2": "F2,F2,113,0,0",
    }.items():
        assert page.do("press", text=chord).changes.added == [seen]


def test_keys_edit_move_the_focus_and_submit(visit, site):
    page = visit(form("<input aria-label=A name=a value=old><input aria-label=B name=b>"))
    page.do("press", "A", text="Control+a")
    page.do("press", text="x")
    page.do("press", text="Tab")
    page.do("type", text="one")
    page.do("type", text=" two")
    page.do("press", text="Enter")
    assert [request.query for request in site.received("/sent")] == [{"a": "x", "b": "one two"}]


def test_an_unknown_key_is_named_and_nothing_is_sent(visit):
    result = visit("<input aria-label=A>").attempt("press", "A", text="Entr")
    assert (result.result, result.history) == ("obstructed", [])
    assert 'did you mean "Enter"' in result.detail


def test_text_is_not_typed_at_a_focused_button(visit, site):
    page = visit("<button autofocus onclick='fetch(`/pressed`)'>Go</button>")
    page.do("press", "Go", text="Shift")
    assert page.attempt("type", text="a b").result != "done"
    assert site.received("/pressed") == []
