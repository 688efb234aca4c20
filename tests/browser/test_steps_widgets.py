"""Steps on widgets that must be searched, scrolled or turned, and what is said when they cannot."""

import pytest

from tests.browser.stepping import assert_followed, follow, operations, said

SEARCHABLE = """<div role=combobox id=box aria-label=Country tabindex=0>Choose</div>
<div id=pop></div><script>box.onclick = () => {
  pop.innerHTML = '<input id=query aria-label=Filter><ul id=list role=listbox></ul>';
  query.focus();
  query.oninput = () => list.innerHTML = ['Chad', 'Chile', 'China'].filter(name =>
    name.startsWith(query.value)).map(name => `<li role=option>${name}`).join('');
  list.onclick = event => { say(box.textContent = event.target.innerText); pop.innerHTML = '' };
}</script>"""

VIRTUAL = """<div id=view style="height:120px;overflow:auto"><div id=rows style="position:relative">
</div></div><script>
const papers = Array.from({length: 9}, (_, number) => ({number, mark: 'new'}));
const draw = view.onscroll = () => {
  const first = Math.floor(view.scrollTop / 40);
  rows.style.height = papers.length * 40 + 'px';
  rows.innerHTML = papers.map((paper, n) => `<div style="position:absolute;top:${n * 40}px">
    Paper ${paper.number} ${paper.mark} <button onclick="star(papers[${n}])">Star</button></div>`)
    .slice(first, first + 4).join('');
};
function star(paper) { say(paper.number); EFFECT; draw() }
draw()</script>"""

YEARS = """<label>Born <input id=field readonly></label><div id=picker></div><script>
function draw(year) {
  picker.innerHTML = `<b>March ${year}</b><select aria-label=Year onchange="draw(this.value)">` +
    [1990, 2027].map(each => `<option ${each == year ? 'selected' : ''}>${each}`).join('') +
    '</select><div>' + Array.from({length: 31}, (_, n) =>
    `<button ${n == 12 ? 'disabled' : ''} onclick="pick(${year}, ${n + 1})">${n + 1}</button>`)
    .join('');
}
function pick(year, day) {
  say(field.value = `${year}-03-${String(day).padStart(2, 0)}`); picker.innerHTML = '' }
field.onclick = () => draw(2027)</script>"""

CHOICES = """<label>Size <select onchange="say(value)"><option>S<option disabled>XL</select></label>
<fieldset><legend>Insured</legend><label><input type=radio name=i onclick="say('no')">No</label>
<label><input type=radio name=i onclick="say('yes')">Yes</label></fieldset>
<div role=slider aria-label=Volume aria-valuenow=3 aria-valuemin=0 aria-valuemax=9
tabindex=0>3</div>"""


def test_a_dropdown_that_opens_empty_is_searched(engine, site):
    assert_followed(engine, site, SEARCHABLE, 'select "Chile" in "Country"', ["Chile"])


@pytest.mark.parametrize(
    "effect", ["", "paper.mark = 'seen'", "papers.splice(papers.indexOf(paper), 1)"]
)
def test_every_reaches_each_row_of_a_virtual_list_once(engine, site, effect):
    html = VIRTUAL.replace("EFFECT", effect)
    assert_followed(engine, site, html, 'click every "Star"', list("012345678"))


def test_every_says_how_far_it_came(engine, site):
    row = "<li>Paper {0} <button onclick=\"say('{0}'); last.remove()\">Star</button>"
    html = f"<ul>{row.format('A')}{row.format('B').replace('<li>', '<li id=last>')}</ul>"
    outcome = follow(engine, site, html, 'click every "Star"', step_timeout_ms=200)
    assert (outcome.status, said(site)) == ("blocked", ["A"])
    assert "after 1 of 2 were done" in outcome.reason


def test_a_far_date_is_reached_by_the_calendars_year(engine, site):
    goal = 'select "4 March 1990" in "Born"'
    outcome = assert_followed(engine, site, YEARS, goal, ["1990-03-04"])
    assert operations(outcome) == ["click", "select", "click"]


def test_true_answers_a_question_with_yes(engine, site):
    assert_followed(engine, site, CHOICES, "fill in the form", ["yes"], values={"insured": True})


@pytest.mark.parametrize(
    ("html", "goal", "cause"),
    [
        (YEARS, 'select "13 March 2027" in "Born"', "does not offer 2027-03-13"),
        (CHOICES, 'select "XL" in "Size"', '"XL" is disabled'),
        (CHOICES, 'select "Maybe" in "Insured"', "Maybe"),
        (CHOICES, 'set "Volume" to "loud"', "stops at 3 instead of loud"),
        (CHOICES, 'set "Volume" to "7"', "stops at 3"),
    ],
    ids=["day", "option", "answer", "word for a slider", "stuck slider"],
)
def test_what_a_widget_does_not_offer_blocks_the_run(engine, site, html, goal, cause):
    outcome = follow(engine, site, html, goal, step_timeout_ms=200)
    assert (outcome.status, said(site)) == ("blocked", [])
    assert cause in outcome.reason


def test_each_state_can_be_expected(engine, site):
    html = """<div role=tab aria-selected=true>Inbox</div><button aria-expanded=false>More</button>
    <input aria-label=Mail aria-invalid=true value=x><input aria-label=Note>"""
    goal = """click "Note"; expect "Note" to be focused; expect "Note" to be empty
    expect "Inbox" to be selected; expect "More" to be collapsed; expect "Mail" to be invalid
    expect "Mail" to be empty"""
    outcome = follow(engine, site, html, goal, step_timeout_ms=200)
    assert (outcome.status, outcome.reason[:7]) == ("unverified", "Step 7,")


def test_scrolling_and_pausing_need_no_target(engine, site):
    html = """<body style="margin:0;height:4000px"><button style="position:fixed"
    onclick="say(scrollY)">Where</button>"""
    moves = [
        "scroll down",
        "scroll to the bottom",
        "scroll up",
        "scroll to the top; wait 0.1 seconds",
    ]
    goal = "; ".join(f'{move}; click "Where"' for move in moves)
    assert_followed(engine, site, html, goal, ["640", "3200", "2560", "0"])


def test_an_upload_finds_the_only_file_field_and_its_file_by_base_name(engine, site, tmp_path):
    (tmp_path / "cv.txt").write_text("Ada")
    html = '<input type=file onchange="say(files[0].name)">'
    files = {"resume": tmp_path / "cv.txt"}
    assert_followed(engine, site, html, 'upload "cv.txt"', ["cv.txt"], files=files)
