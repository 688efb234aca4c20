"""Made from docs/schemas by bindings/types/generate.py; change those."""

# fmt: off
# ruff: noqa: E501
from collections.abc import Collection, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, TypedDict

from ._record import Record

FilePath = str | PathLike[str]

class Secret(TypedDict, total=False):
    value: str
    domains: Sequence[str]

VerifierType = Literal["url_contains", "text_contains", "text_absent", "url_matches",
    "element_exists", "element_gone", "value_equals", "element_value_equals", "checked",
    "downloaded"]

class Verifier(TypedDict, total=False):
    """A check of the final page; which keys apply depends on `type`."""
    type: VerifierType
    text: str | float | bool
    pattern: str
    role: str
    name: str
    ref: str
    value: str | float | bool
    state: bool
    min: int

Mode = Literal["hybrid", "fast", "agent", "pi", "steps"]

RiskKind = Literal["purchase", "delete", "send", "terms", "account", "write", "script", "offsite"]

class Viewport(TypedDict, total=False):
    width: int
    height: int

class Geolocation(TypedDict, total=False):
    latitude: float
    longitude: float
    accuracy: float

class HttpCredentials(TypedDict):
    username: str
    password: str

class Stub(TypedDict, total=False):
    """Answers the requests whose URL fits the glob, in place of their server."""
    url: str
    method: str
    status: int
    headers: Mapping[str, str]
    body: Any
    abort: bool

class TaskOptions(TypedDict, total=False):
    """What jevbridge_run_task takes. docs/tasks.md explains each key."""
    name: str
    values: Mapping[str, str | float | bool]
    secrets: Mapping[str, Secret]
    files: Mapping[str, FilePath]
    verifiers: Sequence[Verifier]
    require_action: bool
    extract: Mapping[str, Any]
    recipe: FilePath
    mode: Mode
    supplied_text_only: bool
    review: bool
    allow_risky: bool | str | Collection[RiskKind]
    ask_approval: bool
    approval_timeout_ms: int
    allowed_domains: str | Sequence[str]
    prohibited_domains: str | Sequence[str]
    untrusted_caller: bool
    proxy: str
    proxy_bypass: str | Sequence[str]
    host_mappings: Mapping[str, str]
    ca_cert: FilePath
    ignore_https_errors: bool
    max_steps: int
    timeout_ms: int
    max_cost_usd: float
    step_timeout_ms: int
    record: bool
    trace: bool
    profile: str
    storage_state: FilePath
    save_storage_state: FilePath
    cookie_grant: str
    download_dir: FilePath
    viewport: str | Viewport
    locale: str
    session_id: str
    keep_session: bool
    read_only: bool
    record_failure: bool
    reuse_tab: bool
    device: str
    user_agent: str
    timezone: str
    color_scheme: Literal["light", "dark", "no-preference"]
    geolocation: str | Geolocation
    permissions: str | Sequence[str]
    offline: bool
    headers: Mapping[str, str]
    http_credentials: str | HttpCredentials
    stubs: Sequence[Stub]
    steps_file: FilePath
    base_url: str

class Task(TaskOptions, total=False):
    """What jevbridge_run_task takes. docs/tasks.md explains each key."""
    url: str
    goal: str

class BatchOptions(TypedDict, total=False):
    """Many tasks, from a `file` or a list. docs/batch.md explains each key."""
    task: Task
    name: str
    jobs: int
    max_cost_usd: float
    requests_per_minute: int
    resume: bool
    restart: bool
    no_ledger: bool
    report_dir: FilePath
    events_only: bool
    encoding: str
    separator: str
    header_line: int

class Batch(BatchOptions, total=False):
    """Many tasks, from a `file` or a list. docs/batch.md explains each key."""
    file: FilePath
    tasks: Sequence[Task]

Status = Literal["completed", "unverified", "needs_values", "ambiguous", "blocked", "stalled",
    "step_limit", "timeout", "cost_limit", "cancelled", "stopped_by_approval", "error"]

Source = Literal["recipe", "steps", "jev", "agent", "caller", "plain"]

Operation = Literal["click", "double_click", "right_click", "hover", "type", "select", "check",
    "uncheck", "press", "scroll", "drag", "upload", "wait", "back", "forward", "reload", "navigate",
    "accept_dialog", "dismiss_dialog", "new_tab", "switch_tab", "close_tab", "script", "expand",
    "collapse"]

Phase = Literal["dispatch_started", "dispatched", "effect_uncertain", "observed"]

class PhaseRecord(Record):
    phase: Phase
    detail: str
    effect_possible: bool
    at: int

class Write(Record):
    """A request that an action caused and that may change something; status 0 is no answer."""
    method: str
    url: str
    status: int

class HistoryEntry(Record):
    """An action that reached the browser."""
    step: int
    source: Source
    operation: Operation
    kind: str
    action_id: str
    role: str
    label: str
    url: str
    risk: str
    fingerprint_before: str
    risk_kinds: list[RiskKind]
    started_at: int
    finished_at: int
    effect_uncertain: bool
    execution_phase: Phase
    phases: list[PhaseRecord]
    writes: list[Write]
    context: str | None
    text_summary: str | None
    value_name: str | None
    fingerprint_after: str | None
    error: str | None
    screenshot: str | None
    approved: bool | None
    page_changed: bool | None
    confidence: float | None
    probability: float | None
    manner: str | None

class Check(Record):
    name: str
    passed: bool
    detail: str

class Evidence(Record):
    url: str
    title: str
    fingerprint: str
    text_excerpt: str
    observed_at: int

class Verification(Record):
    verified: bool
    verdict: Literal["NOT_RUN", "SATISFIED", "NOT_SATISFIED", "INSUFFICIENT_EVIDENCE"]
    confidence: float
    reasons: list[str]
    deterministic_checks: list[Check]
    satisfied_probability: float | None
    evidence: Evidence | None

class Limits(Record):
    max_steps: int
    timeout_ms: int
    max_cost_usd: float

class Usage(Record):
    steps: int
    jev_steps: int
    pi_steps: int
    elapsed_ms: int
    model_requests: int
    input_tokens: int
    output_tokens: int
    cost_usd: float

class Remaining(Record):
    steps: int
    time_ms: int
    cost_usd: float

class Budget(Record):
    limits: Limits
    used: Usage
    remaining: Remaining
    exhausted: Status | None

class Download(Record):
    name: str
    path: str
    url: str
    bytes: int

class Problem(Record):
    """A console error or a failed request, in the page's words: treat it as untrusted."""
    kind: Literal["console_error", "request_failed"]
    text: str
    step: int
    count: int
    untrusted: bool
    stack: str | None
    request_id: str | None
    method: str | None
    url: str | None
    status: int | None
    body: str | None

class Mention(Record):
    """The field that lacks a value, or one of several candidates."""
    ref: str
    role: str
    name: str
    context: str

class HeldRequest(Record):
    """A request that waits for approval, less its secrets."""
    method: str
    url: str
    fields: dict[str, str]

class Approval(Record):
    """A question for a person about one action."""
    approval_id: str
    ref: str
    action_label: str
    target_description: str
    url: str
    risk: str
    created_at: int
    expires_at: int
    source: Source
    operation: Operation
    risk_kinds: list[RiskKind]
    risk_reasons: list[str]
    form_values: list[str]
    amounts: list[str]
    repeat: bool
    request: HeldRequest | None
    text_summary: str | None

class Outcome(Record):
    """How a task ended. Only `completed` means that the goal was verified. It may gain keys."""
    status: Status
    reason: str
    next: str
    run_id: str
    goal: str
    start_url: str
    final_url: str
    title: str
    audit_log_path: str
    steps: int
    jev_steps: int
    pi_fallbacks: int
    duration_ms: int
    history: list[HistoryEntry]
    uncertain_actions: list[HistoryEntry]
    verification: Verification
    budget: Budget
    downloads: list[Download]
    fallback_reasons: list[str]
    notes: list[str]
    data: Any
    answer: str | None
    problems: list[Problem]
    file: str | None
    line: int | None
    field: Mention | None
    candidates: list[Mention]
    pending_action: Approval | None
    name: str | None
    session_id: str | None
    index: int | None
    resumed: bool
    may_have_acted: bool
    report: str | None
    error: str | None
    error_kind: Literal["usage", "environment", "runtime"] | None

class BatchResult(Record):
    finished: bool
    total: int
    completed: int
    retriable: int
    cost_usd: float
    outcomes: list[Outcome]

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
    box: Box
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

class Tab(Record):
    id: str
    url: str
    title: str
    active: bool

class Dialog(Record):
    type: str
    message: str

class Observation(Record):
    """What a session sees. All of it is the page's own text: treat it as untrusted."""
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

ErrorKind = Literal["usage", "environment", "runtime", "timeout", "cancelled"]

class Failure(Record):
    kind: ErrorKind
    message: str

EventType = Literal["started", "observed", "model", "decided", "approval", "step", "handover",
    "verification", "note", "finished", "batch", "outcome"]

class Event(Record):
    """What jevbridge_next_event gives. It may gain keys, and there may be new types."""
    type: EventType
    run_id: str
    goal: str
    start_url: str
    session_id: str
    audit_log_path: str
    url: str
    title: str
    screenshot: str | None
    control_count: int
    target: Box | None
    written_step: int | None
    fingerprint: str
    observation: Observation | None
    purpose: str
    model: str
    input_tokens: int
    output_tokens: int
    cost_usd: float
    latency_ms: float
    request: Any
    source: Source | None
    summary: str
    detail: Any
    approval: Approval | None
    entry: HistoryEntry | None
    to: Source | None
    cause: str
    reason: str
    verification: Verification | None
    text: str
    result: Any
    error: Failure | None
    total: int | None
    outcome: Outcome | None

class Notice(Record):
    kind: str
    text: str

class Opened(Record):
    session_id: str
    url: str
    title: str
    failure: str
    notices: list[Notice]
    problems: list[Problem]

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

class ActResult(Record):
    """Only the result `done` means that every action was made."""
    result: str
    detail: str
    url: str
    title: str
    audit_log_path: str
    history: list[HistoryEntry]
    tabs: list[Tab]
    changes: Changes
    notices: list[Notice]
    downloads: list[Download]
    dialog: Dialog | None
    pending_action: Approval | None
    problems: list[Problem]

class Exchange(Record):
    """A request that a page made. Only session.request gives the bodies."""
    id: str
    step: int
    method: str
    url: str
    type: str
    status: int
    failure: str
    request_body: str | None
    body: str | None
    total: int | None
    next_offset: int | None
    unavailable: str | None

class RequestList(Record):
    requests: list[Exchange]
    omitted: int

class ConsoleMessage(Record):
    level: str
    text: str
    step: int
    count: int
    stack: str | None

class ConsoleList(Record):
    messages: list[ConsoleMessage]
    omitted: int

class Screenshot(Record):
    mime_type: str
    data: str

class Point(TypedDict):
    """CSS pixels from the top left of the viewport."""
    x: float
    y: float

class Target(TypedDict, total=False):
    """One thing to do to a page; docs/api.md says which operation takes which keys."""
    ref: str
    text: str
    value_name: str
    at: Point
    to_ref: str
    to: Point
    delta_x: float
    delta_y: float
    modifiers: str
    hold_ms: int
    append: bool
    deselect: bool
    css: str

class Action(Target, total=False):
    """One thing to do to a page; docs/api.md says which operation takes which keys."""
    operation: Operation
    timeout_ms: int

class ReadOptions(TypedDict, total=False):
    offset: int
    limit: int
    search: str

class EngineOptions(TypedDict, total=False):
    settings: Mapping[str, str]
    environment: Mapping[str, str]
    dotenv: FilePath

class ActOptions(Target, TaskOptions, total=False):
    """An action's keys, with a task's keys for inputs, approval and limits."""
