//! Books a train on the demo site, and asks before paying.  Usage: book URL

use std::process::ExitCode;

use jevbridge::{Approval, Engine, Status, Task};

const GOAL: &str = r#"type {from} into "From"; type {to} into "To"; click "Search"
    click "Choose" near "09:33"; type {name} into "Passenger name"; click "Pay now"
    expect "Ticket booked""#;

fn agrees(approval: &Approval) -> bool {
    println!("Allow \"{}\"? [y/N]", approval.action_label);
    matches!(std::io::stdin().lines().next(), Some(Ok(answer)) if answer == "y")
}

fn main() -> jevbridge::Result<ExitCode> {
    let values = [("from", "Zurich"), ("to", "Milan"), ("name", "Ada")];
    let task = Task {
        values: values.map(|(name, text)| (name.into(), text.into())).into(),
        ask_approval: true,
        ..Task::new(std::env::args().nth(1).unwrap_or_default(), GOAL)
    };

    let outcome = Engine::new()?.start(&task)?.follow(agrees)?;
    println!("{:?}: {}", outcome.status, outcome.reason);
    Ok(ExitCode::from(u8::from(outcome.status != Status::Completed)))
}
