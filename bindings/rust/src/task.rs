//! What a caller asks for. docs/tasks.md explains each field.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use serde::{ser, Deserialize, Serialize, Serializer};
use serde_json::Value;

#[derive(Clone, Copy, Debug, Eq, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mode {
    Hybrid,
    Fast,
    #[serde(alias = "pi")]
    Agent,
    Steps,
}

/// The kinds of action that need approval.
#[derive(Clone, Copy, Debug, Eq, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RiskKind {
    Purchase,
    Delete,
    Send,
    Terms,
    Account,
    Script,
    Offsite,
    Write,
    /// From a newer library.
    #[serde(other)]
    Unknown,
}

/// A check of the final page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Verifier {
    UrlContains { text: String },
    UrlMatches { pattern: String },
    TextContains { text: String },
    TextAbsent { text: String },
    ElementExists { role: Option<String>, name: Option<String> },
    ElementGone { role: Option<String>, name: Option<String> },
    ValueEquals { r#ref: String, value: String },
    ElementValueEquals { role: Option<String>, name: String, value: String },
    Checked { r#ref: String, state: Option<bool> },
    Downloaded { name: Option<String>, min: Option<u32> },
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Secret {
    pub value: String,
    /// The only hosts where it may be typed.
    pub domains: Vec<String>,
}

impl fmt::Debug for Secret {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Secret").field("domains", &self.domains).finish_non_exhaustive()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Viewport {
    pub width: u32,
    pub height: u32,
}

/// Start from [`Task::new`] and set what else you need: `Task { review: true, ..Task::new(..) }`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Task {
    pub url: Option<String>,
    pub goal: Option<String>,
    pub name: Option<String>,
    pub values: BTreeMap<String, String>,
    pub secrets: BTreeMap<String, Secret>,
    pub files: BTreeMap<String, PathBuf>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub verifiers: Vec<Verifier>,
    pub require_action: bool,
    /// The JSON Schema of the data to bring back.
    pub extract: Option<Value>,
    pub recipe: Option<PathBuf>,
    pub mode: Option<Mode>,
    pub supplied_text_only: bool,
    pub review: bool,
    /// No write leaves, and nothing can approve one.
    pub read_only: bool,
    pub allow_risky: Vec<RiskKind>,
    /// The caller answers `Approval` events. Without this a risky action stops the run at once.
    pub ask_approval: bool,
    pub approval_timeout_ms: Option<u64>,
    pub allowed_domains: Vec<String>,
    pub prohibited_domains: Vec<String>,
    pub untrusted_caller: bool,
    pub proxy: Option<String>,
    pub proxy_bypass: Vec<String>,
    pub host_mappings: BTreeMap<String, String>,
    pub ca_cert: Option<PathBuf>,
    pub ignore_https_errors: bool,
    pub max_steps: Option<u32>,
    pub timeout_ms: Option<u64>,
    #[serde(serialize_with = "finite")]
    pub max_cost_usd: Option<f64>,
    pub step_timeout_ms: Option<u64>,
    pub record: bool,
    pub trace: bool,
    pub profile: Option<String>,
    pub storage_state: Option<PathBuf>,
    pub save_storage_state: Option<PathBuf>,
    pub cookie_grant: Option<String>,
    pub download_dir: Option<PathBuf>,
    pub viewport: Option<Viewport>,
    pub locale: Option<String>,
    pub session_id: Option<String>,
    pub keep_session: bool,
}

impl Task {
    pub fn new(url: impl Into<String>, goal: impl Into<String>) -> Self {
        Self { goal: Some(goal.into()), ..Self::at(url) }
    }

    /// A page without a goal, to open a session.
    pub fn at(url: impl Into<String>) -> Self {
        Self { url: Some(url.into()), ..Self::default() }
    }

    /// A goal without a page, to go on in a session.
    pub fn goal(goal: impl Into<String>) -> Self {
        Self { goal: Some(goal.into()), ..Self::default() }
    }
}

/// JSON would write NaN as null, which means "the default".
fn finite<S: Serializer>(number: &Option<f64>, serializer: S) -> Result<S::Ok, S::Error> {
    match number {
        Some(number) if !number.is_finite() => {
            Err(ser::Error::custom("max_cost_usd is not finite"))
        }
        _ => number.serialize(serializer),
    }
}

#[derive(Clone, Copy, Debug, Default, Eq, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Operation {
    Click,
    DoubleClick,
    RightClick,
    Hover,
    Type,
    Select,
    Check,
    Uncheck,
    Press,
    Scroll,
    Drag,
    Upload,
    Wait,
    Back,
    Forward,
    Reload,
    Navigate,
    AcceptDialog,
    DismissDialog,
    NewTab,
    SwitchTab,
    CloseTab,
    Expand,
    Collapse,
    Script,
    /// From a newer library.
    #[default]
    #[serde(other)]
    Unknown,
}

/// CSS pixels from the top left of the viewport.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

/// One thing to do to a page; docs/api.md says which operation takes which fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Action {
    pub operation: Operation,
    pub r#ref: Option<String>,
    pub at: Option<Point>,
    pub text: Option<String>,
    pub value_name: Option<String>,
    pub to_ref: Option<String>,
    pub to: Option<Point>,
    pub delta_x: Option<f64>,
    pub delta_y: Option<f64>,
    pub css: Option<String>,
    pub modifiers: Option<String>,
    pub hold_ms: Option<u64>,
    pub append: Option<bool>,
    pub deselect: Option<bool>,
    pub timeout_ms: Option<u64>,
}

impl Action {
    /// An operation on the control with this ref.
    pub fn on(operation: Operation, control: impl Into<String>) -> Self {
        Self { operation, r#ref: Some(control.into()), ..Self::default() }
    }

    pub fn with_text(self, text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..self }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct ReadOptions {
    pub offset: Option<u64>,
    pub limit: Option<u64>,
    pub search: Option<String>,
}

/// Has no `Debug`, since it may hold keys.
#[derive(Clone, Default, Serialize)]
pub struct EngineOptions {
    /// By the names in docs/settings.md. These beat every other source.
    pub settings: BTreeMap<String, String>,
    /// Read instead of the process's environment.
    pub environment: Option<BTreeMap<String, String>>,
    pub dotenv: Option<PathBuf>,
}
