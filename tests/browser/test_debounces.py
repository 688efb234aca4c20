"""What a field's timers do is done, in their order, before the form goes on."""

import pytest

from tests.browser.stepping import follow
from tests.support import Response

FORM = """<form id=address method=post action=/save>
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


def sent(engine, site, script, steps=STEPS):
    site.page("/save", "Saved")
    outcome = follow(engine, site, FORM.format(script=script), steps)
    assert outcome.status == "completed", outcome.reason
    [request] = site.received("/save")
    return request.form


LATE = {
    "of the whole form": (
        "address.oninput = debounced(1500, ({target}) => { extra.value += target.name[0] })",
        {"extra": "zcsgp"},
    ),
    "that is cancelled on leaving": (
        "let timer; zip.onblur = () => clearTimeout(timer);"
        "zip.oninput = () => { timer = setTimeout(() => { extra.value = zip.value }, 2500) }",
        {"extra": "3000"},
    ),
    "that asks the server": (
        "zip.oninput = debounced(1000, async () => {"
        "extra.value = await (await fetch('/canton')).text() })",
        {"extra": "BE"},
    ),
    "that goes by the clock": (
        "let at; zip.oninput = () => { at = Date.now(); setTimeout(() => {"
        "if (Date.now() - at >= 1500) extra.value = zip.value }, 1500) }",
        {"extra": "3000"},
    ),
    "that has kept the clock": (
        "const {now} = Date; zip.oninput = () => { const due = now() + 1100; (function check() {"
        "now() < due ? setTimeout(check, due - now()) : extra.value = zip.value })() }",
        {"extra": "3000"},
    ),
    "that fills a later field": (
        "zip.oninput = debounced(1500, () => { city.value = 'Bern' })",
        {},
    ),
    "that is a request's time limit": (
        "zip.onkeyup = async () => { const limit = setTimeout(() => { phone.remove() }, 1900);"
        "extra.value = await (await fetch('/canton')).text(); clearTimeout(limit) }",
        {"extra": "BE"},
    ),
    "that is a worker's time limit": (
        "const slow = 'onmessage = () => setTimeout(postMessage, 700, `BE`)';"
        "const worker = new Worker(URL.createObjectURL(new Blob([slow]))); let limit;"
        "worker.onmessage = ({data}) => { extra.value ||= data; clearTimeout(limit) };"
        "zip.oninput = () => { clearTimeout(limit); worker.postMessage(0);"
        "limit = setTimeout(() => { extra.value ||= 'too late' }, 3000) }",
        {"extra": "BE"},
    ),
}


@pytest.mark.parametrize("debounce", LATE)
def test_a_debounce_has_done_its_work_before_the_next_entry(engine, site, debounce):
    script, differences = LATE[debounce]
    site.page("/canton", "BE", delay=0.2)
    assert sent(engine, site, script) == ASKED | differences


TEXTS = [("text", "3000"), ("text", "Hi 👍🏽"), ("number", "-5")]


@pytest.mark.parametrize(("kind", "text"), TEXTS)
def test_an_answer_about_half_the_text_does_not_have_the_last_word(engine, site, kind, text):
    def check(request):
        whole = request.query["zip"] == text
        site.pause(0 if whole else 0.3)
        return Response("valid" if whole else "invalid")

    site.route("/check", check)
    script = """zip.oninput = async () => {
      extra.value = await (await fetch('/check?zip=' + zip.value)).text() }"""
    form = sent(engine, site, f"zip.type = '{kind}'; {script}", STEPS.replace("3000", text))
    assert form == ASKED | {"zip": text, "extra": "valid"}
