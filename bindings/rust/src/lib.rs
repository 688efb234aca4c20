#![doc = include_str!("../README.md")]

mod engine;
mod error;
mod native;
mod run;
mod types;

pub use engine::{run_task, Engine, Session};
pub use error::{Error, ErrorKind, Result};
pub use run::{Finishing, Run};
pub use types::*;
