"""Optuna Dashboard: a single-page app on React and Material UI."""

import contextlib

from ..hosting import free_port, pip_install, run, serve
from ..job import App, Job, has, query

ROUND = 2
SEED = """
import optuna
from optuna.artifacts import FileSystemArtifactStore, upload_artifact
from optuna_dashboard import (
    ChoiceWidget, SliderWidget, register_objective_form_widgets, save_note,
)

def study(name, trials=0, **options):
    made = optuna.create_study(study_name=name, storage="sqlite:///studies.db", **options)
    ranges = {
        "depth": optuna.distributions.IntDistribution(1, 60),
        "optimizer": optuna.distributions.CategoricalDistribution(["adam", "sgd", "rmsprop"]),
    }
    for number in range(trials):
        params = {"depth": number + 1, "optimizer": ["adam", "sgd"][number % 2]}
        ended = {"value": (number * 37 + 11) % 100 / 100}
        if number == 7:
            ended = {"state": optuna.trial.TrialState.FAIL}
        made.add_trial(optuna.trial.create_trial(params=params, distributions=ranges, **ended))
    return made

study("churn-model", 12)
study("image-classifier", 60)
study("old-baseline", 2)
study("untitled", 2)
save_note(study("forecast", 3), "First try.")
study("ranking", 3)
open("draft.txt", "w").write("Draft")
upload_artifact(
    artifact_store=FileSystemArtifactStore("artifacts"),
    file_path="draft.txt",
    study_or_trial=study("speech", 2),
)
tasting = study("coffee-tasting", directions=["maximize", "maximize"])
widgets = [
    ChoiceWidget(["Good", "So-so", "Bad"], [1, 0, -1], description="How is the taste?"),
    SliderWidget(1, 10, 1, description="Strength"),
]
register_objective_form_widgets(tasting, widgets)
for _ in range(3):
    tasting.ask().suggest_int("grams", 12, 20)
"""


@contextlib.contextmanager
def start(folder):
    # 0.21.0 takes its own server's empty answers for failures.
    programs, port = pip_install("optuna-dashboard==0.20.0", "optuna==4.5.0"), free_port()
    (folder / "artifacts").mkdir()
    run([programs / "python", "-c", SEED], folder)
    command = [programs / "optuna-dashboard", "sqlite:///studies.db", "--artifact-dir=artifacts"]
    with serve([*command, "--host=127.0.0.1", f"--port={port}"], folder, port) as url:
        app = App(url)
        app.ids = {name: each["study_id"] for name, each in studies(app).items()}
        yield app


def studies(app):
    return {each["study_name"]: each for each in app.get("/api/studies")["study_summaries"]}


def study(app, name):
    return app.get(f"/api/studies/{app.ids[name]}")


def artifacts(app, name):
    return [each["filename"] for each in study(app, name)["artifacts"]]


def shows(app, url, name, **parameters):
    """Whether the browser is at the study's list of trials, with those parameters."""
    return f"/studies/{app.ids[name]}/trials" in url and has(query(url), **parameters)


JOBS = [
    Job(
        "create_study",
        "/dashboard",
        """click "Create"
        type "pricing" into "Study name"
        select "Maximize" in "Objective 0"
        click "Create" in the dialog
        expect "pricing" """,
        lambda app, url: has(studies(app).get("pricing"), directions=["maximize"]),
    ),
    Job(
        "create_study_of_two_objectives",
        "/dashboard",
        """click "Create"
        type "speed-and-accuracy" into "Study name"
        click "Add"
        select "Maximize" in "Objective 1"
        click "Create" in the dialog
        expect "Direction: MINIMIZE, MAXIMIZE" """,
        lambda app, url: has(
            studies(app).get("speed-and-accuracy"), directions=["minimize", "maximize"]
        ),
    ),
    Job(
        "rename_study",
        "/dashboard",
        """click "Rename" near "untitled"
        type "fraud-detection" into "Study name"
        click "Rename" in the dialog
        expect "fraud-detection" """,
        lambda app, url: "fraud-detection" in studies(app) and "untitled" not in studies(app),
    ),
    Job(
        "delete_study",
        "/dashboard",
        """click "Delete" near "old-baseline"
        check "Remove associated trial/study artifacts"
        click "Yes"
        expect no "old-baseline" """,
        lambda app, url: "old-baseline" not in studies(app),
        risks=("delete",),
    ),
    Job(
        "search_studies",
        "/dashboard",
        """type "churn" into "Search study"
        wait for "coffee-tasting" to disappear
        click "churn-model"
        click "Details" near "Best Trial"
        expect "Trial 8 (trial_id=9)" """,
        lambda app, url: shows(app, url, "churn-model", numbers="8"),
    ),
    Job(
        "sort_studies",
        "/dashboard",
        """select "Sort ascending" in "Sort descending"
        expect "Sort ascending" """,
        lambda app, url: has(query(url), studies_order_by="asc"),
    ),
    Job(
        "compare_studies",
        "/dashboard",
        """click "Compare"
        click "forecast"
        shift-click "ranking"
        expect url "ids=5,6" """,
        lambda app, url: has(query(url), ids=f"{app.ids['forecast']},{app.ids['ranking']}"),
    ),
    Job(
        "edit_study_note",
        "/dashboard/studies/{forecast}",
        """click "Note"
        click "Edit"
        type "Use weekly data next time." into "Markdown Editor"
        click "Save"
        expect "Use weekly data next time." """,
        lambda app, url: has(study(app, "forecast")["note"], body="Use weekly data next time."),
    ),
    Job(
        "add_trial_note",
        "/dashboard/studies/{ranking}",
        """click "Trials (List)"
        click "Trial 2"
        click "Edit" near "Note"
        type "Overfits after ten epochs." into "Markdown Editor"
        click "Save"
        expect "Overfits after ten epochs." """,
        lambda app, url: has(
            study(app, "ranking")["trials"][2]["note"], body="Overfits after ten epochs."
        ),
    ),
    Job(
        "filter_trials",
        "/dashboard/studies/{churn-model}/trials",
        """click "Filter"
        uncheck "Complete"
        press Escape
        expect "1 Trials" """,
        lambda app, url: shows(app, url, "churn-model", exclude="Complete"),
    ),
    Job(
        "open_late_trial",
        "/dashboard/studies/{image-classifier}/trials",
        """click "Trial 47"
        expect "depth 48" """,
        lambda app, url: shows(app, url, "image-classifier", numbers="47"),
    ),
    Job(
        "sort_trial_table",
        "/dashboard/studies/{image-classifier}",
        # Unsorted, that row is on the second page.
        """click "Smart Selection"
        click "Value"
        click "Detail" near "0.98"
        expect "depth 52" """,
        lambda app, url: shows(app, url, "image-classifier", numbers="51"),
    ),
    Job(
        "rate_trial",
        "/dashboard/studies/{coffee-tasting}/trials",
        """click "Trial 1"
        select "Bad" in "How is the taste?"
        set "Strength" to "7"
        click "Submit"
        expect "Complete" """,
        lambda app, url: has(study(app, "coffee-tasting")["trials"][1], values=[-1, 7]),
    ),
    Job(
        "upload_artifact",
        "/dashboard/studies/{ranking}",
        """upload {report} to "Upload a New File"
        expect "report.txt" """,
        lambda app, url: artifacts(app, "ranking") == ["report.txt"],
        files={"report": ("report.txt", "Depth matters most.\n")},
    ),
    Job(
        "delete_artifact",
        "/dashboard/studies/{speech}",
        """click "Delete" near "draft.txt"
        click "Yes"
        expect no "draft.txt" """,
        lambda app, url: not artifacts(app, "speech"),
        risks=("delete",),
    ),
]
