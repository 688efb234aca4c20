"""A short solver for each task. None sees the DOM; see `Player` for what they have."""

import re
from datetime import datetime

INTERACTION = {}
DRAG = {}


def solves(tasks, group=INTERACTION):
    return lambda solver: group.update(dict.fromkeys(tasks.split(), solver))


def quoted(player):
    return re.findall(r'"(.*?)"', player.goal)


def between(player, before, after):
    return re.search(f"{before} (.*?) ?{after}", player.goal)[1]


def ordinals(player):
    return [int(digit) - 1 for digit in re.findall(r"\b(\d)(?:st|nd|rd|th)\b", player.goal)]


@solves("click-test")
def the_button(player):
    player.click(None, "button")


@solves("click-test-2 click-test-transfer click-button-sequence")
def buttons_in_turn(player):
    for name in re.findall("ONE|TWO", player.goal):
        player.click(name, "button")


@solves("click-button unicode-test")
def named_button(player):
    player.click(quoted(player)[0], "button")


@solves("click-link")
def named_link(player):
    player.click(quoted(player)[0])


@solves("click-dialog click-dialog-2")
def dialog_button(player):
    name = quoted(player)[0]
    player.click("Close" if name == "x" else name, "button")


@solves("click-widget")
def widget(player):
    kind = quoted(player)[0]
    player.do("click", player.one(having=lambda it: (it.input_type or it.role) == kind))


@solves("click-checkboxes click-checkboxes-large click-checkboxes-transfer click-option")
def boxes(player):
    names = between(player, "Select", "and click Submit")
    for name in names.split(", ") if names != "nothing" else []:
        player.do("check", player.one(name=name, having=lambda it, name=name: it.name == name))
    player.submit()


@solves("choose-list click-scroll-list")
def native_list(player):
    wanted = f", {between(player, 'Select', 'from the')}, "
    for option in player.one("select").options:
        if f", {option.label}, " in wanted:
            player.do("select", player.one("select"), text=option.label)
    player.submit()


@solves("click-collapsible click-collapsible-nodelay")
def collapsed_section(player):
    player.click(None, "tab")
    player.submit()


@solves("click-tab")
def tab(player):
    player.click(re.search(r"Tab #\d", player.goal)[0])


@solves(
    "click-collapsible-2 click-collapsible-2-nodelay"
    " click-tab-2 click-tab-2-easy click-tab-2-medium click-tab-2-hard"
)
def link_in_some_panel(player):
    name = quoted(player)[0]
    for panel in player.all("tab"):
        if not player.all("clickable", name):
            player.do("click", panel)
    player.do("click", player.one("clickable", having=lambda it: it.name == name))


@solves("click-menu")
def nested_menu(player):
    *path, leaf = player.goal.removeprefix("Select ").split(">")
    for name in path:
        player.do("hover", player.one("menuitem", name))
    player.click(leaf, "menuitem")


@solves("click-menu-2")
def menu_with_icons(player):
    # A person knows these icons by sight.
    icons = {"disk": "Save", "seek-start": "Prev", "seek-end": "Next", "stop": "Stop"}
    icons |= {"play": "Play", "zoomin": "Zoom In", "zoomout": "Zoom Out"}
    wanted = icons.get(quoted(player)[1], quoted(player)[1])
    player.click("Menu")
    if not player.all("menuitem", wanted):
        player.do("hover", player.one(having=lambda it: it.reveals_on_hover and it.has_popup))
    player.click(wanted, "menuitem")


@solves("click-pie click-pie-nodelay")
def pie_menu(player):
    player.click("+")
    # It opens for longer than an action waits, so wait as a person would, until it rests.
    before = None
    while before != (before := [control.box for control in player.page.controls]):
        player.do("wait", timeout_ms=300)
    # A letter is redrawn under the pointer and takes no click, so press the slice it lies on.
    player.do("click", player.one(having=lambda it: quoted(player)[0] in it.aliases))


@solves("navigate-tree")
def tree(player):
    name, opened = quoted(player)[0], set()
    while not player.all(name=name):
        toggle = player.one(having=lambda it: it.ref not in opened and "expandable" in it.name)
        opened.add(toggle.ref)
        player.do("click", toggle)
    player.do("click", player.all(name=name)[-1])


@solves("focus-text focus-text-2")
def focus(player):
    player.do("click", player.all("textbox")[(ordinals(player) or [0])[0]])


@solves("enter-text enter-text-dynamic enter-password")
def same_text_everywhere(player):
    for field in player.all("textbox"):
        player.type(field, quoted(player)[0])
    player.submit()


@solves("enter-date")
def date(player):
    day = datetime.strptime(between(player, "Enter", "as the"), "%m/%d/%Y")
    player.type(player.one("textbox"), f"{day:%Y-%m-%d}")
    player.submit()


@solves("enter-time")
def time(player):
    moment = datetime.strptime(" ".join(between(player, "Enter", "as the").split()), "%I:%M %p")
    player.type(player.one("textbox"), f"{moment:%H:%M}")
    player.submit()


@solves("choose-date choose-date-easy choose-date-medium choose-date-nodelay")
def calendar(player):
    day = datetime.strptime(between(player, "Select", "as the"), "%m/%d/%Y")
    player.click("Date:")
    while (shown := player.one(name="15").group) != f"{day:%B %Y}":
        player.click("Prev" if datetime.strptime(shown, "%B %Y") > day else "Next")
    player.do("click", player.one(name=str(day.day), having=lambda it: it.group == shown))
    player.submit()


@solves("login-user login-user-popup")
def login(player):
    for name, text in zip(("Username", "Password"), quoted(player), strict=True):
        player.click(name, "textbox")
        if player.all("button", "Cancel"):
            player.click("Cancel")
        player.type(player.one("textbox", name), text)
    player.click(None, "button")


@solves("multi-layouts multi-orderings")
def film_search(player):
    found = re.search(r"for (.*) movies directed by (.*) from year (\d+)", player.goal)
    for word, text in zip(("genre", "director", "year|date"), found.groups(), strict=True):
        player.type(
            player.one("textbox", having=lambda it, word=word: re.search(word, it.name, re.I)), text
        )
    player.do("click", player.one(having=lambda it: it.role in ("button", "clickable")))


@solves("use-autocomplete use-autocomplete-nodelay")
def autocomplete(player):
    start, end = [*quoted(player), ""][:2]
    player.type(player.one(name="Tags:"), start)
    player.do(
        "click",
        player.one(
            having=lambda it: re.fullmatch(f"{re.escape(start)}.*", it.name)
            and it.name.endswith(end)
        ),
    )
    player.submit()


@solves("use-spinner")
def spinner(player):
    wanted = int(between(player, "Select", "with"))
    up, down = player.all(having=lambda it: it.role != "spinbutton")[:2]
    for _ in range(abs(wanted)):
        player.do("click", up if wanted > 0 else down)
    player.submit()


def slide(player, place, wanted):
    """The page shows each slider's value in its text."""
    handle = player.all("slider")[place]
    distance = wanted - int(re.findall(r"-?\d+", player.page.text)[place])
    for _ in range(abs(distance)):
        player.do("press", handle, text="ArrowRight" if distance > 0 else "ArrowLeft")


@solves("use-slider use-slider-2 form-sequence")
def sliders(player):
    for place, wanted in enumerate(re.findall(r"-?\d+\b", player.goal)):
        slide(player, place, int(wanted))
    for place in ordinals(player):
        player.do("check", player.all("checkbox")[place])
    player.submit()


@solves("form-sequence-2")
def radio_and_text(player):
    radio, field = ordinals(player)
    player.do("check", player.all("radio")[radio])
    player.type(player.all("textbox")[field], quoted(player)[0])
    player.submit()


@solves("form-sequence-3")
def dropdown_and_button(player):
    player.do("select", player.one("select"), text=between(player, "Choose", "from the"))
    player.click(quoted(player)[0], "button")


@solves("scroll-text-2")
def scroll_text(player):
    player.do("scroll", player.one("textbox"), delta_y=5000 if "bottom" in player.goal else -5000)
    player.submit()


@solves("sign-agreement")
def agreement(player):
    *names, button = quoted(player) or ["Cancel"]
    for name in names:
        player.do("scroll", player.one(having=lambda it: it.more_below), delta_y=5000)
        player.type(player.one("textbox", "Name"), name)
    player.click(button, "button")


@solves("social-media")
def social_media(player):
    user, action = between(player, "user", ", click"), quoted(player)[0]

    def theirs(name):
        return player.all(having=lambda it: it.name.startswith(name) and f"{user} " in it.context)

    if not theirs(action.lower()):
        player.do("click", theirs("more")[0])
    player.do(
        "click",
        (theirs(action.lower()) or [player.one(having=lambda it: it.name.startswith(action))])[0],
    )


@solves(
    "email-inbox email-inbox-delete email-inbox-forward email-inbox-forward-nl"
    " email-inbox-forward-nl-turk email-inbox-important email-inbox-nl-turk email-inbox-noscroll"
    " email-inbox-reply email-inbox-star-reply"
)
def email(player):
    request = re.sub(r'".*"', "", player.goal)
    words = re.findall(r"[\w-]+", request)
    rows = player.all("clickable", having=lambda it: " " in it.name and it.name.split()[0] in words)

    def sent_it(row):
        """The person to forward to may have written too."""
        name = row.name.split()[0]
        return re.search(rf"(from|by) {name}\b|\b{name}('s| wrote| sent| wants his)", request)

    row = next(filter(sent_it, rows), rows[0])
    player.do("click", row)
    if message := re.search(r'"+(.*?)"', player.goal):
        player.click("Reply")
        player.type(player.one("textbox"), message[1])
    elif re.search("star|importan", request, re.I):
        return player.click("star")
    elif re.search("delet|trash|remov|rid of|erase|discard", request, re.I):
        return player.click("trash")
    else:
        # A name is a capitalised word, and one that opens the goal is followed by a verb.
        names = re.findall(
            r"(?<![.?] )(?<=\s)[A-Z][a-z][\w-]*|^\w+(?= (?:wants|is|needs)\b)", request
        )
        player.click("Forward")
        others = [name for name in names if name not in (row.name.split()[0], "Email")]
        player.type(player.one("textbox", "to:"), (others or names)[-1])
    return player.do("click", player.one(having=lambda it: "send" in it.name))


def move(player, rows, start, end):
    """Drops a row a little past the middle of the one whose place it takes."""
    box, past = rows[end].box, 0.7 if end > start else 0.3
    across = past if box.x == rows[start].box.x else 0.7 if box.x > rows[start].box.x else 0.3
    to = {"x": box.x + box.width * across, "y": box.y + box.height * past}
    player.do("drag", rows[start], to=to)


@solves("drag-items drag-items-grid", DRAG)
def reorder(player):
    name, where = re.fullmatch(r"Drag (\S+) (.*)", player.goal).groups()
    rows = player.all("clickable")
    start, columns = rows.index(player.one(name=name)), 3 if len(rows) == 9 else 1
    if "by one" in where:
        end = start + {"up": -columns, "down": columns, "left": -1, "right": 1}[where.split()[0]]
    elif columns == 1:
        end = (ordinals(player) or [0 if "top" in where else len(rows) - 1])[0]
    else:
        end = 4 + sum(
            step
            for word, step in {"top": -3, "bottom": 3, "left": -1, "right": 1}.items()
            if word in where
        )
    move(player, rows, start, end)


@solves("drag-sort-numbers", DRAG)
def sort_numbers(player):
    for place in range(3):
        rows = player.all("clickable")
        least = min(range(place, len(rows)), key=lambda index: int(rows[index].name))
        if least != place:
            move(player, rows, least, place)
    player.submit()


@solves("drag-box", DRAG)
def box_into_box(player):
    player.do("drag", player.one(name="s"), to_ref=player.one(name="L").ref)
    player.submit()


@solves("drag-circle drag-single-shape", DRAG)
def nudge(player):
    shape = player.one("clickable")
    across = 20 * (("right" in player.goal) - ("left" in player.goal))
    down = 20 * (("down" in player.goal) - ("up" in player.goal))
    box = shape.box
    to = {"x": box.x + box.width / 2 + across, "y": box.y + box.height / 2 + down}
    player.do("drag", shape, to=to)
    player.submit()
