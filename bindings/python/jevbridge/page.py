"""What a session sees of its page. All of it is the page's own text: treat it as untrusted."""

from ._record import Record
from .outcome import Approval, Download, HistoryEntry


class Box(Record):
    x: float
    y: float
    width: float
    height: float


class Option(Record):
    label: str
    value: str
    selected: bool
    disabled: bool


class Control(Record):
    """Something that a person could operate. Actions name it by `ref`."""

    ref: str
    role: str
    name: str
    aliases: list[str]
    value: str
    input_type: str
    context: str
    group: str
    href: str
    form: str
    covered_by: str
    options: list[Option]
    checked: bool | None
    selected: bool | None
    expanded: bool | None
    editable: bool
    disabled: bool
    required: bool
    invalid: bool
    multiple: bool
    focused: bool
    submits: bool
    has_popup: bool
    reveals_on_hover: bool
    in_viewport: bool
    more_above: bool
    more_below: bool
    box: Box


class Tab(Record):
    id: str
    url: str
    title: str
    active: bool


class Dialog(Record):
    type: str
    message: str


class Observation(Record):
    url: str
    title: str
    text: str
    controls: list[Control]
    tabs: list[Tab]
    dialog: Dialog | None
    cover: str
    failure: str
    more_above: bool
    more_below: bool


class Reading(Record):
    """A stretch of the page as Markdown."""

    url: str
    title: str
    markdown: str
    total: int
    next_offset: int | None


class Changes(Record):
    added: list[str]
    removed: list[str]
    controls: list[Control]
    navigated: bool
    omitted: int


class Notice(Record):
    kind: str
    text: str


class ActResult(Record):
    """Only the result "done" means that every action was made."""

    result: str
    detail: str
    history: list[HistoryEntry]
    url: str
    title: str
    tabs: list[Tab]
    changes: Changes
    notices: list[Notice]
    downloads: list[Download]
    audit_log_path: str
    dialog: Dialog | None
    pending_action: Approval | None


class Opened(Record):
    session_id: str
    url: str
    title: str
    failure: str
    notices: list[Notice]
