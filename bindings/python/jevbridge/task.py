"""What a caller asks for. docs/tasks.md explains each key."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, TypedDict

FilePath = str | PathLike[str]
Mode = Literal["hybrid", "fast", "agent", "pi", "steps"]
RiskKind = Literal["purchase", "delete", "send", "terms", "account", "write", "script", "offsite"]
VerifierType = Literal[
    "url_contains", "url_matches", "text_contains", "text_absent", "element_exists",
    "element_gone", "value_equals", "element_value_equals", "checked", "downloaded",
]  # fmt: skip
Operation = Literal[
    "click", "double_click", "right_click", "hover", "type", "select", "check", "uncheck", "press",
    "scroll", "drag", "upload", "wait", "back", "forward", "reload", "navigate", "accept_dialog",
    "dismiss_dialog", "new_tab", "switch_tab", "close_tab", "script", "expand", "collapse",
]  # fmt: skip


class Verifier(TypedDict, total=False):
    type: VerifierType
    text: str
    pattern: str
    role: str
    name: str
    ref: str
    value: str
    state: bool
    min: int


class Secret(TypedDict):
    value: str
    domains: Sequence[str]


class Viewport(TypedDict):
    width: int
    height: int


class Point(TypedDict):
    x: float
    y: float


class TaskOptions(TypedDict, total=False):
    """Every key of a task but `url` and `goal`."""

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
    read_only: bool
    allow_risky: bool | Collection[RiskKind]
    ask_approval: bool
    approval_timeout_ms: int
    allowed_domains: Sequence[str]
    prohibited_domains: Sequence[str]
    untrusted_caller: bool
    proxy: str
    proxy_bypass: Sequence[str]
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
    viewport: Viewport
    locale: str
    session_id: str
    keep_session: bool


class Target(TypedDict, total=False):
    """The keys of an action besides its operation; docs/api.md says which operation takes which."""

    ref: str
    at: Point
    text: str
    value_name: str
    to_ref: str
    to: Point
    delta_x: float
    delta_y: float
    css: str
    modifiers: str
    hold_ms: int
    append: bool
    deselect: bool


class _Operation(TypedDict):
    operation: Operation


class Action(_Operation, Target, total=False):
    timeout_ms: int


class ActOptions(Target, TaskOptions, total=False):
    """An action's keys, with a task's keys for inputs, approval and limits."""
