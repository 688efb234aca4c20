"""What a page can reach. Each way out leads to a second loopback server, which must get nothing."""

import json
import socket

import pytest

import jevbridge
from tests.guard.servers import Proxy, serving
from tests.support import Response

# Each makes a tab show the page at TARGET once "Go" is clicked.
NAVIGATIONS = {
    "link": "<a href=TARGET>Go</a>",
    "script": "<button onclick=\"location='TARGET'\">Go</button>",
    "form post": "<form method=post action=TARGET><button>Go</button></form>",
    "redirect": "<a href=/redirect>Go</a>",
    "meta refresh": "<a href=/refresh>Go</a>",
    "popup": "<button onclick=\"window.open('TARGET')\">Go</button>",
    "popup without opener": "<a target=_blank rel=noopener href=TARGET>Go</a>",
    "frame that steers its tab": '<iframe srcdoc="<a target=_top href=TARGET>Go</a>"></iframe>',
}

# Each tries TARGET, and settles when it has succeeded or failed.
REQUESTS = """
const element = (tag, set) => new Promise((done) => document.body.append(
  Object.assign(document.createElement(tag), set, {onload: done, onerror: done})));
const message = (from) => new Promise((done) => { from.onmessage = done; });
const ways = {
  image: (url) => element('img', {src: url}),
  script: (url) => element('script', {src: url}),
  style: (url) => element('link', {rel: 'stylesheet', href: url}),
  prefetch: (url) => element('link', {rel: 'prefetch', href: url}),
  frame: (url) => element('iframe', {src: url}),
  fetch: (url) => fetch(url, {method: 'POST', mode: 'no-cors', keepalive: true}),
  redirect: (url) => fetch('/bounce?to=' + url, {mode: 'no-cors'}),
  events: (url) => new Promise((done) => {
    const source = new EventSource(url);
    source.onerror = () => done(source.close());
  }),
  socket: (url) => new Promise((done) => {
    new WebSocket(url.replace('http', 'ws')).onclose = done;
  }),
  worker: (url) => message(new Worker('/worker.js?' + url)),
  shared: (url) => message(new SharedWorker('/worker.js?' + url).port),
  service: (url) => navigator.serviceWorker.register('/worker.js?' + url).then(
    () => navigator.serviceWorker.ready),
};
const tried = Object.entries(ways).map(async ([way, go]) => go('TARGET' + way));
Promise.allSettled(tried).then(() => document.body.append('Tried all'));
"""
WORKER = """const tried = fetch(location.search.slice(1), {mode: 'no-cors'}).catch(() => {});
self.oninstall = (event) => event.waitUntil(tried);
self.onconnect = (event) => tried.then(() => event.ports[0].postMessage(1));
tried.then(() => self.postMessage?.(1));"""
WAYS = "image script style prefetch frame fetch redirect events socket worker shared service"


def navigating(site, way, target):
    site.page("/redirect", "", 302, {"Location": target})
    site.page("/refresh", f'<meta http-equiv=refresh content="0;url={target}">')
    return site.page(
        "/" + way.replace(" ", "-") + ".html", NAVIGATIONS[way].replace("TARGET", target)
    )


def requesting(site, target):
    site.route("/bounce", lambda request: Response("", 302, {"Location": request.query["to"]}))
    site.page("/worker.js", WORKER, headers={"Content-Type": "text/javascript"})
    return site.page("/", f"<body><script>{REQUESTS.replace('TARGET', target)}</script>")


def try_all(engine, url, **task):
    outcome = engine.run_task(url, 'expect "Tried all"', step_timeout_ms=20_000, **task)
    assert outcome.status == "completed", outcome.reason
    return outcome


def assert_each_way_is_refused(engine, site, other_site, ways, cause, **lists):
    with engine.open(site.url("/start"), **lists) as session:
        for way in ways:
            url = navigating(site, way, other_site.url("/away"))
            outcome = session.run_task('click "Go"; expect "ok"', url=url, **lists)
            assert (outcome.status, other_site.requests) == ("blocked", []), way
            assert cause in outcome.reason, way


def test_no_tab_leaves_the_allowed_domains(engine, site, other_site):
    cause, lists = "localhost is not in allowedDomains", {"allowed_domains": ["127.0.0.1"]}
    assert_each_way_is_refused(engine, site, other_site, NAVIGATIONS, cause, **lists)


def test_no_tab_reaches_a_prohibited_domain(engine, site, other_site):
    ways = ["form post", "redirect", "popup without opener"]
    cause, lists = "localhost is in prohibitedDomains", {"prohibited_domains": ["LOCALHOST."]}
    assert_each_way_is_refused(engine, site, other_site, ways, cause, **lists)


def test_allowed_domains_leave_a_pages_own_requests_alone(engine, site, other_site):
    try_all(engine, requesting(site, other_site.url()), allowed_domains=["127.0.0.1"])
    assert {each.path[1:] for each in other_site.requests} == set(WAYS.split())


def test_no_request_of_any_kind_reaches_a_prohibited_domain(engine, site, other_site):
    outcome = try_all(engine, requesting(site, other_site.url()), prohibited_domains=["localhost"])
    assert other_site.requests == []
    assert any("localhost is in prohibitedDomains" in note for note in outcome.notes)


def test_controls_of_a_frame_outside_the_allowed_domains_are_not_offered(engine, site, other_site):
    frame = other_site.page("/", "<button>Theirs</button>")
    url = site.page("/", f"<button>Ours</button><iframe src={frame}></iframe>")
    with engine.open(url, allowed_domains=["127.0.0.1"]) as session:
        assert [each.name for each in session.observe().controls] == ["Ours"]


def test_a_task_narrows_the_operators_lists_and_never_widens_them(make_engine, site, other_site):
    engine = make_engine(JEVBRIDGE_ALLOWED_DOMAINS="127.0.0.1")
    outcome = engine.run_task(other_site.url(), 'expect "ok"', allowed_domains=["localhost"])
    assert outcome.status == "blocked"
    assert "JEVBRIDGE_ALLOWED_DOMAINS" in outcome.reason
    assert other_site.requests == []


def test_one_sessions_lists_do_not_bind_another(engine, site, other_site):
    with engine.open(site.url(), allowed_domains=["127.0.0.1"]):
        assert engine.run_task(other_site.url(), 'expect "ok"').status == "completed"


def test_a_public_page_cannot_reach_loopback_even_over_an_open_connection(engine, site, other_site):
    """The page is public in that a proxy serves it, under a name that only the proxy knows."""
    site.page("/", f"<img src={other_site.url('/inner')}><a href={other_site.url()}>Go</a>")
    with serving(Proxy(site).http) as proxy:
        network = {"proxy": proxy.address, "proxy_bypass": ["localhost"]}
        with engine.open(site.url(), **network) as session:
            other_site.wait_for("/inner")
            public = f"http://shop.invalid:{site.port}/"
            outcome = session.run_task('click "Go"', url=public)
    assert outcome.status == "blocked"
    assert "localhost is a loopback address" in outcome.reason
    assert len(other_site.requests) == 1


def test_webrtc_sends_no_datagram(engine, site):
    with socket.socket(type=socket.SOCK_DGRAM) as listener:
        listener.bind(("127.0.0.1", 0))
        listener.setblocking(False)
        servers = json.dumps([{"urls": f"stun:127.0.0.1:{listener.getsockname()[1]}"}])
        script = f"""const peer = new RTCPeerConnection({{iceServers: {servers}}});
            peer.onicecandidate = (event) => event.candidate || document.body.append('Tried all');
            peer.createDataChannel(''); peer.setLocalDescription();"""
        try_all(engine, site.page("/", f"<body><script>{script}</script>"))
        with pytest.raises(BlockingIOError):
            listener.recv(1)


def test_a_web_page_leads_to_no_file_or_browser_page(engine, site, tmp_path):
    private = tmp_path / "private.html"
    private.write_text("<h1>Private</h1>")
    with engine.open(site.url()) as session:
        for url in (private.as_uri(), "chrome://version", f"view-source:{site.url()}"):
            for operation in ("navigate", "new_tab"):
                answer = session.act(operation, text=url, allow_risky=["offsite"])
                assert (answer.result, answer.url) == ("forbidden", site.url())


def test_a_start_file_reaches_its_own_folder_and_no_other(engine, site, tmp_path):
    folder = tmp_path / "my site"
    (folder / "scripts").mkdir(parents=True)
    (tmp_path / "my site 2").mkdir()
    for name in ("my site/scripts/own.js", "outside.js", "my site 2/sibling.js", "linked.js"):
        (tmp_path / name).write_text(f"new Image().src = '{site.url('/ran')}?name={name}'")
    (folder / "link.js").symlink_to(tmp_path / "linked.js")
    (tmp_path / "outside.html").write_text("<h1>Outside</h1>")
    sources = ["../outside.js", "../my site 2/sibling.js", "link.js", "scripts/own.js"]
    scripts = "".join(f'<script src="{source}"></script>' for source in sources)
    (folder / "index.html").write_text(f"{scripts}<a href=../outside.html>Go</a>")

    outcome = engine.run_task(folder / "index.html", 'click "Go"; expect "Outside"')
    assert outcome.status == "blocked"
    assert "the start file's folder" in outcome.reason
    assert [each.query["name"] for each in site.requests] == ["my site/scripts/own.js"]


class TestUntrustedCaller:
    def test_needs_the_operators_leave_for_loopback(self, engine, site):
        outcome = engine.run_task(site.url(), 'expect "ok"', untrusted_caller=True)
        assert outcome.status == "blocked"
        assert "--allow-private localhost" in outcome.reason
        assert site.requests == []

    @pytest.mark.parametrize("agreed", [True, False])
    def test_may_have_a_persons_consent_instead(self, engine, site, agreed):
        asked = []
        outcome = engine.run_task(
            site.url(),
            'expect "ok"',
            untrusted_caller=True,
            allow_risky=["offsite"],
            on_approval=lambda approval: asked.append(approval.action_label) or agreed,
        )
        assert asked == [f"open 127.0.0.1:{site.port}, a loopback address"]
        assert (outcome.status == "completed") == bool(site.requests) == agreed

    def test_opens_no_file_whoever_agrees(self, engine, tmp_path):
        (page := tmp_path / "page.html").write_text("ok")
        outcome = engine.run_task(page, 'expect "ok"', untrusted_caller=True, on_approval=bool)
        assert outcome.status == "blocked"

    def test_cannot_widen_its_reach_by_a_detour(self, engine, site):
        url = f"http://shop.invalid:{site.port}/"
        for detour in (
            {"host_mappings": {"shop.invalid": "127.0.0.1"}},
            {"proxy": site.origin},
            {"ignore_https_errors": True},
        ):
            outcome = engine.run_task(url, 'expect "ok"', untrusted_caller=True, **detour)
            assert outcome.status == "blocked", detour
            assert "The operator can allow it with" in outcome.reason
        assert site.requests == []

    def test_may_use_what_the_operator_allowed_but_not_to_divert_a_secret(self, make_engine, site):
        engine = make_engine(
            JEVBRIDGE_ALLOW_PRIVATE="localhost",
            JEVBRIDGE_SECRET_PIN="918273",
            JEVBRIDGE_SECRET_DOMAINS_PIN="bank.invalid",
        )
        site.page("/", "<input aria-label=PIN oninput=\"fetch('/typed')\">")
        url, mappings = f"http://bank.invalid:{site.port}/", {"bank.invalid": "127.0.0.1"}
        with engine.open(url, untrusted_caller=True, host_mappings=mappings) as session:
            outcome = session.run_task('type {PIN} into "PIN"', untrusted_caller=True)
        assert outcome.status == "blocked", outcome.reason
        assert site.received("/typed") == []


def test_a_pattern_that_is_no_host_is_a_usage_error(engine, site):
    with pytest.raises(jevbridge.UsageError, match="allowedDomains"):
        engine.open(site.url(), allowed_domains=["example.*"])
