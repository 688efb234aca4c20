"""How a task is solved, in terms of what a person sees. It never refers to the page's markup, so
a control or fact that a request leaves out cannot be acted on."""

from dataclasses import KW_ONLY, dataclass

from .view import has, named, plain


@dataclass
class Want:
    """The next operation. `seen` is false while its target is not in the request."""

    operation: str
    label: str | None = None
    near: str | None = None
    seen: bool = True


@dataclass
class Step:
    label: str | None
    _: KW_ONLY
    near: str | None = None
    risk: str | None = None

    def element(self, view):
        """The listed element that this step works on, if any."""
        found = named(view.elements, self.label)
        found = named(found, self.label, self.near) or found
        fields = [each for each in found if each.role not in ("link", "button", "option")]
        return next(iter(fields or found), None)

    def is_form_work(self, _view):
        """Whether a client can do it without a decision of its own."""
        return True

    def _choice(self, view, label):
        options = [each for each in named(view.elements, label) if each != self.element(view)]
        return Want("CLICK", label) if options else None


@dataclass
class Type(Step):
    """Types `text`, or the secret called `secret`, and clicks the suggestion `pick`."""

    text: str | None = None
    pick: str | None = None
    secret: str | None = None

    def want(self, view):
        field = self.element(view)
        if field.value and (self.text is None or has(field.value, self.pick or self.text)):
            return None
        if self.pick and has(field.value, self.text):
            return self._choice(view, self.pick) or Want("WAIT")
        return Want("TYPE_TEXT", self.label, self.near)


class Append(Type):
    """Adds `text` after what the field holds."""


@dataclass
class Pick(Step):
    """Picks `option` in a select, a custom dropdown or a calendar. Afterwards the field `shows`
    that text. `via` is clicked until the option appears; `text` is how a value would spell it."""

    option: str
    shows: str | None = None
    via: str | None = None
    text: str | None = None

    def want(self, view):
        field = self.element(view)
        if has(f"{field.label} {field.value}", self.shows or self.option):
            return None
        if field.is_native_select:
            return Want("SELECT", self.label, self.near)
        step = self._choice(view, self.option) or (self.via and self._choice(view, self.via))
        return step or Want("CLICK", self.label, self.near)

    def is_form_work(self, view):
        field = self.element(view)
        supplied = plain(self.text or self.option) in map(plain, view.values.values())
        return supplied or bool(field and field.is_native_select)


@dataclass
class Check(Step):
    """Sets a checkbox, a switch or a radio button."""

    state: bool = True

    def want(self, view):
        done = self.element(view).checked == self.state
        return None if done else Want("CLICK", self.label, self.near)


@dataclass
class Click(Step):
    """It is done when the page shows `until`, or without that, once it is among the actions."""

    until: str | None = None
    operation = "CLICK"

    def is_done(self, view):
        return view.shows(self.until) if self.until else view.did(self.label, self.near)

    def want(self, _view):
        return Want(self.operation, self.label, self.near)

    def is_form_work(self, _view):
        return False


class Do(Click):
    """Any other operation, such as `Do("HOVER", "Account", until="Sign out")`. `text` is a key,
    a tab's title, a prompt's answer, a file's name, or where to drop."""

    def __init__(self, operation, label=None, text=None, **others):
        super().__init__(label, **others)
        self.operation, self.text = operation, text

    def is_done(self, view):
        if self.until or self.label:
            return super().is_done(view)
        return view.did(self.text or self.operation.removeprefix("PRESS_"))


class Screen:
    """The steps to take while the page's URL, title, dialog or text shows `when`."""

    def __init__(self, when, *steps):
        self.when, self.steps = when, steps

    def pending(self, view):
        """The steps that are still to do, each with what it needs next."""
        for index, step in enumerate(self.steps):
            later = self.steps[index + 1 :]
            if isinstance(step, Click) and later and step.is_done(view):
                continue
            if step.label is None or step.element(view):
                if want := step.want(view):
                    yield step, want
            elif not self._is_behind(view, step, later):
                yield step, Want("CLICK", step.label, step.near, seen=False)

    @staticmethod
    def _is_behind(view, step, later):
        """A client that lists only the viewport loses sight of what it has finished."""
        worked_on = later if isinstance(step, Click) else [step, *later]
        return any(each.label and view.did(each.label) for each in worked_on)


class Solution:
    """`screens` in the order of the task; the latest that matches applies. The page shows `done`
    at the end. With several solutions, the first whose `goal` is part of the request's is used."""

    def __init__(self, *screens, done, goal="", answer=None):
        self.screens, self.done, self.goal, self.answer = screens, done, goal, answer

    def screen(self, view):
        return next((each for each in reversed(self.screens) if view.shows(each.when)), None)
