//! The types of docs/schemas, which the build script makes, and ways to build them.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use serde::{ser, Deserialize, Serialize, Serializer};
use serde_json::Value;

use crate::{Error, ErrorKind};

include!(concat!(env!("OUT_DIR"), "/types.rs"));

impl Task {
    /// Set what else you need with `Task { review: true, ..Task::new(..) }`.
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

impl Action {
    /// An operation on the control with this ref.
    pub fn on(operation: Operation, control: impl Into<String>) -> Self {
        Self { operation, r#ref: Some(control.into()), ..Self::default() }
    }

    pub fn with_text(self, text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..self }
    }
}

/// A field that the caller did not set is left out, so that the library's default applies.
fn is_unset<T: Default + PartialEq>(field: &T) -> bool {
    *field == T::default()
}

/// JSON would write NaN as null, which means "the default".
fn finite<S: Serializer>(number: &Option<f64>, serializer: S) -> Result<S::Ok, S::Error> {
    match number {
        Some(number) if !number.is_finite() => Err(ser::Error::custom("a number is not finite")),
        _ => number.serialize(serializer),
    }
}
