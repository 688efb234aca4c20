"""The page's text is what a person can read there, laid out as they would read it."""

import pytest

UNSEEN = {
    "del": "<del>Gone</del>",
    "line-through": "<style>.done b{text-decoration:line-through}</style><p class=done><b>Gone</b>",
    "inherited line": "<div style='text-decoration:line-through'><p><i>Gone</i></div>",
    "back of a card": "<div style='transform:rotateY(180deg);transform-style:preserve-3d'>"
    "<p style='backface-visibility:hidden'>Gone</div>",
    "white on white": "<p style='color:#fff'>Gone",
    "navy on navy": "<div style='background:navy'><p><b style='color:#000082'>Gone</b></div>",
    "no font size": "<p style='font-size:0'>Gone",
    "scaled": "<p style='transform:scaleY(0)'>Gone",
    "scale": "<style>.shut p{scale:0}</style><div class=shut><p>Gone</div>",
    "inset": "<p style='clip-path:inset(0 100% 0 0)'>Gone",
    "polygon": "<p style='clip-path:polygon(0 0,100% 0,100% 0,0 0)'>Gone",
    "screen reader": "<p style='position:absolute;width:1px;height:1px;overflow:hidden'>Gone",
    "faint": "<p style='opacity:.01'>Gone",
    "in one cell of a grid": "<div style='display:grid'><div style='grid-area:1/1'>Gone</div>"
    "<div style='grid-area:1/1;background:tan;z-index:1'></div></div>",
    "under a sheet": "<div style='position:relative'><p>Gone</p>"
    "<div style='position:absolute;inset:0;background:grey'></div></div>",
}
SEEN = {
    "turned twice": "<div style='transform:rotateY(180deg);transform-style:preserve-3d'>"
    "<p style='backface-visibility:hidden;transform:rotateY(180deg)'>Here</div>",
    "over a picture": "<div style='position:relative'><div style='position:absolute;inset:0;"
    "background:#000'></div><p style='position:relative;color:#fff'>Here</div>",
    "on a gradient": "<p style='color:#fff;background:linear-gradient(red,blue)'>Here",
    "on a drawn badge": "<style>b::before{content:'';position:absolute;inset:0;background:red;"
    "z-index:-1}</style><b style='position:relative;color:#fff'>Here</b>",
    "under glass": "<div style='position:relative'><p>Here</p>"
    "<div style='position:absolute;inset:0;background:#0003'></div></div>",
    "rotated": "<p style='transform:rotate(90deg);width:50px'>Here",
    "rounded": "<p style='clip-path:inset(0 round 50%)'>Here",
    "box in a struck line": "<s>Old <b style='display:inline-block'>Here</b></s>",
}


@pytest.mark.parametrize("kind", UNSEEN)
def test_what_cannot_be_read_is_left_out(viewer, kind):
    assert viewer.show(f"<h1>Top</h1>{UNSEEN[kind]}<h1>End</h1>").text == "Top\nEnd"


@pytest.mark.parametrize("kind", SEEN)
def test_what_only_looks_hidden_is_kept(viewer, kind):
    assert viewer.show(f"<h1>Top</h1>{SEEN[kind]}").text == "Top\nHere"


def test_struck_words_still_tell_rows_apart(viewer):
    page = viewer.show(
        "<p>Now <s>$80 net</s> $95</p><ul><li><s>Milk</s> <button>Undo</button>"
        "<li><s>Eggs</s> <button>Undo</button></ul>"
    )
    assert page.text == "Now $95\nUndo\nUndo"
    assert [control.context for control in page.controls] == ["Milk Undo", "Eggs Undo"]


def test_a_row_is_one_line_and_its_cells_keep_their_columns(viewer):
    page = viewer.show(
        "<table><tr><th><div>Ship</div><th><p>Port</p><th>Tons"
        "<tr><td rowspan=2><div>Ada</div><div>(ferry)</div><td><del>Kiel</del><td>40"
        "<tr><td>Oslo<td><input><tr><td colspan=2>Sum<td><div>40</div></table>"
        "<div role=grid><div role=row><div role=columnheader>Day</div><div role=columnheader>Rain"
        "</div></div><div role=row><div role=gridcell></div><div role=gridcell>4</div></div></div>"
    )
    assert page.text.split("\n") == [
        *("Ship\tPort\tTons", "Ada (ferry)\t\t40", "\tOslo\t", "Sum\t\t40"),
        *("Day\tRain", "\t4"),
    ]
    assert page.controls[0].name == "Tons"


def test_a_table_that_only_lays_out_keeps_its_lines(viewer):
    page = viewer.show("<table><tr><td>Menu<td><p>Net: 4</p><p>Tax: 1</p></table>")
    assert page.text == "Menu\nNet: 4\nTax: 1"


def test_words_part_where_a_margin_parts_them(viewer):
    page = viewer.show(
        "<p><span style='margin-right:8px'>Status</span><span>Paid</span>"
        "<p>Syc<mark style='padding:4px'>amo</mark><b>re</b></p>"
        "<a href=/in>Inbox<span style='padding:0 6px'>3</span></a>"
    )
    assert page.text == "Status Paid\nSycamore\nInbox 3"
    assert page.controls[0].name == "Inbox 3"
