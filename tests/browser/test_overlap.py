"""Entries into a posted form do not wait for each other's debounces, and lose nothing by that."""

import pytest

from tests.browser.stepping import follow
from tests.support import Response

FORM = """<form id=address method={method} action=/save>
<label>Zip <input id=zip name=zip></label> <label>City <input id=city name=city></label>
<label>Size <select id=size name=size><option>Small<option>Large</select></label>
<label><input type=checkbox id=gift name=gift> Gift</label>
<label>Phone <input id=phone name=phone></label>
<input type=hidden id=extra name=extra><button>Save</button></form><script>
const debounced = (ms, work) => {{
  let timer; return (event) => {{ clearTimeout(timer); timer = setTimeout(work, ms, event) }} }};
{script}</script>"""
STEPS = """type "3000" into "Zip"; type "Muri" into "City"; select "Large" in "Size"; check "Gift"
type "031" into "Phone"; click "Save"; expect "Saved" """
ASKED = {"zip": "3000", "city": "Muri", "size": "Large", "gift": "on", "phone": "031", "extra": ""}


def sent(engine, site, script, method="post", steps=STEPS):
    site.page("/save", "Saved")
    outcome = follow(engine, site, FORM.format(script=script, method=method), steps)
    assert outcome.status == "completed", outcome.reason
    [request] = site.received("/save")
    return request.form


def test_a_debounce_of_the_whole_form_runs_once(engine, site):
    script = "address.oninput = debounced(1900, () => { extra.value += 'ran' })"
    assert sent(engine, site, script) == ASKED | {"extra": "ran"}


LATE = {
    "copies the first field": (
        "zip.oninput = debounced(900, () => { extra.value = zip.value })",
        {"extra": "3000"},
    ),
    "copies the last field": (
        "phone.oninput = debounced(1500, () => { extra.value = phone.value })",
        {"extra": "031"},
    ),
    "asks the server": (
        "zip.oninput = debounced(500, async () => {"
        "extra.value = await (await fetch('/canton')).text() })",
        {"extra": "BE"},
    ),
    "fills a later field": ("zip.oninput = debounced(700, () => { city.value = 'Bern' })", {}),
    "resets a later choice": (
        "zip.oninput = debounced(700, () => { size.value = 'Small'; gift.checked = false })",
        {},
    ),
    "replaces a later field": (
        "zip.oninput = debounced(700, () => { city.outerHTML = '<input id=city name=town>' })",
        {"city": None, "town": "Muri"},
    ),
    "brings the option": (
        "size.length = 1; zip.oninput = debounced(700, () => size.add(new Option('Large')))",
        {},
    ),
    "enables a later field": (
        "phone.disabled = true; zip.oninput = debounced(700, () => { phone.disabled = false })",
        {},
    ),
    "formats its own field": (
        "zip.oninput = debounced(700, () => { zip.value = '30 00' })",
        {"zip": "30 00"},
    ),
}


@pytest.mark.parametrize("debounce", LATE)
def test_the_form_is_sent_as_if_each_entry_had_waited(engine, site, debounce):
    script, differences = LATE[debounce]
    site.page("/canton", "BE", delay=0.2)
    wanted = {name: value for name, value in (ASKED | differences).items() if value is not None}
    assert sent(engine, site, script) == wanted


def test_a_last_entry_that_needs_no_input_still_waits(engine, site):
    script = "gift.checked = true; zip.oninput = debounced(700, () => { extra.value = zip.value })"
    steps = 'type "3000" into "Zip"; check "Gift"; click "Save"; expect "Saved"'
    assert sent(engine, site, script, steps=steps)["extra"] == "3000"


def test_a_form_that_a_script_sends_is_waited_for_at_each_entry(engine, site):
    script = """const state = new URLSearchParams;
    address.oninput = debounced(200, ({target}) => state.set(target.name, target.value));
    address.onsubmit = async (event) => { event.preventDefault();
      address.after(await (await fetch('/save', {method: 'POST', body: state})).text()) }"""
    assert sent(engine, site, script, method="get") | {"extra": ""} == ASKED


def test_an_answer_about_half_the_text_does_not_have_the_last_word(engine, site):
    def check(request):
        whole = request.query["zip"] == "3000"
        site.pause(0 if whole else 0.3)
        return Response("valid" if whole else "invalid")

    site.route("/check", check)
    script = """zip.oninput = async () => {
      extra.value = await (await fetch('/check?zip=' + zip.value)).text() }"""
    assert sent(engine, site, script) == ASKED | {"extra": "valid"}
