"""Steps that put a value into a control, whatever its kind."""

import pytest

from tests.browser.stepping import assert_followed, follow, operations, said

SIGN_UP = """<form method=post action=/join><label>Full name * <input name=a></label>
<label>Born <input type=date name=b></label><label>Password <input type=password name=c></label>
<label>Country <select name=d onchange="state.hidden = false"><option>
<option>Canada</select></label>
<label id=state hidden>Province <input name=e></label>
<fieldset><legend>Plan</legend><label><input type=radio name=f value=0>Free</label>
<label><input type=radio name=f value=1>Pro</label></fieldset>
<label><input type=checkbox name=g checked> Newsletter</label><button>Next</button></form>"""

DROPDOWN = """<span id=label>Class</span>
<div role=combobox id=box aria-labelledby=label tabindex=0 aria-expanded=false>Choose</div>
<a href=/elsewhere>Business</a><script>
box.onclick = () => setTimeout(() => {
  box.ariaExpanded = true;
  box.insertAdjacentHTML('afterend', `<ul id=list role=listbox><li role=option>Economy
    <li role=option>Business<li role=option>Business plus<li role=option id=dead>First</ul>`);
  list.onclick = event => {
    if (event.target.id != 'dead') say(box.textContent = event.target.innerText);
    list.remove(); box.ariaExpanded = false };
}, 200)</script>"""

TYPE_AHEAD = """<label>From <input id=from></label><div style="position:relative">
<div id=list style="position:absolute;background:white;width:300px"></div>
<button onclick="say('search')">Search</button></div><script>
const cities = ['Zurich (ZRH)', 'London Heathrow', 'London Gatwick', 'Lake Zurich'];
let timer;
from.oninput = () => { clearTimeout(timer); timer = setTimeout(() => list.innerHTML = cities
  .filter(city => city.split(' (')[0].includes(from.value)).map(city =>
  `<div>${city}</div>`).join(''), 150) };
from.onkeydown = event => { if (event.key == 'Escape') list.innerHTML = '' };
document.onclick = event => {
  if (event.target.parentNode == list) { say(from.value = event.target.innerText);
  list.innerHTML = '' } };
</script>"""

CALENDAR = """<label>Departure <input id=field readonly></label><div id=picker></div><script>
let month = new Date(2027, 0, 1);
function draw(turn) {
  month.setMonth(month.getMonth() + turn);
  const days = Array.from({length: 42}, (_, index) =>
    new Date(month.getFullYear(), month.getMonth(), index + 1 - month.getDay()));
  picker.innerHTML = `<button onclick="draw(-12)">«</button><button onclick="draw(-1)">‹</button>
    <b>${month.toLocaleDateString('en', {month: 'long', year: 'numeric'})}</b>
    <button onclick="draw(1)">›</button><button onclick="draw(12)">»</button>
    <div>` + days.map(day =>
    `<button onclick="pick('${day.toLocaleDateString('sv')}')">${day.getDate()}</button>`).join('');
}
function pick(date) { say(field.value = date); picker.innerHTML = '' }
field.onclick = () => draw(0)</script>"""


def test_fill_in_the_form_puts_each_value_where_its_name_says(engine, site):
    values = {"plan": "Pro", "province": "Yukon", "full_name": "Ada", "born": "4 March 1990"}
    values |= {"country": "canada", "newsletter": "false", "password": "open sesame"}
    goal = 'fill in the form, click "Next", expect "ok"'
    outcome = follow(engine, site, SIGN_UP, goal, values=values)
    assert outcome.status == "completed", outcome.reason
    sent = {
        "a": "Ada",
        "b": "1990-03-04",
        "c": "open sesame",
        "d": "Canada",
        "e": "Yukon",
        "f": "1",
    }
    assert [request.form for request in site.received("/join")] == [sent]


def test_a_value_without_a_control_is_reported_before_anything_is_typed(engine, site):
    values = {"full_name": "Ada", "countyr": "Canada"}
    outcome = follow(engine, site, SIGN_UP, "fill in the form", values=values, step_timeout_ms=100)
    assert (outcome.status, outcome.history) == ("blocked", [])
    assert '"countyr"; the nearest names are "Country"' in outcome.reason


def test_values_may_be_spread_over_several_forms(engine, site):
    site.page("/join", "<form action=/done><label>City <input name=city></label></form>")
    goal = 'fill in the form, click "Next", fill in the form, press Enter, expect "ok"'
    outcome = follow(engine, site, SIGN_UP, goal, values={"full_name": "Ada", "city": "Oslo"})
    assert outcome.status == "completed", outcome.reason
    assert site.received("/done")[0].query == {"city": "Oslo"}


def test_native_choices_go_by_the_label_that_is_seen(engine, site):
    html = """<label>Size <select onchange="say(value)"><option><option value=Large>Small
    <option value=x>Large<option value=y>Extra&nbsp;large</select></label>
    <label>Toppings <select multiple onchange="say([...selectedOptions].map(each => each.text))">
    <option>Ham<option>Egg<option>Kale</select></label>
    <fieldset onchange="say('smoke ' + event.target.value)"><legend>Smoker</legend>
    <label><input type=radio name=a value=y>Yes</label><label>
    <input type=radio name=a value=n>No</label></fieldset>
    <fieldset onchange="say('pets ' + event.target.value)"><legend>Pets</legend>
    <label><input type=radio name=b value=y>Yes</label><label>
    <input type=radio name=b value=n>No</label></fieldset>"""
    goal = """select "Large" in "Size", select "Extra large" in "Size", select "Small",
    select "Ham" and "Kale" in "Toppings", select "No" in "Pets", select "Yes" in "Smoker" """
    reports = ["x", "y", "Large", "Ham", "Ham,Kale", "pets n", "smoke y"]
    assert_followed(engine, site, html, goal, reports)


def test_a_custom_dropdown_is_opened_and_its_option_clicked(engine, site):
    outcome = assert_followed(engine, site, DROPDOWN, 'select "Business" in "Class"', ["Business"])
    assert operations(outcome) == ["click", "click"]


@pytest.mark.parametrize(
    ("option", "cause"), [("First", "did not take"), ("Ecomony", 'nearest options are "Economy"')]
)
def test_a_choice_that_was_not_made_is_no_success(engine, site, option, cause):
    goal = f'select "{option}" in "Class", expect "Class"'
    outcome = follow(engine, site, DROPDOWN, goal, step_timeout_ms=600)
    assert (outcome.status, said(site)) == ("blocked", [])
    assert cause in outcome.reason


@pytest.mark.parametrize("text", ["Zurich", "Zurich (ZRH)"])
def test_a_type_ahead_is_typed_into_and_its_suggestion_clicked(engine, site, text):
    assert_followed(engine, site, TYPE_AHEAD, f'select "{text}" in "From"', ["Zurich (ZRH)"])


def test_equal_suggestions_are_ambiguous(engine, site):
    outcome = follow(engine, site, TYPE_AHEAD, 'select "London" in "From"')
    assert (outcome.status, said(site)) == ("ambiguous", [])
    assert [each["name"] for each in outcome.raw["candidates"]] == [
        "London Heathrow",
        "London Gatwick",
    ]


def test_suggestions_left_over_the_next_target_are_closed(engine, site):
    goal = 'type "London" into "From", wait for "Gatwick", click "Search"'
    assert_followed(engine, site, TYPE_AHEAD, goal, ["search"])


@pytest.mark.parametrize(
    ("step", "date"),
    [
        ('type "2027-03-01" into "Departure"', "2027-03-01"),
        ('select "30 November 2026" in "Departure"', "2026-11-30"),
    ],
)
def test_a_click_only_calendar_is_turned_to_the_month(engine, site, step, date):
    assert_followed(engine, site, CALENDAR, step, [date])


def test_a_date_that_could_be_two_days_is_refused(engine, site):
    goal = 'type "03/04/2027" into "Departure"'
    outcome = follow(engine, site, CALENDAR, goal, step_timeout_ms=200)
    assert (outcome.status, said(site)) == ("blocked", [])
    assert "2027-03-04" in outcome.reason


def test_sliders_and_code_boxes_take_their_value(engine, site):
    html = (
        """<label>Volume <input type=range id=volume></label>
    <div id=heat role=slider aria-label=Heat tabindex=0 aria-valuenow=0 style="height:20px"></div>
    <fieldset id=code><legend>Code</legend>"""
        + "<input maxlength=1 size=1>" * 4
        + """</fieldset>
    <button onclick="say([volume.value, heat.ariaValueNow, ...[...code.elements].map(e =>
    e.value)])">
    Go</button><script>
    const moves = {ArrowRight: 1, ArrowLeft: -1, PageUp: 10};
    heat.onkeydown = event => heat.ariaValueNow = +heat.ariaValueNow + moves[event.key];
    code.oninput = event => event.target.nextElementSibling?.focus()</script>"""
    )
    goal = 'set "Volume" to 7, set "Heat" to 38, type "4711" into "Code", click "Go"'
    assert_followed(engine, site, html, goal, ["7,38,4,7,1,1"])


def test_a_label_that_only_its_place_ties_to_a_control_finds_it(engine, site):
    html = """<label>Sort</label><div><button onclick="menu.hidden = false">Newest</button>
    <ul id=menu hidden onclick="say(event.target.innerText); this.innerHTML = 'Sorted'">
    <li>Price</ul></div><ul><li><input type=checkbox onclick="say('milk')">
    <span ondblclick="say('edit')">Milk</span></ul>
    <p>Email</p><input aria-label=Phone oninput="say('phone')">"""
    goal = 'select "Price" in "Sort", check "Milk", type "a@b.org" into "Email"'
    outcome = follow(engine, site, html, goal, step_timeout_ms=300)
    assert (outcome.status, said(site)) == ("blocked", ["Price", "milk"])
    assert outcome.reason.startswith("Step 3")


def test_a_list_box_keeps_what_is_chosen(engine, site):
    html = """<div role=listbox aria-label=Colour
    onclick="say(event.target.innerText); event.target.ariaSelected = true">
    <div role=option aria-selected=true>Red</div><div role=option>Blue</div></div>"""
    assert_followed(engine, site, html, 'select "Red" and "Blue" in "Colour"', ["Blue"])


FRUITS = "<option value=Pear><option value='Red plum'><option value='Green plum'>"


@pytest.mark.parametrize("listed", [FRUITS, ""], ids=["fixed", "filled in as you type"])
@pytest.mark.parametrize(
    ("step", "status", "sent"),
    [
        ('select "pear" in "Fruit"', "completed", ["Pear"]),
        ('select "Peas" in "Fruit"', "blocked", []),
        ('select "plum" in "Fruit"', "ambiguous", []),
        ('type "Peas" into "Fruit"', "completed", ["Peas"]),
    ],
)
def test_select_takes_only_an_entry_of_a_datalist(engine, site, listed, step, status, sent):
    url = site.page(
        "/",
        f"""<form action=/save><label>Fruit <input name=fruit list=fruits
        oninput="fruits.innerHTML = `{FRUITS}`"></label><button>Save</button></form>
        <datalist id=fruits>{listed}</datalist>""",
    )
    outcome = engine.run_task(url, f'{step}; click "Save"; expect "ok"', step_timeout_ms=100)
    assert outcome.status == status, outcome.reason
    assert [request.query["fruit"] for request in site.received("/save")] == sent


@pytest.mark.parametrize("stumble", ['click "Nowhere"; ', ""])
def test_a_text_that_never_reached_its_field_is_not_shown(engine, site, stumble):
    url = site.page("/", "<label>User <input></label> <label>Entry <input type=password></label>")
    goal = f'type "ada" into "User"; {stumble}type "tangerine" into "Entree"'
    outcome = engine.run_task(url, goal, step_timeout_ms=0)
    assert (outcome.status, outcome.goal) == ("blocked", goal.replace("tangerine", "…"))
    with open(outcome.audit_log_path) as log:
        assert "tangerine" not in str(outcome.raw) + log.read()
