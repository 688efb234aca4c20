"""Every example in the manual is run. One that needs a key or an outside site is run as far as the
boundary, which shows that its flags, settings, task and steps are understood."""

import ast
import json
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path
from urllib.parse import urljoin

import pytest

import jevbridge
from tests.embedding.languages import build_node
from tests.support import ROOT, clean_environment, new_engine, program
from tests.support.product import python_environment

from .pages import examples, flags_in

DEMO = "examples/demo/index.html"
TUTORIAL = "tutorial.md"
OUTSIDE = "https://site.example"
# With this, an outside site is refused before its name is looked up.
NOWHERE = {"JEVBRIDGE_ALLOWED_DOMAINS": "nowhere.invalid"}
# `./dev release-check packages` runs these as the manual does.
INSTALLERS = ["pip", "npm", "cargo", "meson", "cc", "pkg-config"]
FILES = {
    "checks.jsonl": '{"url": "/", "goal": "reload"}\n',
    "people.csv": "email\nada@example.org\n",
    "auth.json": '{"cookies": [], "origins": []}',
}


def each(*languages):
    return pytest.mark.parametrize("example", examples(*languages), ids=str)


def is_prose(goal):
    return '"' not in goal


@pytest.fixture(scope="module")
def fenced_in(tmp_path_factory):
    with new_engine(tmp_path_factory.mktemp("home"), **NOWHERE) as engine:
        yield engine


def assert_refused_at_the_boundary(outcome):
    assert outcome["status"] == "blocked", outcome["reason"]
    assert "JEVBRIDGE_ALLOWED_DOMAINS" in outcome["reason"]


def assert_understood(engine, **task):
    assert_refused_at_the_boundary(engine.run_task(**{"url": OUTSIDE} | task).raw)


def test_every_example_is_of_a_kind_that_is_checked():
    checked = {"sh", "python", "js", "cpp", "json", "steps"}
    # The crate's example is run by `./dev release-check packages`; the others are pictures.
    elsewhere = {("rust", "README.md"), ("text", "architecture.md"), ("markdown", "pages.md")}
    unchecked = [
        str(example)
        for example in examples()
        if example.language not in checked
        and (example.language, example.page.name) not in elsewhere
    ]
    assert unchecked == []


def commands_in(script, folder):
    """Runs `script` with programs that only note their arguments. Gives those, and its exports."""
    stub = """{0}() {{ printf '%s\\0' {0} "$@" $'\\1' >> commands; }}\n"""
    stubs = "".join(map(stub.format, ["jevbridge", "./dev", "chromium", *INSTALLERS]))
    for name in ("cat", "env"):
        (folder / name).symlink_to(shutil.which(name))
    (folder / "commands").touch()
    whole = f"{stubs}{script}wait; env -0 > exported"
    subprocess.run([shutil.which("bash"), "-ec", whole], env={"PATH": "."}, cwd=folder, check=True)
    commands = (folder / "commands").read_text().split("\0\1\0")[:-1]
    variables = (each.partition("=") for each in (folder / "exported").read_text().split("\0"))
    shells_own = {"", "_", "PATH", "PWD", "SHLVL", "PKG_CONFIG_PATH"}
    exported = {name: text for name, _, text in variables if name not in shells_own}
    return [command.split("\0") for command in commands], exported


def assert_runs(cli, model_server, arguments):
    if DEMO in arguments:
        done = cli(*arguments)
        assert done.returncode == 0, done.stdout + done.stderr
        return
    models = {"TEXT_MODEL_BASE_URL": model_server.url("/v1")}
    if "--goal" in arguments and is_prose(arguments[arguments.index("--goal") + 1]):
        models["TYPESAFE_BASE_URL"] = model_server.url("/")
    flags = [] if "--json" in arguments else ["--json"]
    done = cli(*arguments, *flags, env=NOWHERE | models)
    assert_refused_at_the_boundary(json.loads(done.stdout))


def test_the_tutorial(home, tmp_path):
    """In order, as a reader follows it. With no terminal to ask on, its payment stops."""
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    env = clean_environment(home)
    env["PATH"] = f"{Path(program('jevbridge')).parent}:{env['PATH']}"
    _install, *scripts = [each.code for each in examples("sh") if each.page.name == TUTORIAL]
    codes = [
        subprocess.run(
            ["bash", "-ec", code], env=env, cwd=tmp_path, input=b"", check=False
        ).returncode
        for code in scripts
    ]
    assert codes == [0, 0, 0, 3, 0]
    assert len((tmp_path / "trains.csv").read_text().splitlines()) == 6


@pytest.mark.parametrize(
    "example", [each for each in examples("sh") if each.page.name != TUTORIAL], ids=str
)
def test_shell(example, cli, model_server, make_engine, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    commands, exported = commands_in(example.code, tmp_path)
    assert commands or exported
    assert set(exported) <= set(make_engine(**exported).request("settings"))
    for name, *arguments in commands:
        if name in ("jevbridge", "./dev") and arguments[0] in ("run", "batch"):
            assert_runs(cli, model_server, arguments)
        elif name == "jevbridge":
            usage = cli("help", arguments[0])
            assert usage.returncode == 0
            assert {each for each in arguments if each.startswith("--")} <= flags_in(usage.stdout)
        elif name == "./dev":
            assert f"\n  {arguments[0]} " in (ROOT / "dev").read_text()


def assert_calls_are_understood(code, engine):
    for call in ast.walk(ast.parse(code)):
        method = isinstance(call, ast.Call) and getattr(call.func, "attr", None)
        if method == "run_task":
            known = {"url", "goal", *jevbridge.TaskOptions.__annotations__}
            assert {each.arg for each in call.keywords} <= known
        elif method == "request":
            # An unknown parameter keeps it from being carried out.
            with pytest.raises(jevbridge.UsageError, match="unheardOf"):
                engine.request(call.args[0].value, {"unheardOf": 1})
        elif isinstance(call, ast.Constant) and re.search(r'(click|expect) "', str(call.value)):
            assert_understood(engine, goal=call.value)


@each("python")
def test_python(example, request, fenced_in, home):
    if DEMO in example.code:
        command = [sys.executable, "-c", example.code]
        printed = subprocess.check_output(command, env=python_environment(home), cwd=ROOT)
        assert printed.startswith(b"completed")
    elif found := re.search(r"^def (test_\w+)\((.*)\):", example.code, re.M):
        names = {}
        exec(example.code, names)
        names[found[1]](*map(request.getfixturevalue, found[2].split(", ")))
    else:
        assert_calls_are_understood(example.code, fenced_in)


@pytest.mark.foreign_build
@pytest.mark.timeout(600)
@each("js")
def test_javascript(example, home):
    build_node()
    command = ["node", "--input-type=module", "-e", example.code]
    printed = subprocess.check_output(command, env=clean_environment(home), cwd=ROOT)
    assert printed.startswith(b"completed")


@each("cpp")
def test_cpp(example):
    if example.page.name == "development.md":
        # The linter's own sample shows that this form passes it.
        assert (
            textwrap.indent(example.code, "  ") in (ROOT / ".ci/lint/coroutines.sample").read_text()
        )
        return
    source = f"""#include <jevbridge/jevbridge.hpp>
    bool askThePerson(const jevbridge::Approval&);
    void example(std::string url) {{ {example.code} }}"""
    command = ["c++", "-std=c++20", "-fsyntax-only", f"-I{ROOT}/include", "-xc++", "-"]
    subprocess.run(command, input=source, text=True, check=True)


@each("json")
def test_json(example, fenced_in, make_engine, home, tmp_path):
    value = json.loads(example.code)
    if "steps" in value:
        (tmp_path / "recipe.json").write_text(example.code)
        values = dict.fromkeys(re.findall(r"\{(\w+)\}", example.code), "any")
        task = {"url": value["site"], "goal": value["goal"], "values": values}
        assert_understood(fenced_in, **task, recipe=tmp_path / "recipe.json")
    elif "goal" in value:
        assert_understood(fenced_in, **value | {"url": urljoin(OUTSIDE, value["url"])})
    else:
        key = tmp_path / "key"
        key.touch(0o600)
        key.write_text("a key for this test")
        config = home / ".config/jevbridge/config.json"
        config.parent.mkdir(parents=True)
        config.write_text(re.sub(r'(?<="file": ")[^"]+', str(key), example.code))
        assert set(value) <= set(make_engine().request("settings"))


@each("steps")
def test_steps(example, fenced_in, tmp_path):
    (tmp_path / "example.steps").write_text(example.code)
    (tmp_path / "_sign-in.steps").write_text('click "Sign in"')
    assert_understood(fenced_in, steps_file=tmp_path / "example.steps")


def test_the_table_of_steps(fenced_in):
    rows = (ROOT / "docs/steps.md").read_text().split("## Forms")[1].split("\n\n")[1].splitlines()
    steps = [step for row in rows for step in re.findall("`(.*?)`", row.split("|")[1])]
    assert len(steps) > 20
    assert_understood(fenced_in, goal="\n".join(steps))
