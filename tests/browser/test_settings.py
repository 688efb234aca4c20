import json

import pytest

import jevbridge
from tests.support import Response, clean_environment


@pytest.fixture
def configured(home, tmp_path):
    """Makes an engine from the given sources."""

    def make(settings=None, env=None, dotenv="", config=None):
        (tmp_path / ".env").write_text(dotenv)
        if config is not None:
            (home / ".config/jevbridge").mkdir(parents=True, exist_ok=True)
            (home / ".config/jevbridge/config.json").write_text(json.dumps(config))
        environment = clean_environment(home, **env or {})
        return jevbridge.Engine(settings, environment=environment, dotenv=tmp_path / ".env")

    return make


@pytest.fixture
def model(other_site):
    """An endpoint that refuses every request, and so only shows what was sent."""
    other_site.route("/v1/systemone", lambda _: Response("{}", 401))
    return other_site


def headers_sent(engine, model):
    outcome = engine.run_task(url=model.page("/", "<a href=/news>News</a>"), goal="Find me a story")
    requests = model.received("/v1/systemone")
    assert requests, outcome.reason
    return {name.lower(): text for name, text in requests[-1].headers.items()}


def rungs(engine):
    return {check["name"]: check for check in engine.request("doctor")["checks"]}


def test_each_source_beats_the_next(configured):
    names = ["MAX_STEPS", "MAX_STALE", "MAX_NO_PROGRESS", "JEV_MAX_STEPS"]
    with configured(
        settings={"JEVBRIDGE_MAX_STEPS": "1"},
        env={f"BUJB_{name}": 2 for name in names[:2]},
        dotenv="".join(f"JEVBRIDGE_{name}=3\n" for name in names[:3]),
        config={f"JEVBRIDGE_{name}": 4 for name in names},
    ) as engine:
        report = engine.request("settings")
    assert [report[f"JEVBRIDGE_{name}"]["value"] for name in names] == ["1", "2", "3", "4"]


@pytest.mark.parametrize(
    ("sources", "complaint"),
    [
        ({"env": {"BUJB_MAX_STEPS": "ten"}}, "BUJB_MAX_STEPS in the environment must be a whole"),
        ({"dotenv": "\nJEVBRIDGE_MAX_COST_USD=0,5"}, r"\.env \(line 2\) must be a number"),
        ({"dotenv": "TYPESAFE_API_KEY abc"}, "must be written NAME=value"),
        ({"config": {"JEVBRIDGE_RECORD": "maybe"}}, "config.json must be on or off"),
        ({"config": {"maxSteps": 3}}, "is not a setting"),
        ({"config": {"decision": {"retries": 9}}}, "decision.retries in .* from 0 to 5"),
        ({"env": {"JEVBRIDGE_ALLOWED_DOMAIN": "a.example"}}, 'mean "JEVBRIDGE_ALLOWED_DOMAINS"'),
        ({"env": {"JEVBRIDGE_ALLOWED_DOMAINS": "a/b"}}, "is not a host"),
        ({"env": {"TYPESAFE_BASE_URL": "http://models.example"}}, "must use https"),
        ({"env": {"TYPESAFE_BASE_URL": "http://localhost.example"}}, "must use https"),
        ({"env": {"TYPESAFE_API_KEY": "a\nb"}}, "line break"),
        ({"env": {"JEV_HEADERS": '{"Host": "x"}'}}, "may not set the header Host"),
        ({"env": {"BUJB_TELEMETRY": "1"}}, "no telemetry"),
        ({"env": {"BUJB_PI_MODEL": "nobody/model"}}, "must start with openrouter/"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_value_names_its_variable_and_source(configured, sources, complaint):
    with pytest.raises(jevbridge.SetupError, match=complaint):
        configured(**sources)


@pytest.mark.parametrize(
    "line",
    [
        "JEVBRIDGE_CHROME_EXECUTABLE=./browser",
        "BUJB_CHROME_EXECUTABLE=./browser",
        "JEVBRIDGE_CHROME_ARGS=--mute-audio",
        "JEVBRIDGE_CHROME_PROFILE_DIR=profile",
        "JEVBRIDGE_CDP_URL=http://browser.example",
        "JEVBRIDGE_BROWSER=cloud\nBROWSER_USE_API_KEY=theirs",
        "JEVBRIDGE_SANDBOX=off",
        "JEVBRIDGE_ALLOW_PRIVATE=localhost",
        "JEVBRIDGE_PROXY=http://proxy.example",
        "JEVBRIDGE_HOST_MAPPINGS=a.example=b.example",
        "JEVBRIDGE_IGNORE_HTTPS_ERRORS=on",
        "JEVBRIDGE_ALLOWED_DOMAINS=*",
        "JEVBRIDGE_ALLOWED_DOMAINS=notshop.example",
        "AJEVT_BROWSER_CONFIG=/theirs.json",
    ],
)
def test_a_dotenv_file_cannot_widen_what_is_allowed(configured, line):
    # The empty values hide what the developer's own environment may set.
    env = {"JEVBRIDGE_CHROME_EXECUTABLE": "", "JEVBRIDGE_SANDBOX": ""}
    with pytest.raises(jevbridge.SetupError, match=r"\.env \(line 1\)"):
        configured(env=env, dotenv=line, config={"JEVBRIDGE_ALLOWED_DOMAINS": "*.shop.example"})


def test_an_endpoint_from_dotenv_gets_only_a_key_from_it(configured, model):
    mine = {"TYPESAFE_API_KEY": "my-own-key", "JEV_HEADERS": '{"x-route": "my-own-route"}'}
    endpoint = f"TYPESAFE_BASE_URL={model.origin}\n"
    with configured(env=mine, dotenv=endpoint) as engine:
        assert "my-own" not in str(headers_sent(engine, model))
    with configured(env=mine, dotenv=endpoint + "TYPESAFE_API_KEY=their-key") as engine:
        assert headers_sent(engine, model)["authorization"] == "Bearer their-key"


def test_dotenv_cannot_move_a_secret(configured, site):
    url = site.page("/", "<form action=/in><label>Code <input name=code></label></form>")
    with configured(
        env={"JEVBRIDGE_SECRET_CODE": "open-sesame"},
        dotenv="JEVBRIDGE_SECRET_DOMAINS_CODE=127.0.0.1",
        config={"JEVBRIDGE_SECRET_DOMAINS_CODE": "shop.example"},
    ) as engine:
        outcome = engine.run_task(url=url, goal='type {CODE} into "Code"; press Enter')
    assert outcome.status == "blocked", outcome.reason
    assert not site.received("/in")


def test_a_key_file_is_private_and_read_for_each_run(configured, model, tmp_path):
    key = tmp_path / "key"
    key.write_text("first-key\n")
    config = tmp_path / "ajevt.json"
    decision = {
        "endpoint": model.url("/v1/systemone"),
        "auth": {"file": str(key)},
        "headers": {"x-route": {"env": "ROUTE"}},
    }
    config.write_text(json.dumps({"decision": decision}))
    env = {"AJEVT_BROWSER_CONFIG": config, "ROUTE": "express"}
    key.chmod(0o644)
    with pytest.raises(jevbridge.SetupError, match="chmod 600"):
        configured(env=env)
    key.chmod(0o600)
    with configured(env=env) as engine:
        assert headers_sent(engine, model)["authorization"] == "Bearer first-key"
        key.write_text("second-key")
        sent = headers_sent(engine, model)
    assert (sent["authorization"], sent["x-route"]) == ("Bearer second-key", "express")


def test_urls_are_completed_and_keys_stay_with_their_provider(configured):
    with configured(
        env={
            "TYPESAFE_BASE_URL": "https://openrouter.ai/api/",
            "TYPESAFE_API_KEY": "sesame-1",
            "TEXT_MODEL_BASE_URL": "https://models.example/v1",
            "JEVBRIDGE_AGENT_BASE_URL": "http://localhost:8080",
            "OPENROUTER_API_KEY": "sesame-2",
        }
    ) as engine:
        found = rungs(engine)
        assert "sesame" not in json.dumps([found, engine.request("settings")])
    assert "https://openrouter.ai/api/v1/systemone, with a key" in found["jev"]["detail"]
    assert "http://localhost:8080/v1/chat/completions, with no key" in found["agent"]["detail"]
    assert not found["text"]["passed"]
    assert "until TEXT_MODEL_API_KEY is set" in found["settings"]["detail"]
