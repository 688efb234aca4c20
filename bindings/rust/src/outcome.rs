//! How a task went. docs/api.md explains each field; times are epoch milliseconds.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Error, ErrorKind, Operation, RiskKind};

/// Declares structs that the library fills in: it leaves empty fields out, and may add new ones.
macro_rules! answers {
    ($($answer:item)*) => {$(
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        #[non_exhaustive]
        $answer
    )*};
}
pub(crate) use answers;

#[derive(Clone, Copy, Debug, Default, Eq, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// The goal was verified. No other status means that.
    Completed,
    Unverified,
    NeedsValues,
    Ambiguous,
    Blocked,
    Stalled,
    StepLimit,
    Timeout,
    CostLimit,
    Cancelled,
    StoppedByApproval,
    Error,
    /// From a newer library.
    #[default]
    #[serde(other)]
    Unknown,
}

/// Who chose an action.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Source {
    Recipe,
    Steps,
    Jev,
    Agent,
    Caller,
    /// From a newer library.
    #[default]
    #[serde(other)]
    Unknown,
}

/// Something that happened in a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum Event {
    Started {
        run_id: String,
        #[serde(default)]
        goal: String,
        #[serde(default)]
        start_url: String,
        session_id: String,
        audit_log_path: PathBuf,
    },
    Observed {
        url: String,
        title: String,
        control_count: u64,
        observation: Option<Value>,
        screenshot: Option<String>,
    },
    Model {
        purpose: String,
        model: String,
        cost_usd: f64,
        latency_ms: f64,
        request: Option<Value>,
    },
    Decided {
        source: Source,
        summary: String,
        detail: Option<Value>,
    },
    /// The run waits for [`Run::approve`](crate::Run::approve).
    Approval {
        approval: Box<Approval>,
    },
    Step {
        entry: Box<HistoryEntry>,
    },
    Handover {
        from: Source,
        to: Source,
        cause: String,
        reason: String,
    },
    Verification {
        verification: Box<Verification>,
    },
    Note {
        text: String,
    },
    Finished {
        error: Option<Error>,
    },
    /// From a newer library.
    #[serde(other)]
    Unknown,
}

answers! {
    pub struct Outcome {
        pub status: Status,
        pub reason: String,
        pub next: String,
        pub name: Option<String>,
        pub run_id: String,
        pub goal: String,
        pub start_url: String,
        pub final_url: String,
        pub title: String,
        pub steps: u32,
        pub jev_steps: u32,
        pub pi_fallbacks: u32,
        pub history: Vec<HistoryEntry>,
        pub uncertain_actions: Vec<HistoryEntry>,
        pub verification: Verification,
        pub fallback_reasons: Vec<String>,
        pub downloads: Vec<Download>,
        pub data: Option<Value>,
        pub field: Option<Mention>,
        pub candidates: Vec<Mention>,
        pub pending_action: Option<Approval>,
        pub duration_ms: u64,
        pub budget: Budget,
        pub audit_log_path: PathBuf,
        pub notes: Vec<String>,
        pub session_id: Option<String>,
        pub error: Option<String>,
        pub error_kind: Option<ErrorKind>,
    }

    /// A request that an action caused and that may change something.
    pub struct Write {
        pub method: String,
        pub url: String,
        /// The HTTP status of its answer; 0 without one.
        pub status: u16,
    }

    /// An action that reached the browser.
    pub struct HistoryEntry {
        pub step: u32,
        pub source: Source,
        pub operation: Operation,
        pub kind: String,
        /// The target's ref.
        pub action_id: String,
        pub role: String,
        pub label: String,
        pub context: Option<String>,
        pub url: String,
        pub text_summary: Option<String>,
        pub value_name: Option<String>,
        pub risk: String,
        pub risk_kinds: Vec<RiskKind>,
        pub approved: Option<bool>,
        pub confidence: Option<f64>,
        pub probability: Option<f64>,
        pub page_changed: Option<bool>,
        pub started_at: i64,
        pub finished_at: i64,
        pub effect_uncertain: bool,
        pub execution_phase: String,
        pub writes: Vec<Write>,
        pub error: Option<String>,
        pub screenshot: Option<PathBuf>,
    }

    pub struct Verification {
        pub verified: bool,
        pub verdict: String,
        pub confidence: f64,
        pub satisfied_probability: Option<f64>,
        pub reasons: Vec<String>,
        pub evidence: Option<Evidence>,
        pub deterministic_checks: Vec<Check>,
    }

    pub struct Evidence {
        pub url: String,
        pub title: String,
        pub text_excerpt: String,
        pub observed_at: i64,
    }

    pub struct Check {
        pub name: String,
        pub passed: bool,
        pub detail: String,
    }

    pub struct Budget {
        pub limits: Limits,
        pub used: Usage,
        pub remaining: Remaining,
        pub exhausted: Option<Status>,
    }

    pub struct Limits {
        pub max_steps: u32,
        pub timeout_ms: u64,
        pub max_cost_usd: f64,
    }

    pub struct Usage {
        pub steps: u32,
        pub elapsed_ms: u64,
        pub cost_usd: f64,
        pub model_requests: u32,
        pub input_tokens: i64,
        pub output_tokens: i64,
    }

    pub struct Remaining {
        pub steps: i32,
        pub time_ms: i64,
        pub cost_usd: f64,
    }

    pub struct Download {
        pub name: String,
        pub path: PathBuf,
        pub url: String,
        pub bytes: u64,
    }

    /// The field that lacks a value, or one of several candidates.
    pub struct Mention {
        pub r#ref: String,
        pub role: String,
        pub name: String,
        pub context: String,
    }

    /// A request that waits for approval, less its secrets.
    pub struct HeldRequest {
        pub method: String,
        pub url: String,
        pub fields: std::collections::BTreeMap<String, String>,
    }

    /// A question for a person about one action.
    pub struct Approval {
        pub approval_id: String,
        pub created_at: i64,
        pub expires_at: i64,
        pub source: Source,
        pub operation: Operation,
        pub r#ref: String,
        pub action_label: String,
        pub target_description: String,
        pub text_summary: Option<String>,
        pub url: String,
        pub risk: String,
        pub risk_kinds: Vec<RiskKind>,
        pub risk_reasons: Vec<String>,
        pub form_values: Vec<String>,
        pub amounts: Vec<String>,
        pub repeat: bool,
        pub request: Option<HeldRequest>,
    }
}
