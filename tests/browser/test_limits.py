"""Past each limit of docs/limits.md the refusal names it, and comes before any work."""

import json

import pytest

import jevbridge
from tests.support import Response

MIB = 1 << 20


def nested(depth):
    return json.loads('{"not":' * depth + "{}" + "}" * depth)


def numbered(count, value):
    return {f"n{number}": value for number in range(count)}


def chained(count):
    links = {f"d{n}": {"$ref": f"#/$defs/d{n + 1}"} for n in range(count)}
    return {"type": "object", "$ref": "#/$defs/d0", "$defs": links | {f"d{count}": {}}}


TASKS = [
    ({"goal": "x" * 65537}, "goal has 65537 bytes; the limit is 65536"),
    ({"values": numbered(1001, "x")}, "values has 1001 items; the limit is 1000"),
    ({"secrets": numbered(101, {"value": "x"})}, "secrets has 101 items; the limit is 100"),
    ({"files": numbered(101, __file__)}, "files has 101 items; the limit is 100"),
    ({"verifiers": [{"type": "downloaded"}] * 101}, "verifiers has 101 items; the limit is 100"),
    ({"allowed_domains": ["a.test"] * 1001}, "allowedDomains has 1001 items; the limit is 1000"),
    ({"values": {"a": "x" * 8 * MIB}}, "larger than 8 MiB"),
    ({"values": {"a": "x" * 16 * MIB}}, "over 16 MiB"),
    ({"extract": nested(512)}, "nested more than 512 levels"),
    ({"extract": {"type": "string", "title": "x" * 65536}}, "over 64 KiB"),
    ({"extract": {"type": "string", "pattern": "x" * 501}}, "over 500 bytes"),
    ({"extract": chained(65)}, "over 64 levels"),
]


@pytest.mark.parametrize(("keys", "limit"), TASKS, ids=[limit for _, limit in TASKS])
def test_a_task_past_a_limit_never_starts(engine, site, keys, limit):
    with pytest.raises(jevbridge.UsageError, match=limit):
        engine.start(**{"url": site.url(), "goal": 'expect "ok"'} | keys)
    assert site.requests == []


def test_a_task_at_its_limits_runs(engine, site):
    url = site.page(
        "/",
        "<form method=post action=/save><textarea name=t aria-label=Text></textarea>"
        "<button>Save</button></form>",
    )
    letter = "Dear Ada, " * 2000
    outcome = engine.run_task(
        url,
        'type {letter} into "Text"; click "Save"'.ljust(65536),
        values=numbered(999, "x") | {"letter": letter},
        secrets={f"s{number}": {"value": f"Hush-{number}-hush"} for number in range(100)},
        verifiers=[{"type": "url_contains", "text": "/save"}] * 100,
    )
    assert outcome.status == "completed", outcome.reason
    assert [request.form for request in site.received("/save")] == [{"t": letter}]


@pytest.mark.parametrize("key", ["recipe", "storage_state", "ca_cert"])
def test_a_file_past_its_limit_is_not_read(engine, site, tmp_path, key):
    with open(tmp_path / "large", "wb") as file:
        file.truncate(64 * MIB + 1)
    outcome = engine.run_task(site.url(), 'expect "ok"', **{key: file.name})
    assert (outcome.status, site.requests) == ("error", [])
    assert "larger than 64 MiB" in outcome.reason


@pytest.mark.parametrize(
    ("arguments", "limit"), [(["run", "--task"], "8 MiB"), (["report"], "64 MiB")]
)
def test_the_command_line_gives_up_on_an_endless_file(cli, arguments, limit):
    done = cli(*arguments, "/dev/zero")
    assert done.returncode == 2
    assert f"larger than {limit}" in done.stderr


def test_a_settings_file_past_its_limit_is_refused(cli, tmp_path):
    (tmp_path / ".env").write_text("#" * (MIB + 1))
    done = cli("run", "--url", "about:blank", "--goal", "reload")
    assert (done.returncode != 0, "larger than 1 MiB" in done.stderr) == (True, True)


def test_a_batch_line_past_its_limit_fails_alone(batches):
    tasks = [{"goal": "x" * 8 * MIB}, {"goal": 'expect "Zip"'}]
    outcomes = batches.run(batches.write("tasks.jsonl", tasks), "--url", batches.url)[1]
    assert "larger than 8 MiB" in outcomes[1]["reason"]
    assert outcomes[2]["status"] == "completed"


@pytest.mark.parametrize(
    ("line", "limit"),
    [(" " * 16 * MIB + "{}", "16 MiB"), ("[" * 513, "512 levels")],
    ids=["long", "deep"],
)
def test_an_mcp_message_past_a_limit_is_refused_and_the_next_is_served(make_mcp, line, limit):
    server = make_mcp()
    server.write(line)
    assert limit in server.receive()["error"]["message"]
    assert server.request("ping") == {}


def test_a_model_reply_without_end_is_cut_off(chat_engine, chat, site):
    chat.acts(Response(iter(lambda: b" " * MIB, None)))
    outcome = chat_engine.run_task(site.url(), "Say hello", mode="agent")
    assert (outcome.status, len(chat.asked)) == ("error", 1)
    assert "over 16 MiB" in outcome.reason


def test_a_deeply_nested_page_is_read(engine, site):
    url = site.page(
        "/",
        """<body><script>let inner = document.body
        for (let n = 0; n < 1000; n++) inner = inner.appendChild(document.createElement("div"))
        inner.innerHTML = "<a href=/bottom>Bottom</a>"</script>""",
    )
    outcome = engine.run_task(url, 'expect no "Top"; click "Bottom"; expect url "/bottom"')
    assert outcome.status == "completed", outcome.reason


def test_a_page_too_long_to_extract_from_reaches_no_model(chat_engine, chat, site):
    url = site.page("/", "<h1>Log</h1><pre>" + ("x" * 1023 + "\n") * 2049)
    schema = {"type": "object", "properties": {"total": {"type": "number"}}}
    outcome = chat_engine.run_task(url, 'expect url "/"', extract=schema)
    assert (outcome.status, chat.asked) == ("error", [])
    assert "over 2 MiB" in outcome.reason


def test_a_script_has_the_time_that_the_operator_gives(make_engine, site):
    engine = make_engine(JEVBRIDGE_SCRIPT_TIMEOUT_MS=300)
    with engine.open(site.url(), allow_risky=["script"]) as session:
        result = session.act("script", text="new Promise((done) => setTimeout(done, 20000))")
    assert (result.result, "300 ms" in result.detail) == ("failed", True), result.detail


@pytest.mark.parametrize("key", ["recipe", "save_storage_state", "download_dir"])
def test_a_path_that_cannot_be_written_is_refused_before_any_action(engine, site, tmp_path, key):
    (tmp_path / "file").touch()
    with pytest.raises(jevbridge.Error, match=r"Cannot write .*Not a directory"):
        engine.run_task(site.page("/", "Hi"), 'expect "Hi"', **{key: tmp_path / "file" / "out"})
    assert not site.requests


def test_a_run_that_wrote_is_not_told_to_run_again(engine, site):
    url = site.page("/", "<form method=post action=/save><button>Save</button></form>")
    advice = [
        engine.run_task(url, goal, step_timeout_ms=1000).next
        for goal in ('click "Next"', 'click "Save"; click "Next"')
    ]
    assert ["run again" in each for each in advice] == [True, False]
