import json
import signal
import subprocess
import unicodedata

import pytest

from tests.standin import Check, Click, Pick, Screen, Solution, Type, faults
from tests.support import ROOT, clean_environment, program

START = ("run", "--url", "about:blank", "--goal", 'expect no "x"')
GREETING = "<form action=/greet><label>Name <input name=name></label><button>Look</button></form>"


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (("rnu",), 'did you mean "run"'),
        (("run", "--url", "about:blank"), "--goal is missing"),
        (("run", "--url", "--goal", "x"), "--url needs a value"),
        ((*START, "--max-step", "3"), 'did you mean "--max-steps"'),
        ((*START, "--url=about:blank"), "--url was given more than once"),
        ((*START, "--record", "--record"), "--record was given more than once"),
        ((*START, "--record=no"), "--record takes no value"),
        ((*START, "--max-steps", "many"), "--max-steps must be a number"),
        ((*START, "--max-steps", "0"), "--max-steps must be from 1"),
        ((*START, "--value", "hunter2"), "--value NAME=TEXT"),
        ((*START, "--value", "a=1", "--value", "a=2"), "--value a was given more than once"),
        ((*START, "--api-key=hunter2"), "come from the environment"),
        ((*START, "hunter2"), "belongs to no flag"),
        ((*START, "--allow-risky", "send"), "write --allow-risky=send"),
        ((*START, "--allow-risky="), "needs a value"),
        ((*START, "--verifier", "{"), "--verifier is not valid JSON"),
        ((*START, "--review"), "needs a terminal"),
        (("run", "--task", "absent.json"), "cannot read absent.json"),
        (("doctor", "--mode", "quick"), '--mode cannot be "quick"'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_usage_error_names_its_cause(cli, arguments, complaint):
    done = cli(*arguments, "--json")
    assert done.returncode == 2
    assert json.loads(done.stdout)["status"] == "error"
    assert complaint in json.loads(done.stdout)["error"]
    assert "hunter2" not in done.stdout + done.stderr


def test_help_has_every_flag_even_when_the_settings_are_broken(cli, engine):
    done = cli("run", "--help", env={"JEVBRIDGE_MAX_STEPS": "many"})
    assert done.returncode == 0
    assert all(key["flag"] in done.stdout for key in engine.request("describe")["task"])


def test_a_bad_dotenv_file_is_a_set_up_error(cli, tmp_path):
    (tmp_path / ".env").write_text("OTHER_PROGRAM=1\nBUJB_TIMEOUT_MS=soon\n")
    done = cli(*START)
    assert (done.returncode, done.stdout) == (4, "")
    assert "BUJB_TIMEOUT_MS in ./.env (line 2)" in done.stderr


def test_the_demo_completes_with_no_key(cli, tmp_path):
    done = cli(
        *("run", "--url", ROOT / "examples/demo/index.html", "--workspace", "work", "--goal"),
        'type "Zurich" into "From"; type "Milan" into "To"; select "First" in "Class"; '
        'check "Direct only"; click "Search"; expect "3 direct trains from Zurich to Milan"',
    )
    assert done.returncode == 0, done.stdout
    assert 'type "Zurich" into "From"' in done.stdout
    assert "completed" in done.stdout

    (log,) = (tmp_path / "work").rglob("*.jsonl")
    assert cli("verify", "--audit", log).returncode == 0
    log.write_text("".join(log.read_text().splitlines(keepends=True)[:-1]))
    assert cli("verify", "--audit", log).returncode == 1


def test_flags_are_laid_over_a_task_file_as_windows_saves_it(cli, site, tmp_path):
    task = {
        "url": site.page("/", GREETING),
        "goal": 'type "{first} {last}" into "Name"; click "Look"',
        "values": {"first": "Ada", "last": "Byron"},
    }
    (tmp_path / "task.json").write_text(json.dumps(task, indent=2), "utf-8-sig", newline="\r\n")
    done = cli(
        "run", "--task=task.json", "--value", "last=[a=b,ç]", "--expect-url=/greet", "--json"
    )
    assert (done.returncode, json.loads(done.stdout)["status"]) == (0, "completed")
    assert site.received("/greet")[0].query == {"name": "Ada [a=b,ç]"}


def test_a_task_file_error_names_the_line(cli):
    done = cli("run", "--task", "-", stdin='{\n"url": "about:blank"\n"goal": "x"}')
    assert done.returncode == 2
    assert "on line 3" in done.stderr


def test_a_purchase_needs_approval_in_advance_without_a_terminal(cli, site):
    url = site.page("/", "<form method=post action=/buy>$5.00 <button>Pay now</button></form>")
    buy = ("run", "--url", url, "--goal", 'click "Pay now"; expect url "/buy"')
    assert cli(*buy, stdin="yes\n").returncode == 3
    assert cli(*buy, "--allow-risky=send").returncode == 3
    assert not site.received("/buy")
    assert cli(*buy, "--allow-risky").returncode == 0
    assert len(site.received("/buy")) == 1


@pytest.mark.parametrize("output", [(), ("--json",)])
def test_page_text_reaches_the_terminal_as_text(cli, site, output):
    script = r'document.title = b.textContent = "Look \x1b[31m\x07\x9b31m\u202e here"'
    url = site.page("/", f"<button id=b></button><script>{script}</script>")
    done = cli("run", "--url", url, "--goal", 'click "Look"', "--step-timeout-ms=100", *output)
    assert "31m" in done.stdout
    shown = (done.stdout + done.stderr).replace("\n", "")
    assert not [c for c in shown if unicodedata.category(c) in ("Cc", "Cf")]


def test_sigterm_cancels_and_still_prints_the_outcome(site, home, tmp_path):
    arguments = ["run", "--json", "--step-timeout-ms=60000", "--goal", 'wait for "Never"']
    with subprocess.Popen(
        [program("jevbridge"), *arguments, "--url", site.page("/slow", "<p>Waiting")],
        env=clean_environment(home),
        cwd=tmp_path,
        stdout=subprocess.PIPE,
    ) as process:
        site.wait_for("/slow", 30)
        process.send_signal(signal.SIGTERM)
        outcome = json.loads(process.communicate(timeout=30)[0])
    assert (process.returncode, outcome["status"]) == (1, "cancelled")


def test_verify_checks_the_installation(cli):
    done = cli("verify", "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["status"], len(report["checks"])) == (0, "pass", 5), report


@pytest.mark.parametrize(
    ("arguments", "env", "status", "cause"),
    [
        ((), {}, "partial", None),
        (("--mode", "fast"), {}, "not_ready", "TYPESAFE_API_KEY"),
        (("--mode", "pi"), {"OPENROUTER_API_KEY": "sesame"}, "ready", None),
        ((), {"JEVBRIDGE_CHROME_EXECUTABLE": "/bin/false"}, "not_ready", "browser"),
        ((), {"JEVBRIDGE_MAX_STEPS": "many"}, "not_ready", "JEVBRIDGE_MAX_STEPS"),
    ],
)
def test_doctor_tells_the_truth(cli, arguments, env, status, cause):
    done = cli("doctor", "--json", *arguments, env=env)
    report = json.loads(done.stdout)
    assert (report["status"], done.returncode) == (status, 4 if cause else 0)
    assert cause in report["blockers"][0] if cause else not report["blockers"]
    assert "sesame" not in done.stdout


def test_doctor_live_runs_tasks_on_the_model(cli, system_one):
    def search(origin, destination, *more):
        return Screen(
            "Where to?", Type("From", origin), Type("To", destination), *more, Click("Search")
        )

    options = (Pick("Class", "First"), Check("Direct only"))
    system_one.knows(
        Solution(Screen("Where to?", Click("Luggage")), done="Bicycles", goal="luggage"),
        Solution(search("Basel", "Lyon"), done="5 trains", goal="two given"),
        Solution(search("Zurich", "Milan", *options), done="3 direct", goal="only direct"),
    )
    done = cli("doctor", "--live", "--mode=fast", "--json", env=system_one.settings)
    report = json.loads(done.stdout)
    assert (report["status"], report["live"]["passed"]) == ("ready", 3), report["live"]
    assert sum(task["modelRequests"] for task in report["live"]["tasks"]) == len(
        system_one.exchanges
    )


def test_doctor_live_reports_a_refused_key(cli, system_one):
    system_one.always(faults.refused(401))
    done = cli("doctor", "--live", "--json", env=system_one.settings)
    report = json.loads(done.stdout)
    assert (done.returncode, report["legs"]["fast"]) == (4, False)
    assert "401" in report["blockers"][0]


def test_actions_are_listed_as_they_would_be_written(cli, site):
    page = """<label>Note <input value=Hi></label><label>Toppings <select multiple>
    <option selected>Ham<option selected>Egg</select></label><p draggable=true>Milk</p>
    <div ondragover=event.preventDefault() ondrop="append('!')">Done</div>
    <p style=margin-top:3000px>Terms"""
    steps = ['append "Bye" to "Note"', 'deselect "Ham" in "Toppings"', 'drag "Milk" to "Done"']
    steps += ['scroll to "Terms"', "scroll up"]
    done = cli("run", "--url", site.page("/", page), "--goal", "; ".join(steps))
    for number, step in enumerate(steps, 1):
        assert f"{number}  {step}  " in done.stdout + done.stderr
