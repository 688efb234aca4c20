import subprocess
from pathlib import Path

from tests.support import clean_environment, program


def test_the_plugins_buy_only_on_a_yes(home, site, shop):
    ended = subprocess.run(
        ["node", Path(__file__).with_name("plugins.test.mjs")],
        env=clean_environment(home, SERVER=program("jevbridge-mcp"), SHOP=shop),
        capture_output=True,
        text=True,
        check=False,
    )
    assert ended.returncode == 0, ended.stdout + ended.stderr
    assert len(site.received("/order")) == 1
