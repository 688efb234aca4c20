//! The C interface behind safe handles. All of the crate's unsafe code is here.

use std::ffi::{c_char, c_int, c_void, CStr, CString};
use std::ptr::null_mut;
use std::time::Duration;

use serde::de::{value, Deserialize, IntoDeserializer};

use crate::{Error, ErrorKind, Result};

type Handle = *mut c_void;
type Text = *const c_char;
type Reader = unsafe extern "C" fn(Handle, c_int, *mut *mut c_char) -> Handle;

extern "C" {
    fn jevbridge_engine_new(options: Text, engine: *mut Handle) -> Handle;
    fn jevbridge_engine_free(engine: Handle);
    fn jevbridge_run_task(engine: Handle, task: Text, run: *mut Handle) -> Handle;
    fn jevbridge_request(engine: Handle, method: Text, params: Text, run: *mut Handle) -> Handle;
    fn jevbridge_next_event(run: Handle, timeout_ms: c_int, event: *mut *mut c_char) -> Handle;
    fn jevbridge_wait(run: Handle, timeout_ms: c_int, result: *mut *mut c_char) -> Handle;
    fn jevbridge_approve(run: Handle, approval_id: Text, approved: c_int) -> Handle;
    fn jevbridge_cancel(run: Handle);
    fn jevbridge_run_free(run: Handle);
    fn jevbridge_string_free(string: *mut c_char);
    fn jevbridge_error_kind(error: Handle) -> Text;
    fn jevbridge_error_message(error: Handle) -> Text;
    fn jevbridge_error_free(error: Handle);
}

/// # Safety
/// `error` is null, or an error from the library that nothing else will use.
unsafe fn check(error: Handle) -> Result<()> {
    if error.is_null() {
        return Ok(());
    }
    // SAFETY: both strings are copied before the error is freed.
    unsafe {
        let name = CStr::from_ptr(jevbridge_error_kind(error)).to_string_lossy();
        let kind: std::result::Result<_, value::Error> =
            ErrorKind::deserialize(name.into_deserializer());
        let message = CStr::from_ptr(jevbridge_error_message(error)).to_string_lossy();
        let failure = Error::new(kind.unwrap_or(ErrorKind::Runtime), message);
        jevbridge_error_free(error);
        Err(failure)
    }
}

fn c_string(text: &str) -> Result<CString> {
    CString::new(text).map_err(|cause| Error::new(ErrorKind::Usage, cause))
}

pub struct Engine(Handle);
pub struct Run(Handle);

// SAFETY: the library lets any thread use a handle, also at the same time, until it is freed.
unsafe impl Send for Engine {}
// SAFETY: as above.
unsafe impl Sync for Engine {}
// SAFETY: as above.
unsafe impl Send for Run {}
// SAFETY: as above.
unsafe impl Sync for Run {}

impl Engine {
    pub fn new(options: &str) -> Result<Self> {
        let (options, mut engine) = (c_string(options)?, null_mut());
        // SAFETY: the string outlives the call, which copies it.
        unsafe { check(jevbridge_engine_new(options.as_ptr(), &mut engine))? };
        Ok(Self(engine))
    }

    pub fn run_task(&self, task: &str) -> Result<Run> {
        let (task, mut run) = (c_string(task)?, null_mut());
        // SAFETY: the handle is live, and the string outlives the call.
        unsafe { check(jevbridge_run_task(self.0, task.as_ptr(), &mut run))? };
        Ok(Run(run))
    }

    pub fn request(&self, method: &str, params: &str) -> Result<Run> {
        let (method, params, mut run) = (c_string(method)?, c_string(params)?, null_mut());
        // SAFETY: the handle is live, and the strings outlive the call.
        unsafe { check(jevbridge_request(self.0, method.as_ptr(), params.as_ptr(), &mut run))? };
        Ok(Run(run))
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        // SAFETY: nothing else has the handle, and its runs stay valid without it.
        unsafe { jevbridge_engine_free(self.0) }
    }
}

impl Run {
    pub fn next_event(&self, timeout: Option<Duration>) -> Result<Option<String>> {
        self.read(jevbridge_next_event, timeout)
    }

    pub fn wait(&self, timeout: Option<Duration>) -> Result<Option<String>> {
        self.read(jevbridge_wait, timeout)
    }

    pub fn approve(&self, approval_id: &str, approved: bool) -> Result<()> {
        let approval_id = c_string(approval_id)?;
        // SAFETY: the handle is live, and the string outlives the call.
        unsafe { check(jevbridge_approve(self.0, approval_id.as_ptr(), approved.into())) }
    }

    pub fn cancel(&self) {
        // SAFETY: the handle is live.
        unsafe { jevbridge_cancel(self.0) }
    }

    fn read(&self, reader: Reader, timeout: Option<Duration>) -> Result<Option<String>> {
        let timeout_ms = timeout.map_or(-1, |t| t.as_millis().try_into().unwrap_or(c_int::MAX));
        let mut text = null_mut();
        // SAFETY: the handle is live, and the string is copied before it is freed.
        unsafe {
            check(reader(self.0, timeout_ms, &mut text))?;
            let copy = (!text.is_null()).then(|| CStr::from_ptr(text).to_string_lossy().into());
            jevbridge_string_free(text);
            Ok(copy)
        }
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        // SAFETY: nothing else has the handle.
        unsafe { jevbridge_run_free(self.0) }
    }
}
