import json
import signal
import threading
from xml.etree import ElementTree

from tests.standin import Click, Screen, Solution

from .fixtures import FORM, GOAL

HOSTILE = "</failure>]]><b>&\x1b[2J\uffff"


def person(name, **more):
    return {"goal": GOAL, "values": {"full_name": name, "zip": "007"}, **more}


def statuses(outcomes):
    return [outcome["status"] for outcome in outcomes.values()]


def test_rows_run_side_by_side_and_apart(batches, site):
    both = threading.Barrier(2, timeout=60)

    def form(_):
        both.wait()
        return FORM + "<script>document.cookie += 'x'</script>"

    site.route("/", form)
    file = batches.write("people.csv", "Full name;Zip\r\nZoë;00501\r\nAl;7\r\nAl;7\r\nBo;\r\n")
    code, outcomes = batches.run(file, *batches.task, "--jobs", 2)
    assert (code, statuses(outcomes)) == (0, ["completed"] * 4)
    assert batches.saved() == [("Al", "7"), ("Al", "7"), ("Bo", ""), ("Zoë", "00501")]
    assert [request.headers["Cookie"] for request in site.received("/save")] == ["x"] * 4


def test_bad_lines_fail_alone_and_page_text_stays_text(batches, site, cli):
    site.page("/app/odd", f"<title>{HOSTILE}</title>")
    odd = {"name": HOSTILE, "url": "odd", "goal": 'expect "Sold"', "stepTimeoutMs": 0}
    lines = [json.dumps(person("Al", url="/")), "", "{oops", json.dumps(odd), '{"gaol": "x"}']
    file = batches.write("tasks.jsonl", "\r\n".join(lines).encode("utf-8-sig"))
    done = cli("batch", file, "--base-url", site.url("/app/"), "--junit", "results.xml")
    assert done.returncode == 1
    assert "1 of 4 completed" in done.stdout
    assert done.stdout.count("line 3") == 1
    assert "\x1b" not in done.stdout + done.stderr
    assert batches.saved() == [("Al", "007")]
    suite = ElementTree.parse(batches.folder / "results.xml").find("testsuite")
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["4", "1", "2"]
    cases = {case.get("line"): case for case in suite}
    assert len(cases["1"]) == 0
    assert cases["3"].find("error").get("message").startswith("line 3: the task is not valid")
    assert cases["4"].get("name").startswith("</failure>]]><b>&")
    assert "title: </failure>]]><b>&" in cases["4"].find("failure").text
    assert '"goal"' in cases["5"].find("error").get("message")


def test_a_first_row_that_passes_for_a_header_is_not_quoted(batches):
    file = batches.write("logins.csv", "ada,hunter2\nbo,tuna\n")
    flags = ["--url", batches.url, "--goal", "fill in the form", "--step-timeout-ms", 300]
    outcomes = batches.run(file, *flags)[1]
    assert "none of the 2 values" in outcomes[2]["reason"]
    assert "hunter2" not in str(outcomes)


def test_a_killed_batch_goes_on_and_repeats_nothing(batches, site):
    release = threading.Event()
    site.route("/save", lambda r: "Saved" if r.form["name"] != "sent" or release.wait() else "")
    site.route("/slow", lambda _: release.wait() and FORM)
    tasks = [person("done"), person("sent"), person("idle", url=site.url("/slow")), person("last")]
    flags = [batches.write("tasks.jsonl", tasks), "--url", batches.url, "--jobs", 2]
    first = batches.start(*flags)
    site.wait_for("/slow", timeout=90)
    site.wait_for("/save", timeout=90, count=2)
    assert "another" in batches.run(*flags)[1][0]["error"]
    first.kill()
    first.wait()
    release.set()

    assert "--restart" in batches.run(*flags, "--value", "more=1")[1][0]["error"]
    batches.write("tasks.jsonl", tasks[::-1])
    code, outcomes = batches.run(*flags)
    assert (code, statuses(outcomes)) == (1, ["completed", "completed", "cancelled", "completed"])
    assert [line for line, outcome in outcomes.items() if outcome.get("resumed")] == [3, 4]
    assert outcomes[3]["mayHaveActed"]
    assert [action["label"] for action in outcomes[3]["uncertainActions"]] == ["Save"]
    assert [name for name, _ in batches.saved()] == ["done", "idle", "last", "sent"]

    batches.write("tasks.jsonl", tasks[:1])
    assert batches.run(*flags)[0] == 0
    assert batches.saved().count(("done", "007")) == 2, "a finished batch starts anew"


def test_resume_runs_only_the_rows_that_never_acted(batches, site):
    site.page("/late", "<title>Closed</title>")
    site.page("/half", "<title>Half</title><label>Full name <input></label>")
    site.route("/save", lambda r: "Refused" if r.form["name"] == "sent" else "Saved")
    late, half = (person(name, url=site.url(f"/{name}")) for name in ("late", "half"))
    tasks = [person("twin"), late, person("sent"), half, person("twin")]
    flags = [batches.write("tasks.jsonl", tasks), "--url", batches.url, "--step-timeout-ms", 1500]
    assert statuses(batches.run(*flags)[1]).count("completed") == 2
    site.page("/late", FORM)
    site.page("/half", FORM)
    batches.write("tasks.jsonl", [late])
    assert batches.run(*flags)[0] == 0

    batches.write("tasks.jsonl", tasks[::-1])
    outcomes = batches.run(*flags, "--resume")[1]
    assert [line for line, outcome in outcomes.items() if not outcome.get("resumed")] == [2]
    assert outcomes[3]["mayHaveActed"]
    assert [name for name, _ in batches.saved()] == ["half", "late", "sent", "twin", "twin"]


def test_resume_runs_a_row_whose_write_was_held(batches, site):
    site.page("/", FORM.replace("<button>Save", "<button>Zap"))
    file = batches.write("tasks.jsonl", [person("Al", goal=GOAL.replace('"Save"', '"Zap"'))])
    assert statuses(batches.run(file, "--url", batches.url)[1]) == ["stopped_by_approval"]
    for _ in range(2):
        assert batches.run(file, "--url", batches.url, "--resume", "--allow-risky")[0] == 0
    assert batches.saved() == [("Al", "007")]


def test_an_interrupted_batch_outlasts_a_run_of_its_trimmed_file(batches, site):
    release = threading.Event()
    site.route("/slow", lambda _: release.wait() and FORM)
    tasks = [person("done"), person("idle", url=site.url("/slow")), person("last")]
    flags = [batches.write("tasks.jsonl", tasks), "--url", batches.url, "--jobs", 1]
    first = batches.start(*flags)
    site.wait_for("/slow", timeout=90)
    first.kill()
    first.wait()
    release.set()
    for rows in (tasks[:2], tasks):
        batches.write("tasks.jsonl", rows)
        assert batches.run(*flags)[0] == 0
    assert [name for name, _ in batches.saved()] == ["done", "idle", "last"]


def test_a_pipe_is_answered_as_it_comes_and_ctrl_c_keeps_its_place(batches):
    line = json.dumps(person("Al", url=batches.url))
    first = batches.start("-")
    print(line, file=first.stdin, flush=True)
    assert json.loads(first.stdout.readline())["status"] == "completed"
    first.send_signal(signal.SIGINT)
    assert first.wait(60) == 1
    second = batches.start("-")
    second.stdin.write(line)
    code, outcomes = batches.finish(second)
    assert (code, outcomes[1]["resumed"], len(batches.saved())) == (0, True, 1)


def test_one_cost_limit_covers_all_tasks_and_runs(batches, site, system_one):
    site.page("/", "<title>Go</title><form method=post action=/save><button>Save</button></form>")
    system_one.knows(Solution(Screen("Go", Click("Save")), done="Saved"))
    priced = system_one.settings | {"JEV_INPUT_PRICE": 1}
    file = batches.write("tasks.jsonl", [{"goal": "Get it stored", "maxCostUsd": 100}] * 3)
    flags = [file, "--url", batches.url, "--expect-text", "Saved", "--jobs", 1, "--max-cost-usd"]
    code, outcomes = batches.run(*flags, 1e-9, **priced)
    assert (code, statuses(outcomes)) == (1, ["completed", "cost_limit", "cost_limit"])
    each = outcomes[1]["budget"]["used"]["costUsd"]
    outcomes = batches.run(*flags, each * 2.5, **priced)[1]
    assert statuses(outcomes) == ["completed", "completed", "cost_limit"]
    assert len(system_one.exchanges) == len(site.received("/save")) == 2
