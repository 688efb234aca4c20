"""Which controls a page is seen to have, with their names and states."""

import pytest

from tests.browser.seeing import listing, named, names_of

ICON = '<svg width="20" height="20" {}>{}<rect width="20" height="20"/></svg>'


def test_native_and_aria_controls_have_their_accessible_names(viewer):
    page = viewer.show("""
        <label for=a>First name</label><input id=a>
        <label>Notes <textarea>typed</textarea></label>
        <span id=b hidden>Billing</span><span id=c>city</span><input aria-labelledby="b c">
        <input type=search aria-label="Find" placeholder="Type here">
        <label>Size <select><option>S<option selected>M&nbsp;(38)</select></label>
        <a href=/home><img alt="Home" width=20 height=20></a>
        <button>Sa<b>ve</b><span aria-hidden=true>*</span>
          <span style="position:absolute;clip:rect(0 0 0 0)">draft</span></button>
        <input type=submit value=Go><input type=reset>
        <details><summary>More</summary><button>Inside</button></details>
        <ul role=tablist><li role=tab aria-selected=true><a href=#one>One</a></ul>
        <div contenteditable aria-label=Body>Dear <b>Ada</b></div>
        <button>שמור</button><button>保存する</button>""")
    assert listing(page) == [
        ("textbox", "First name"),
        ("textbox", "Notes"),
        ("textbox", "Billing city"),
        ("searchbox", "Find"),
        ("select", "Size"),
        ("link", "Home"),
        ("button", "Save draft"),
        ("button", "Go"),
        ("button", "reset"),
        ("button", "More"),
        ("tab", "One"),
        ("textbox", "Body"),
        ("button", "שמור"),
        ("button", "保存する"),
    ]
    assert "Type here" in named(page, "Find").aliases
    assert [option.label for option in named(page, "Size").options] == ["S", "M (38)"]
    assert (named(page, "Body").value, named(page, "Body").input_type) == ("Dear Ada", "richtext")


def test_unlabelled_fields_go_by_the_text_beside_them(viewer):
    page = viewer.show("""
        <p>Street: <input></p>
        <table><tr><td>Town<td><input><tr><td>Postcode<td><input></table>
        <div><div>Phone</div><div><input placeholder="555 0100"></div></div>
        <div><input><span>Floating</span></div>
        <p><input type=checkbox> Gift wrap <input type=checkbox> Express</p>
        <table><tr><th>Item<th>Quantity<tr><td>Tea<td><input></table>
        <p><input name="coupon_code"></p>""")
    wanted = ["Street:", "Town", "Postcode", "Phone", "Floating", "Gift wrap", "Express"]
    wanted += ["Quantity", "coupon code"]
    for control, name in zip(page.controls, wanted, strict=True):
        assert name in names_of(control)


def test_states(viewer):
    page = viewer.show("""
        <form><input aria-label=Mail type=email required value=nonsense autofocus>
        <input aria-label=Code readonly value=7><button>Send</button></form>
        <fieldset disabled><legend>Extras</legend><input type=checkbox aria-label=Bag checked>
        </fieldset>
        <button aria-expanded=false aria-haspopup=menu>Menu</button>
        <button aria-pressed=true>Bold</button>
        <div role=slider aria-label=Volume aria-valuenow=30 style=height:9px></div>
        <p style=margin-top:3000px><a href=/far>Far</a></p>""")
    mail, code, send, bag, menu, bold, volume, far = page.controls
    assert mail.required and mail.invalid and mail.editable and mail.input_type == "email"
    assert not code.editable and code.value == "7"
    assert send.submits and send.form == mail.form != ""
    assert bag.disabled and bag.checked and bag.group == "Extras"
    assert menu.expanded is False and menu.has_popup and menu.checked is None
    assert bold.checked is True
    assert volume.value == "30"
    assert mail.in_viewport and not far.in_viewport and page.more_below and not page.more_above
    assert far.href == viewer.site.url("/far")


def test_script_only_controls_are_listed_once_and_work(viewer):
    page = viewer.show("""
        <div id=app>
        <p id=a>Listener</p><p id=b>Property</p><p onclick="report('attribute')">Attribute</p>
        <p id=c>Pointer down</p><p style=cursor:pointer><span>Hand</span></p>
        <style>.late:hover { cursor: pointer }</style><p class=late>Hand on hover</p>
        <div id=d style=cursor:pointer><div id=e><span id=f>Nested</span></div></div>
        <div id=g><button>Wrapped</button></div>
        <ul id=list><li>Apples<li>Pears</ul><p>Just words</p></div>
        <script>
          for (const it of [a, d, e, f, g, app]) it.addEventListener("click", () => {});
          a.addEventListener("click", () => report("listener"));
          b.onclick = () => report("property");
          c.addEventListener("pointerdown", () => report("down"));
          list.addEventListener("click", (event) => report(event.target.textContent));
        </script>""")
    assert [control.name for control in page.controls] == [
        *("Listener", "Property", "Attribute", "Pointer down", "Hand", "Hand on hover"),
        *("Nested", "Wrapped", "Apples", "Pears"),
    ]
    for name in ("Listener", "Property", "Pointer down", "Pears"):
        viewer.do("click", named(page, name))
    assert viewer.reports(4) == ["listener", "property", "down", "Pears"]


def test_a_root_that_listens_for_everything_is_no_control(viewer):
    page = viewer.show("""
        <div id=root><ul><li>Just<li>words</ul></div>
        <script>for (const type of ["click", "mousedown", "mouseover", "dragstart", "drop"]) {
          root.addEventListener(type, () => {});
        }</script>""")
    assert listing(page) == []


def test_a_script_only_dropdown_goes_by_the_text_before_it(viewer):
    (dropdown,) = viewer.show('<div>Country<div class=select onclick="">Peru</div></div>').controls
    assert "Country" in dropdown.aliases and dropdown.has_popup and dropdown.value == "Peru"


def test_suggestions_are_options_and_an_open_list_is_no_value(viewer):
    page = viewer.show("""
        <input list=l aria-label=Fruit><datalist id=l><option value=Pear></datalist>
        <div role=combobox aria-label=Land aria-expanded=true>Peru
          <ul role=listbox><li role=option>Chad<li role=option>Peru</ul></div>""")
    assert [option.label for option in named(page, "Fruit").options] == ["Pear"]
    assert named(page, "Land").value == "Peru"


def test_the_odd_one_among_many_alike_is_seen_for_what_it_is(viewer):
    odd = {40: "class=live", 50: "data-state=live", 60: "style=cursor:pointer", 70: "id=live"}
    rows = "".join(f"<p {odd.get(n, '')}><b>Row {n}</b></p>" for n in range(80))
    page = viewer.show(f"""
        <style>.live b, [data-state=live], #live {{ cursor: pointer }}
          p:nth-child(31) {{ opacity: 0 }} p:nth-child(32) {{ display: none }}</style>
        <div>{rows}</div>""")
    assert [control.name for control in page.controls] == [f"Row {n}" for n in odd]
    assert page.text.splitlines() == [f"Row {n}" for n in range(80) if n not in (30, 31)]


def test_a_clickable_row_is_pressed_beside_its_buttons(viewer):
    page = viewer.show("""
        <div onclick="report('row')" style="cursor:pointer;display:flex;width:400px">Ada
          <button style="margin:auto;width:200px"
            onclick="event.stopPropagation(); report('star')">Star</button></div>""")
    viewer.do("click", page.controls[0])
    assert viewer.reports() == ["row"]


def test_styled_checkboxes_are_listed_once_with_the_state_of_their_input(viewer):
    hidings = {
        "faded": "opacity:0;position:absolute",
        "clipped": "position:absolute;width:1px;height:1px;clip:rect(0 0 0 0)",
        "undrawn": "display:none",
        "aside": "position:absolute;left:-9999px",
    }
    page = viewer.show(
        "".join(
            f'<p><input type=checkbox id={name} style="{style}" onchange="report(id)">'
            f"<label for={name} style=cursor:pointer>{name}</label></p>"
            for name, style in hidings.items()
        )
        + """<div hidden><input type=radio id=away onchange="report(id)"></div>
        <label for=away>away</label>
        <p><label><input type=checkbox hidden onchange="report('terms')"><a href=/x>a long link
          that fills the middle</a> ok</label>
        <input type=checkbox hidden name=trap>
        <p>Website <input style="opacity:0;position:absolute;width:0;height:0">"""
    )
    boxes = [control for control in page.controls if control.role != "link"]
    assert [box.name for box in boxes[:5]] == [*hidings, "away"]
    for box in boxes:
        assert box.checked is False and not box.covered_by
        assert named(viewer.do("check", box), box.name).checked
    assert viewer.reports(6) == [*hidings, "away", "terms"]


def test_hidden_file_inputs_and_selects_behind_custom_ones_are_listed(viewer):
    page = viewer.show("""
        <p><label for=cv>Résumé</label><input type=file id=cv hidden>
        <p><label for=s>Country</label>
        <select id=s style=display:none onchange="report(value)"><option>Peru<option>Chad</select>
        <span style=cursor:pointer>Peru</span>
        <p><select hidden><option>Unrelated</select>""")
    assert listing(page) == [("file", "Résumé"), ("select", "Country"), ("clickable", "Peru")]
    viewer.do("select", named(page, "Country"), text="Chad")
    assert viewer.reports() == ["Chad"]


@pytest.mark.parametrize(
    ("button", "word"),
    [
        ("<button>" + ICON.format("", "<title>Archive</title>") + "</button>", "Archive"),
        ("<button>" + ICON.format("", '<use href="/s.svg#icon-trash"/>') + "</button>", "trash"),
        ('<button><i class="xy xy-pencil"></i></button>', "pencil"),
        ('<button><img src="/img/print.png" width=9 height=9></button>', "print"),
        ('<button data-tooltip="Share">' + ICON.format("", "") + "</button>", "Share"),
        ('<button id="zoomIn">' + ICON.format("", "") + "</button>", "zoom in"),
        ('<button class="dialog-close">&times;</button>', "dialog close"),
    ],
)
def test_icon_buttons_are_named_by_what_they_show(viewer, button, word):
    (control,) = viewer.show(button).controls
    assert word in names_of(control)


def test_a_toggle_that_only_changes_its_class_shows_its_state(viewer):
    page = viewer.show("""
        <div class=opt onclick="classList.toggle('checked')">Wifi</div>
        <div class=tab onclick="classList.toggle('tab--active')">Inbox</div>
        <div class=fav onclick="classList.toggle('starred')">Star</div>""")
    wifi, inbox, star = page.controls
    assert named(viewer.do("click", wifi), "Wifi").checked is True
    assert named(viewer.do("click", wifi), "Wifi").checked is False
    assert named(viewer.do("click", inbox), "Inbox").selected is True
    assert viewer.session.act("click", ref=star.ref).history[0].page_changed


def test_shadow_roots_of_every_kind_are_read(viewer):
    page = viewer.show("""
        <x-open><b>slotted</b></x-open><div id=shut></div>
        <x-parsed><template shadowrootmode=closed>
          <button onclick="report('parsed')">Parsed</button></template></x-parsed>
        <div><template shadowrootmode=closed>Parsed words</template></div>
        <script>
          document.querySelector("x-open").attachShadow({mode: "open"}).innerHTML =
            "<p>Open words</p><button>Is <slot></slot></button>";
          const root = shut.attachShadow({mode: "closed"});
          root.innerHTML = "<label for=a>Closed field</label><input id=a><p>Closed control</p>";
          root.querySelector("p").addEventListener("click", () => report("closed"));
        </script>""")
    names = ["Is slotted", "Closed field", "Closed control", "Parsed"]
    assert [control.name for control in page.controls] == names
    assert "Open words" in page.text and "Parsed words" in page.text
    assert named(viewer.do("type", page.controls[1], text="hi"), "Closed field").value == "hi"
    viewer.do("click", page.controls[2])
    viewer.do("click", page.controls[3])
    assert viewer.reports(2) == ["closed", "parsed"]


def test_regions_that_scroll_are_offered(viewer):
    rows = "".join(f"<p><a href=# onclick='report({n})'>Row {n}</a></p>" for n in range(40))
    page = viewer.show(f"<h2>Folders</h2><div style='height:200px;overflow:auto'>{rows}</div>")
    region = page.controls[0]
    assert (region.role, region.name) == ("scrollable", "Folders")
    assert region.more_below and not region.more_above and not named(page, "Row 39").in_viewport
    scrolled = viewer.do("scroll", region, delta_y=5000)
    assert scrolled.controls[0].more_above and not scrolled.controls[0].more_below
    viewer.do("click", named(page, "Row 2"))
    assert viewer.reports() == ["2"]


def test_drag_sources_drop_targets_and_drawings(viewer):
    page = viewer.show("""
        <p draggable=true>Milk</p><p style=cursor:grab>Eggs</p>
        <div ondragover="" ondrop="" style=height:50px><h3>Done</h3></div>
        <canvas aria-label=Map></canvas>
        <svg><circle r=9 cx=9 cy=9 onclick="report('dot')"><title>Bern</title></circle>
          <rect x=40 width=60 height=40 onclick="report('seat')"/>
          <text x=55 y=25>12A</text></svg>""")
    assert listing(page) == [
        ("draggable", "Milk"),
        ("draggable", "Eggs"),
        ("droptarget", "Done"),
        ("canvas", "Map"),
        ("clickable", "Bern"),
        ("clickable", "12A"),
    ]
    viewer.do("click", named(page, "Bern"))
    viewer.do("click", named(page, "12A"))
    assert viewer.reports(2) == ["dot", "seat"]


def test_what_hovering_reveals(viewer):
    page = viewer.show("""
        <style>.menu ul { display: none; position: absolute; left: 300px }
          .menu li:hover > ul { display: block }
          .row button { opacity: 0 } .row:hover button { opacity: 1 }</style>
        <ul class=menu><li><a href=#a>Account</a><ul><li><a href=#b>Profile</a></ul>
          <li>Help<ul><li><a href=#c>Manual</a></ul><li><a href=#d>Plain</a></ul>
        <p onmouseenter="">Scripted</p>
        <p class=row>Report <button onclick="report('edit')">Edit</button></p>""")
    revealing = [control.name for control in page.controls if control.reveals_on_hover]
    assert revealing == ["Account", "Help", "Scripted"]
    named(viewer.do("hover", named(page, "Account")), "Profile")
    viewer.do("click", named(page, "Edit"))
    assert viewer.reports() == ["edit"]


def test_day_cells_know_their_month(viewer):
    days = [28, *range(1, 32), 1, 2, 3]
    weeks = "".join(
        "<tr>" + "".join(f"<td>{day}" for day in days[start : start + 7])
        for start in range(0, 35, 7)
    )
    page = viewer.show(f"""
        <div><div><span>March</span> <span>2027</span></div>
        <table onclick=""><thead><tr><th>S<th>M<th>T<th>W<th>T<th>F<th>S
        <tbody>{weeks}</table></div>""")
    groups = {name: [c.group for c in page.controls if c.name == name] for name in ("28", "2")}
    assert groups == {
        "28": ["the month before", "March 2027"],
        "2": ["March 2027", "the month after"],
    }


def test_groups_and_form_like_containers(viewer):
    page = viewer.show("""
        <h2>Order</h2>
        <div><p>Crust: <label><input type=radio name=c>Thin</label>
          <label><input type=radio name=c>Deep</label></p>
          <input placeholder=Street><button>Continue</button></div>
        <h2>News</h2><div><input placeholder=Email><button>Join</button></div>""")
    thin, deep, street, onward, email, join = page.controls
    assert (thin.group, deep.group, street.group, join.group) == ("Crust:",) * 2 + ("Order", "News")
    assert thin.form == street.form == onward.form != email.form == join.form != ""
