use std::future::IntoFuture;
use std::time::Instant;

use jevbridge::{Action, Engine, Event, Operation, Outcome, Result, Run, Session, Task};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
struct Entry {
    caller: String,
    tasks: Vec<Task>,
}

const fn shareable<T: Send + Sync + 'static>() {}
const _: () = {
    shareable::<Engine>();
    shareable::<Session>();
    shareable::<Run>();
    shareable::<<Run as IntoFuture>::IntoFuture>();
};

fn in_session(engine: &Engine, task: &Task) -> Result<Outcome> {
    let session = engine.open(&Task::at(task.url.clone().unwrap()))?;
    let field = session.observe()?.wait()?.controls.remove(0);
    let typing = Action::on(Operation::Type, field.r#ref).with_text(&task.values["name"]);
    session.act(&[typing])?.wait()?;
    session.run_task(&Task::goal(task.goal.clone().unwrap()))
}

async fn cancel_after_a_step(run: Run) -> Result<Outcome> {
    while let Some(event) = run.next_event().await {
        if let Event::Step { .. } = event? {
            run.cancel();
        }
    }
    run.await
}

fn play(engine: &Engine, Entry { caller, tasks }: &Entry) -> Result<Vec<Outcome>> {
    if caller.starts_with("types") {
        return Ok(vec![in_session(engine, &tasks[0])?]);
    }
    let runs: Vec<Run> = tasks.iter().map(|task| engine.start(task)).collect::<Result<_>>()?;
    let attend = |run: Run| match caller.as_str() {
        "approves" | "declines" => run.follow(|_| caller == "approves"),
        "waits" => pollster::block_on(run.into_future()),
        _ => pollster::block_on(cancel_after_a_step(run)),
    };
    runs.into_iter().map(attend).collect()
}

fn report(ending: impl Serialize, began: Instant) {
    let name = serde_json::to_value(ending).unwrap();
    println!("{} {}", name.as_str().unwrap(), began.elapsed().as_micros());
}

fn main() -> Result<()> {
    let script = std::fs::read(std::env::args().nth(1).unwrap()).unwrap();
    let engine = Engine::new()?;
    for entry in serde_json::from_slice::<Vec<Entry>>(&script).unwrap() {
        let began = Instant::now();
        match play(&engine, &entry) {
            Ok(outcomes) => outcomes.iter().for_each(|outcome| report(outcome.status, began)),
            Err(failure) => report(failure.kind, began),
        }
    }
    Ok(())
}
