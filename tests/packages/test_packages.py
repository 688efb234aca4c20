"""Each package, installed outside the checkout as a user would, runs its examples.

Packages that come from git hold what is committed. They compile the library anew, so these tests
are not part of ./dev test; `./dev release-check packages` runs them with a compile cache.
"""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.support import BUILD, CACHE, ROOT, clean_environment, program

pytestmark = pytest.mark.timeout(1800)

EXAMPLES = ROOT / "examples/embed"
DEMO = "examples/demo/index.html"
GIT_URL = f"file://{ROOT}"
OURS = ("PYTHONPATH", "JEVBRIDGE_LIBRARY", "JEVBRIDGE_BUILD_DIR", "JEVBRIDGE_DEV_CACHE")


class Project:
    """A user's folder, with a copy of the demo site."""

    def __init__(self, folder, home):
        self.folder = folder
        self.home = home
        shutil.copytree(ROOT / "examples/demo", folder / "examples/demo")

    def build(self, *command, **variables):
        environment = {name: text for name, text in os.environ.items() if name not in OURS}
        return self._output(command, environment | variables)

    def run(self, *command, stdin=""):
        """With nothing in the environment that could lead to the checkout."""
        environment = clean_environment(self.home)
        del environment["JEVBRIDGE_LIBRARY"]
        return self._output(command, environment, stdin)

    def write_readme_example(self, binding, name):
        readme = (ROOT / "bindings" / binding / "README.md").read_text()
        code = re.search(r"```(?:python|js|rust)\S*\n(.*?)```", readme, re.DOTALL)[1]
        (self.folder / name).write_text(code)

    def books_a_train(self, *command):
        return "completed: " in self.run(*command, DEMO, stdin="y\n").lower()

    def _output(self, command, env, stdin=""):
        done = subprocess.run(
            command, env=env, cwd=self.folder, input=stdin, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout


@pytest.fixture
def project(tmp_path, home):
    return Project(tmp_path, home)


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """An installation that was moved afterwards."""
    folder = tmp_path_factory.mktemp("prefix")
    subprocess.run([ROOT / "dev", "install", folder / "before"], check=True)
    return (folder / "before").rename(folder / "after")


def libraries_of(program):
    return subprocess.check_output(["ldd", program], text=True)


def test_installed_programs(prefix, project):
    assert {path.name for path in (prefix / "bin").iterdir()} == {
        path.name for path in program("jevbridge").parent.glob("jevbridge*") if path.is_file()
    }
    assert str(prefix) in libraries_of(prefix / "bin/jevbridge")
    project.run(prefix / "bin/jevbridge", "run", "--url", DEMO, "--goal", 'expect "From"')


@pytest.mark.parametrize("package", ["jevbridge", "jevbridge-static"])
def test_c_with_pkg_config(prefix, project, package):
    search = next(prefix.rglob("pkgconfig"))
    flags = project.build("pkg-config", "--cflags", "--libs", package, PKG_CONFIG_PATH=search)
    strict = ["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror"]
    project.build("cc", *strict, EXAMPLES / "c/book.c", *flags.split(), "-o", "book")
    assert project.books_a_train("./book")
    assert ("libjevbridge" in libraries_of(project.folder / "book")) == (package == "jevbridge")


def test_cpp_with_cmake(prefix, project):
    project.build("cmake", "-S", EXAMPLES / "cpp", "-B", "out", f"-DCMAKE_PREFIX_PATH={prefix}")
    project.build("cmake", "--build", "out")
    assert project.books_a_train("out/book")
    assert project.books_a_train("out/book-static")


def test_cpp_as_a_meson_subproject(project):
    shutil.copytree(EXAMPLES / "cpp", project.folder, dirs_exist_ok=True)
    project.build("git", "clone", "--quiet", GIT_URL, "subprojects/jevbridge")
    project.build("meson", "setup", "out", "--buildtype=plain", "--force-fallback-for=jevbridge")
    project.build("meson", "compile", "-C", "out", "-j", "2")
    assert project.books_a_train("out/book")


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_python(project, source):
    project.build(sys.executable, "-m", "venv", "venv")
    if source == "wheel":
        project.build("venv/bin/pip", "wheel", ROOT, JEVBRIDGE_BUILD_DIR=BUILD)
        project.build("venv/bin/pip", "install", *project.folder.glob("*.whl"))
    else:
        project.build("venv/bin/pip", "install", f"git+{GIT_URL}")
    project.write_readme_example("python", "example.py")
    assert project.run("venv/bin/python", "example.py") == "completed\n"
    assert project.books_a_train("venv/bin/python", EXAMPLES / "python/book.py")
    project.run("venv/bin/jevbridge", "run", "--url", DEMO, "--goal", 'expect "From"')
    for part in ("libjevbridge.so.1", "bin/jevbridge"):
        needs = libraries_of(next(project.folder.rglob(f"_bundle/**/{part}")))
        assert not re.search(r"lib(fmt|utf8proc|boost|csv)\S* => /(usr|lib)", needs)


@pytest.mark.parametrize("source", ["tarball", "git"])
def test_node(project, source):
    (project.folder / "package.json").write_text("{}")
    package = f"git+{GIT_URL}"
    if source == "tarball":
        packed = project.build("npm", "pack", ROOT / "bindings/node", JEVBRIDGE_BUILD_DIR=BUILD)
        package = packed.split()[-1]
    project.build("npm", "install", "--no-audit", package)
    project.write_readme_example("node", "example.mjs")
    assert project.run("node", "example.mjs") == "completed\n"
    project.run("node_modules/.bin/jevbridge", "run", "--url", DEMO, "--goal", 'expect "From"')
    assert project.books_a_train("node", shutil.copy(EXAMPLES / "node/book.mjs", project.folder))


@pytest.mark.parametrize("source", ["path", "installed", "git"])
def test_rust(prefix, project, source):
    place = ["--git", GIT_URL] if source == "git" else ["--path", ROOT / "bindings/rust"]
    variables = {
        "path": {"JEVBRIDGE_BUILD_DIR": BUILD},
        "installed": {"PKG_CONFIG_PATH": next(prefix.rglob("pkgconfig"))},
        # Inside cargo's clone, the sources have the paths that the compile cache knows.
        "git": {"JEVBRIDGE_BUILD_DIR": "build"},
    }[source]
    project.build("cargo", "init", "--name", "example", "--vcs", "none")
    project.build("cargo", "add", "jevbridge", *place)
    project.write_readme_example("rust", "src/main.rs")
    (project.folder / "src/bin").mkdir()
    shutil.copy(EXAMPLES / "rust/src/main.rs", project.folder / "src/bin/book.rs")
    project.build("cargo", "build", "--target-dir", CACHE / "cargo", **variables)
    assert project.run(CACHE / "cargo/debug/example") == "Completed\n"
    assert project.books_a_train(CACHE / "cargo/debug/book")
