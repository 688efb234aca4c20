from urllib.parse import urlsplit

import jevbridge
from tests.chat.proxy import securing
from tests.standin.server import make_certificate
from tests.support import clean_environment


def test_a_browser_is_driven_over_wss_with_large_messages(running_chromium, site, home):
    certificate, key = make_certificate(home)
    plain = urlsplit(running_chromium.socket_url)
    url = site.page(
        "/", "<p>Some words to carry" * 5000 + "<button onclick=fetch('/end')>End</button>"
    )
    with securing(plain.port, certificate, key) as secure:
        settings = {"JEVBRIDGE_CDP_URL": f"wss://{secure.address}{plain.path}"}
        environment = clean_environment(home, SSL_CERT_FILE=certificate)
        with jevbridge.Engine(settings, environment=environment) as engine:
            outcome = engine.run_task(url=url, goal='click "End"; expect "Some words"')
    assert outcome.status == "completed", outcome.reason
    assert len(site.received("/end")) == 1
