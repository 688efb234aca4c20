use std::future::{poll_fn, Future, IntoFuture};
use std::marker::PhantomData;
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use serde::de::DeserializeOwned;

use crate::{native, Approval, Error, ErrorKind, Event, Outcome, Result};

type Read = Result<Option<String>>;

/// A task or request under way. `wait` for its result, or `.await` it on any executor.
/// Dropping it cancels what has not finished.
#[must_use = "dropping a run cancels it"]
pub struct Run<T = Outcome> {
    native: Arc<native::Run>,
    next_event: Background,
    result: Background,
    _engine: Arc<native::Engine>,
    _result: PhantomData<fn() -> T>,
}

impl<T: DeserializeOwned> Run<T> {
    pub(crate) fn new(engine: &Arc<native::Engine>, native: native::Run) -> Self {
        Self {
            native: Arc::new(native),
            next_event: Background::default(),
            result: Background::default(),
            _engine: Arc::clone(engine),
            _result: PhantomData,
        }
    }

    pub fn wait(&self) -> Result<T> {
        decode(&self.native.wait(None)?.unwrap_or_default())
    }

    /// `None` if the time ran out; the run goes on.
    pub fn wait_timeout(&self, timeout: Duration) -> Result<Option<T>> {
        self.native.wait(Some(timeout))?.as_deref().map(decode).transpose()
    }

    /// The unread events as they happen, up to and including `Finished`.
    pub fn events(&self) -> impl Iterator<Item = Result<Event>> + '_ {
        std::iter::from_fn(|| event_in(self.native.next_event(None)))
    }

    /// As `events`, without blocking. If the future is dropped, the next call gets its event.
    pub async fn next_event(&self) -> Option<Result<Event>> {
        let poll = |context: &mut Context<'_>| {
            self.next_event.poll(context, &self.native, native::Run::next_event)
        };
        event_in(poll_fn(poll).await)
    }

    /// Waits for the result, answering each approval. The task needs `ask_approval`.
    pub fn follow(&self, mut on_approval: impl FnMut(&Approval) -> bool) -> Result<T> {
        for event in self.events() {
            if let Event::Approval { approval } = event? {
                match self.approve(&approval.approval_id, on_approval(&approval)) {
                    // An answer that comes too late approves nothing, and the result says so.
                    Err(late) if late.kind == ErrorKind::Usage => {}
                    answered => answered?,
                }
            }
        }
        self.wait()
    }

    /// Answers an `Approval` event. Fails if it is unknown, answered or expired.
    pub fn approve(&self, approval_id: &str, approved: bool) -> Result<()> {
        self.native.approve(approval_id, approved)
    }

    /// Asks the run to stop, and returns at once.
    pub fn cancel(&self) {
        self.native.cancel();
    }
}

impl<T> Drop for Run<T> {
    fn drop(&mut self) {
        // A waiting thread may still hold the handle, and ends only when the run does.
        self.native.cancel();
    }
}

/// The future of a run's result. Dropping it cancels the run.
#[must_use = "dropping a run cancels it"]
pub struct Finishing<T>(Run<T>);

impl<T: DeserializeOwned> IntoFuture for Run<T> {
    type Output = Result<T>;
    type IntoFuture = Finishing<T>;

    fn into_future(self) -> Finishing<T> {
        Finishing(self)
    }
}

impl<T: DeserializeOwned> Future for Finishing<T> {
    type Output = Result<T>;

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Result<T>> {
        let read = self.0.result.poll(context, &self.0.native, native::Run::wait);
        read.map(|text| decode(&text?.unwrap_or_default()))
    }
}

/// Makes a blocking read awaitable with a thread, so that the crate needs no particular executor.
#[derive(Default)]
struct Background(Arc<Mutex<Reading>>);

#[derive(Default)]
struct Reading {
    under_way: bool,
    waiting: Vec<Waker>,
    done: Option<Read>,
}

impl Background {
    fn poll(
        &self,
        context: &Context<'_>,
        run: &Arc<native::Run>,
        read: fn(&native::Run, Option<Duration>) -> Read,
    ) -> Poll<Read> {
        let mut reading = lock(&self.0);
        if let Some(done) = reading.done.take() {
            return Poll::Ready(done);
        }
        if !reading.under_way {
            let (shared, run) = (Arc::clone(&self.0), Arc::clone(run));
            let spawned = std::thread::Builder::new().spawn(move || {
                let done = Some(read(&run, None));
                let before =
                    std::mem::replace(&mut *lock(&shared), Reading { done, ..Reading::default() });
                before.waiting.into_iter().for_each(Waker::wake);
            });
            spawned.map_err(|cause| Error::new(ErrorKind::Environment, cause))?;
            reading.under_way = true;
        }
        if !reading.waiting.iter().any(|waker| waker.will_wake(context.waker())) {
            reading.waiting.push(context.waker().clone());
        }
        Poll::Pending
    }
}

fn lock(reading: &Mutex<Reading>) -> MutexGuard<'_, Reading> {
    reading.lock().unwrap_or_else(PoisonError::into_inner)
}

fn decode<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|cause| Error::new(ErrorKind::Runtime, cause))
}

fn event_in(read: Read) -> Option<Result<Event>> {
    read.transpose().map(|text| decode(&text?))
}
