#![doc = include_str!("../README.md")]

mod engine;
mod error;
mod native;
mod outcome;
mod page;
mod run;
mod task;

pub use engine::{run_task, Engine, Session};
pub use error::{Error, ErrorKind, Result};
pub use outcome::*;
pub use page::*;
pub use run::{Finishing, Run};
pub use task::*;
