//! What a session sees of its page. All of it is the page's own text: treat it as untrusted.

use std::path::PathBuf;

use crate::outcome::answers;
use crate::{Approval, Download, HistoryEntry};

answers! {
    pub struct Opened {
        pub session_id: String,
        pub url: String,
        pub title: String,
        pub failure: String,
        pub notices: Vec<Notice>,
    }

    pub struct Observation {
        pub url: String,
        pub title: String,
        pub text: String,
        pub controls: Vec<Control>,
        pub tabs: Vec<Tab>,
        pub dialog: Option<Dialog>,
        pub cover: String,
        pub failure: String,
        pub more_above: bool,
        pub more_below: bool,
    }

    /// Something that a person could operate. Actions name it by `ref`.
    pub struct Control {
        pub r#ref: String,
        pub role: String,
        pub name: String,
        pub aliases: Vec<String>,
        pub value: String,
        pub input_type: String,
        pub context: String,
        pub group: String,
        pub href: String,
        pub form: String,
        pub covered_by: String,
        pub options: Vec<SelectOption>,
        pub checked: Option<bool>,
        pub selected: Option<bool>,
        pub expanded: Option<bool>,
        pub editable: bool,
        pub disabled: bool,
        pub required: bool,
        pub invalid: bool,
        pub multiple: bool,
        pub focused: bool,
        pub submits: bool,
        pub has_popup: bool,
        pub reveals_on_hover: bool,
        pub in_viewport: bool,
        pub more_above: bool,
        pub more_below: bool,
        pub r#box: Rectangle,
    }

    pub struct Rectangle {
        pub x: f64,
        pub y: f64,
        pub width: f64,
        pub height: f64,
    }

    pub struct SelectOption {
        pub label: String,
        pub value: String,
        pub selected: bool,
        pub disabled: bool,
    }

    pub struct Tab {
        pub id: String,
        pub url: String,
        pub title: String,
        pub active: bool,
    }

    pub struct Dialog {
        pub r#type: String,
        pub message: String,
    }

    pub struct Notice {
        pub kind: String,
        pub text: String,
    }

    /// A stretch of the page as Markdown.
    pub struct Reading {
        pub url: String,
        pub title: String,
        pub markdown: String,
        pub total: u64,
        pub next_offset: Option<u64>,
    }

    pub struct Screenshot {
        pub mime_type: String,
        /// In base64.
        pub data: String,
    }

    pub struct Changes {
        pub added: Vec<String>,
        pub removed: Vec<String>,
        pub controls: Vec<Control>,
        pub navigated: bool,
        /// How many more there are than these lists hold.
        pub omitted: u64,
    }

    pub struct ActResult {
        /// Only "done" means that every action was made.
        pub result: String,
        pub detail: String,
        pub history: Vec<HistoryEntry>,
        pub url: String,
        pub title: String,
        pub tabs: Vec<Tab>,
        pub changes: Changes,
        pub notices: Vec<Notice>,
        pub downloads: Vec<Download>,
        pub audit_log_path: PathBuf,
        pub dialog: Option<Dialog>,
        pub pending_action: Option<Approval>,
    }
}
