"""How a task ended. docs/api.md explains each member; times are epoch milliseconds."""

from typing import Any, Literal

from ._record import Record
from .task import Operation, RiskKind

Status = Literal[
    "completed", "unverified", "needs_values", "ambiguous", "blocked", "stalled", "step_limit",
    "timeout", "cost_limit", "cancelled", "stopped_by_approval", "error",
]  # fmt: skip
Source = Literal["recipe", "steps", "jev", "agent", "caller"]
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
    context: str | None
    url: str
    text_summary: str | None
    value_name: str | None
    risk: str
    risk_kinds: list[RiskKind]
    approved: bool | None
    confidence: float | None
    probability: float | None
    page_changed: bool | None
    fingerprint_before: str
    fingerprint_after: str | None
    started_at: int
    finished_at: int
    effect_uncertain: bool
    execution_phase: Phase
    phases: list[PhaseRecord]
    writes: list[Write]
    error: str | None
    screenshot: str | None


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
    satisfied_probability: float | None
    reasons: list[str]
    evidence: Evidence | None
    deterministic_checks: list[Check]


class Limits(Record):
    max_steps: int
    timeout_ms: int
    max_cost_usd: float


class Usage(Record):
    steps: int
    jev_steps: int
    pi_steps: int
    elapsed_ms: int
    cost_usd: float
    model_requests: int
    input_tokens: int
    output_tokens: int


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
    created_at: int
    expires_at: int
    source: Source
    operation: Operation
    ref: str
    action_label: str
    target_description: str
    text_summary: str | None
    url: str
    risk: str
    risk_kinds: list[RiskKind]
    risk_reasons: list[str]
    form_values: list[str]
    amounts: list[str]
    repeat: bool
    request: HeldRequest | None


class Outcome(Record):
    """Only the status "completed" means that the goal was verified."""

    status: Status
    reason: str
    next: str
    name: str | None
    run_id: str
    goal: str
    start_url: str
    final_url: str
    title: str
    steps: int
    jev_steps: int
    pi_fallbacks: int
    history: list[HistoryEntry]
    uncertain_actions: list[HistoryEntry]
    verification: Verification
    fallback_reasons: list[str]
    downloads: list[Download]
    data: Any
    field: Mention | None
    candidates: list[Mention]
    pending_action: Approval | None
    duration_ms: int
    budget: Budget
    audit_log_path: str
    notes: list[str]
    session_id: str | None
    error: str | None
    error_kind: Literal["usage", "environment", "runtime"] | None


class Event(Record):
    """Something that happened in a run. `raw` has the members that are not named here."""

    type: str
    approval: Approval | None
    entry: HistoryEntry | None
    verification: Verification | None
    run_id: str
    goal: str
    start_url: str
    screenshot: str | None
    session_id: str
    audit_log_path: str
    url: str
    title: str
    source: Source | None
    summary: str
    text: str
