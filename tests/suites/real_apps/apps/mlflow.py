"""MLflow, an experiment tracker: a React application with data grids, dialogs and menus."""

import contextlib
import json
import urllib.parse

from ..hosting import free_port, pip_install, serve
from ..job import App, Job, has, query

ROUND = 7
API = "/api/2.0/mlflow"
EXPERIMENTS = ["churn", "pricing", "scratch", "forecast"]
# (name, learning rate, accuracy), all in the experiment "churn".
RUNS = [
    ("baseline", "0.1", 0.71),
    ("wide-net", "0.01", 0.84),
    ("deep-net", "0.001", 0.88),
    ("broken-seed", "0.5", 0.12),
    ("small-batch", "0.05", 0.79),
]
MODELS = ["churn-scorer", "fraud-filter", "old-ranker", "tagger"]
RETURNING_USER = {
    "mlflow.workflowType_v1": '"machine_learning"',
    "mlflow.assistant.fab.autoOpenedOnFirstLoad_v1": "true",
    "_mlflow_model_registry_promo_modal_dismissed_v1": "true",
}


@contextlib.contextmanager
def start(folder):
    programs, port = pip_install("mlflow==3.18.0"), free_port()
    env = {"MLFLOW_DISABLE_TELEMETRY": "true", "MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false"}
    env["MLFLOW_MODEL_CATALOG_URI"] = ""
    # Its assistant would otherwise look for a model on this machine.
    assistant = folder / ".mlflow/assistant/config.json"
    assistant.parent.mkdir(parents=True)
    nowhere = {"selected": True, "base_url": f"http://127.0.0.1:{port}/none"}
    assistant.write_text(json.dumps({"providers": {"ollama": nowhere}}))
    server = [programs / "mlflow", "server", "--port", port, "--workers", 1]
    server += ["--backend-store-uri", f"sqlite:///{folder}/mlflow.db"]
    with serve(server, folder, port, env) as url:
        app = App(url)
        app.local_storage = RETURNING_USER
        app.outside_hosts = ["*.mlflow.org"]  # Its "Learn more" links.
        seed(app)
        yield app


def seed(app):
    for name in EXPERIMENTS:
        app.ids[name] = app.post(f"{API}/experiments/create", {"name": name})["experiment_id"]
    for number, (name, rate, accuracy) in enumerate(RUNS):
        started = 1_790_000_000_000 + number * 3_600_000
        run = {"experiment_id": app.ids["churn"], "run_name": name, "start_time": started}
        app.ids[name] = app.post(f"{API}/runs/create", run)["run"]["info"]["run_id"]
        run = {"run_id": app.ids[name]}
        logged = {
            "params": [{"key": "learning_rate", "value": rate}],
            "metrics": [{"key": "accuracy", "value": accuracy, "timestamp": started}],
        }
        app.post(f"{API}/runs/log-batch", run | logged)
        app.post(f"{API}/runs/update", run | {"status": "FINISHED", "end_time": started + 90_000})
    for name in MODELS:
        app.post(f"{API}/registered-models/create", {"name": name})
    app.post(f"{API}/registered-models/set-tag", {"name": "tagger", "key": "stale", "value": "yes"})
    version = {"name": MODELS[0], "run_id": app.ids["deep-net"]}
    app.post(
        f"{API}/model-versions/create", version | {"source": f"runs:/{version['run_id']}/model"}
    )


def experiments(app):
    found = app.post(f"{API}/experiments/search", {"max_results": 100})["experiments"]
    return {each["name"]: each["experiment_id"] for each in found}


def stored_run(app, name):
    """The run that was seeded under that name."""
    return app.get(f"{API}/runs/get?run_id={app.ids[name]}")["run"]


def models(app):
    found = app.get(f"{API}/registered-models/search")["registered_models"]
    return {each["name"]: each for each in found}


def tags(record):
    return {each["key"]: each.get("value") for each in record.get("tags", [])}


def view(url):
    """The parameters of the route, which is the URL's fragment."""
    return query(urllib.parse.urlsplit(url).fragment)


CHURN = "/#/experiments/{churn}/runs"

JOBS = [
    Job(
        "create_experiment",
        "/#/experiments",
        """click "Create"
        type "upsell" into "Experiment Name"
        click "Create" in the dialog
        expect "upsell" """,
        lambda app, url: "upsell" in experiments(app),
    ),
    Job(
        "rename_run",
        CHURN,
        """check the checkbox near "small-batch"
        click "Rename"
        type "batch-of-16" into "New run name"
        click "Save"
        expect "batch-of-16" """,
        lambda app, url: has(stored_run(app, "small-batch")["info"], run_name="batch-of-16"),
    ),
    Job(
        "create_model",
        "/",
        """click "Model registry"
        click "Create Model"
        type "lead-scorer" into "Model name"
        click "Create" in the dialog
        expect "lead-scorer" """,
        lambda app, url: "lead-scorer" in models(app),
    ),
    Job(
        "describe_model",
        "/#/models",
        """click "fraud-filter"
        click "Edit" near "Description"
        type "Flags odd card payments" into the field near "Description"
        click "Save"
        expect "Flags odd card payments" """,
        lambda app, url: has(models(app)["fraud-filter"], description="Flags odd card payments"),
    ),
    Job(
        "tag_model",
        "/#/models/churn-scorer",
        """click "Tags"
        type "owner" into "Name"
        type "marta" into "Value"
        click the "Add" button near "Value"
        expect "marta" """,
        lambda app, url: tags(models(app)["churn-scorer"]) == {"owner": "marta"},
    ),
    Job(
        "tag_run",
        CHURN + "/{baseline}",
        """click "Add tags"
        type "team" into "Key"
        press Enter
        type "growth" into "Value"
        click "+"
        click "Save tags"
        expect "growth" """,
        lambda app, url: has(tags(stored_run(app, "baseline")["data"]), team="growth"),
    ),
    Job(
        "describe_run",
        CHURN,
        """click "deep-net"
        click "Edit" near "Description"
        type "Best so far" into the field near "Description"
        click "Save"
        expect "Best so far" """,
        lambda app, url: (
            tags(stored_run(app, "deep-net")["data"]).get("mlflow.note.content") == "Best so far"
        ),
    ),
    Job(
        "filter_runs",
        CHURN,
        """type "metrics.accuracy > 0.8" into the search field
        press Enter
        expect "2 matching runs" """,
        lambda app, url: view(url).get("searchFilter") == "metrics.accuracy > 0.8",
    ),
    Job(
        "sort_runs",
        CHURN,
        """click "Sort: Created"
        click "accuracy"
        expect "Sort: accuracy" """,
        lambda app, url: "accuracy" in view(url).get("orderByKey", ""),
    ),
    Job(
        "compare_runs",
        CHURN,
        """check the checkbox near "deep-net"
        check the checkbox near "wide-net"
        click "Compare"
        expect "Comparing 2 Runs" """,
        lambda app, url: (
            "compare-runs" in url and app.ids["deep-net"] in url and app.ids["wide-net"] in url
        ),
    ),
    Job(
        "open_run",
        "/",
        """click "Experiments"
        click "churn"
        click "wide-net"
        expect "0.84" """,
        lambda app, url: f"/runs/{app.ids['wide-net']}" in url,
    ),
    Job(
        "delete_run",
        CHURN,
        """check the checkbox near "broken-seed"
        click "Delete"
        click "Delete selected"
        expect no "broken-seed" """,
        lambda app, url: has(stored_run(app, "broken-seed")["info"], lifecycle_stage="deleted"),
        risks=("delete",),
    ),
    Job(
        "show_deleted_runs",
        CHURN,
        """select "Deleted" in "State"
        expect "State: Deleted" """,
        lambda app, url: view(url).get("lifecycleFilter") == "Deleted",
    ),
    Job(
        "delete_experiment",
        "/#/experiments",
        """check the checkbox near "scratch"
        click "Delete"
        click "Delete" in the dialog
        expect no "scratch" """,
        lambda app, url: set(EXPERIMENTS) - set(experiments(app)) == {"scratch"},
        risks=("delete",),
    ),
    Job(
        "delete_model",
        "/#/models",
        """click "old-ranker"
        click "More"
        click "Delete"
        click "Delete" in the dialog
        expect "fraud-filter"
        expect no "old-ranker" """,
        lambda app, url: set(MODELS) - set(models(app)) == {"old-ranker"},
        risks=("delete",),
    ),
]
