use std::path::Path;
use std::sync::Arc;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::Serialize;
use serde_json::{json, Value};

use crate::{
    native, ActResult, Action, Batch, BatchResult, EngineOptions, Error, ErrorKind, Observation,
    Opened, Outcome, ReadOptions, Reading, Result, Run, Screenshot, Task,
};

/// Runs one task in a browser of its own. For several tasks, an [`Engine`] is faster.
pub fn run_task(task: &Task) -> Result<Outcome> {
    Engine::new()?.run_task(task)
}

/// Owns the browsers, and serves any number of runs at once. Clones share them. Dropping the last
/// clone, run or session closes them, and blocks until that is done.
#[derive(Clone)]
pub struct Engine(Arc<native::Engine>);

impl Engine {
    pub fn new() -> Result<Self> {
        Self::with_options(&EngineOptions::default())
    }

    pub fn with_options(options: &EngineOptions) -> Result<Self> {
        Ok(Self(Arc::new(native::Engine::new(&encode(options)?)?)))
    }

    /// Runs a task to its end. A risky action that it does not allow stops it.
    pub fn run_task(&self, task: &Task) -> Result<Outcome> {
        self.start(task)?.follow(|_| false)
    }

    /// Starts a task and returns at once. Fails if the task cannot be understood.
    pub fn start(&self, task: &Task) -> Result<Run> {
        Ok(Run::new(&self.0, self.0.run_task(&encode(task)?)?))
    }

    /// Opens the `url` of a task without a goal, in a session with its own tabs and cookies.
    pub fn open(&self, task: &Task) -> Result<Session> {
        let opened = self.request("session.open", task)?.wait()?;
        Ok(Session { engine: self.clone(), opened })
    }

    /// As `open`, without blocking.
    pub async fn open_async(&self, task: &Task) -> Result<Session> {
        let opened = self.request("session.open", task)?.await?;
        Ok(Session { engine: self.clone(), opened })
    }

    /// Starts many tasks. Each outcome is an event, and is in the result. See docs/batch.md.
    pub fn start_batch(&self, batch: &Batch) -> Result<Run<BatchResult>> {
        self.request("batch", batch)
    }

    /// An audit log as one page of HTML.
    pub fn report(&self, audit_log: impl AsRef<Path>) -> Result<String> {
        let params = json!({ "path": value_of(&audit_log.as_ref())? });
        let page: Value = self.request("report", &params)?.wait()?;
        Ok(page["html"].as_str().unwrap_or_default().into())
    }

    /// Starts any request of docs/api.md.
    pub fn request<T: DeserializeOwned>(
        &self,
        method: &str,
        params: &impl Serialize,
    ) -> Result<Run<T>> {
        Ok(Run::new(&self.0, self.0.request(method, &encode(params)?)?))
    }
}

/// Open tabs under direct control. Each call gives a [`Run`], to `wait` for or to `.await`.
/// Dropping it closes the tabs, and blocks until that is done.
pub struct Session {
    engine: Engine,
    opened: Opened,
}

impl Session {
    pub fn id(&self) -> &str {
        &self.opened.session_id
    }

    pub fn opened(&self) -> &Opened {
        &self.opened
    }

    pub fn observe(&self) -> Result<Run<Observation>> {
        self.request("session.observe", json!({}))
    }

    pub fn read(&self, options: &ReadOptions) -> Result<Run<Reading>> {
        self.request("session.read", value_of(options)?)
    }

    /// `format` is "png" or "jpeg".
    pub fn screenshot(&self, format: &str) -> Result<Run<Screenshot>> {
        self.request("session.screenshot", json!({ "format": format }))
    }

    /// Makes actions in order, and stops at the first that is not done.
    pub fn act(&self, actions: &[Action]) -> Result<Run<ActResult>> {
        self.act_with(actions, &Task::default())
    }

    /// As `act`, with a task's fields for inputs, approval and limits.
    pub fn act_with(&self, actions: &[Action], options: &Task) -> Result<Run<ActResult>> {
        let mut params = value_of(options)?;
        params["actions"] = value_of(&actions)?;
        self.request("session.act", params)
    }

    /// As [`Engine::start`], from the page that is open.
    pub fn start(&self, task: &Task) -> Result<Run> {
        self.engine.start(&self.within(task))
    }

    /// As [`Engine::run_task`], from the page that is open.
    pub fn run_task(&self, task: &Task) -> Result<Outcome> {
        self.engine.run_task(&self.within(task))
    }

    fn within(&self, task: &Task) -> Task {
        Task { session_id: Some(self.id().into()), keep_session: true, ..task.clone() }
    }

    fn request<T: DeserializeOwned>(&self, method: &str, mut params: Value) -> Result<Run<T>> {
        params["sessionId"] = self.id().into();
        self.engine.request(method, &params)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // It fails only if the session has expired already.
        let _ = self.request::<IgnoredAny>("session.close", json!({})).and_then(|run| run.wait());
    }
}

/// A null is left out, so that the library's default applies.
fn value_of(source: &impl Serialize) -> Result<Value> {
    let mut value = serde_json::to_value(source).map_err(|e| Error::new(ErrorKind::Usage, e))?;
    if let Some(fields) = value.as_object_mut() {
        fields.retain(|_, field| !field.is_null());
    }
    Ok(value)
}

fn encode(source: &impl Serialize) -> Result<String> {
    Ok(value_of(source)?.to_string())
}
