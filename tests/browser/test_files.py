from pathlib import Path

import pytest

from tests.browser.hands import notices
from tests.support import Response

PDF = b"%PDF-1.4\n%%EOF\n"
SEND = (
    "<script>const send = (file) =>"
    "fetch('/file?name=' + file.name, {method: 'POST', body: file})</script>"
)
PICK = (
    "const i = document.createElement(`input`); i.type = `file`; "
    "i.onchange = () => send(i.files[0]); i.click()"
)


def attachment(name):
    return {"Content-Disposition": f'attachment; filename="{name}"'}


@pytest.fixture
def cv(tmp_path):
    (tmp_path / "cv.txt").write_text("my life")
    return {"value_name": "cv", "files": {"cv": str(tmp_path / "cv.txt")}}


@pytest.mark.parametrize(
    "html",
    [
        "<label>CV <input type=file onchange='send(files[0])'></label>",
        f"<button onclick='{PICK}'>CV</button>",
        f"<button onclick='setTimeout(() => {{ {PICK} }}, 50)'>CV</button>",
        "<div role=button ondragover='return false' "
        "ondrop='send(event.dataTransfer.files[0]); return false'>CV</div>",
    ],
    ids=["input", "chooser", "late chooser", "drop zone"],
)
def test_a_file_is_uploaded(visit, site, cv, html):
    visit(html + SEND).do("upload", "CV", **cv)
    assert [(sent.query["name"], sent.body) for sent in site.received("/file")] == [
        ("cv.txt", b"my life")
    ]


def test_a_chooser_in_a_frame_of_another_site_gets_the_file(visit, other_site, cv):
    frame = other_site.page("/frame", f"<button onclick='{PICK}'>CV</button>{SEND}")
    page = visit(f"<iframe src={frame}></iframe>")
    page.do("upload", "CV", allow_risky=["offsite"], **cv)
    assert [sent.body for sent in other_site.received("/file")] == [b"my life"]


def test_a_target_that_takes_no_file_fails(visit, cv):
    result = visit("<button>CV</button>").attempt("upload", "CV", **cv)
    assert (result.result, len(result.tabs)) == ("failed", 1)


@pytest.mark.parametrize(
    "html",
    [
        "<a href=/report>Get</a>",
        "<a href=/report target=_blank>Get</a>",
        "<a href=/report download>Get</a>",
        "<a href=/report.pdf>Get</a>",
        "<a href=/report.pdf target=_blank>Get</a>",
        "<form method=post action=/report.pdf><button>Get</button></form>",
        "<button onclick='blob().then((href) => Object.assign(document.createElement(`a`), "
        "{href, download: `report.pdf`}).click())'>Get</button>",
    ],
    ids=["link", "new tab", "attribute", "inline", "inline in a tab", "posted", "blob"],
)
def test_a_download_is_complete_when_the_action_ends(visit_afresh, site, tmp_path, html):
    def slowly():
        yield PDF[:5]
        site.closed.wait(0.1)
        yield PDF[5:]

    site.route(
        "/report",
        lambda _: Response(
            slowly(), headers=attachment("report.pdf") | {"Content-Type": "application/pdf"}
        ),
    )
    site.page("/report.pdf", PDF, headers={"Content-Type": "application/pdf"})
    page = visit_afresh(
        html + "<script>const blob = async () => "
        "URL.createObjectURL(await (await fetch('/report.pdf')).blob())</script>",
        download_dir=str(tmp_path / "new"),
    )
    result = page.do("click", "Get", allow_risky=["write"])
    assert [(file.name, Path(file.path).read_bytes()) for file in result.downloads] == [
        ("report.pdf", PDF)
    ]
    assert len(site.received("/report") + site.received("/report.pdf")) == 1
    assert [tab.url for tab in result.tabs] == [site.url("/")]


def test_a_pdf_that_the_page_made_and_shows_is_downloaded(visit_afresh, tmp_path):
    page = visit_afresh(
        "<button onclick='window.open(window.URL.createObjectURL("
        "new Blob([`%PDF-1.4`], {type: `application/pdf`})))'>Get</button>",
        download_dir=str(tmp_path),
    )
    assert [Path(file.path).read_bytes() for file in page.do("click", "Get").downloads] == [
        b"%PDF-1.4"
    ]


def test_a_download_stays_in_its_folder_and_overwrites_nothing(visit_afresh, site, tmp_path):
    folder = tmp_path / "downloads"
    folder.mkdir()
    (folder / "a.txt").write_text("mine")
    names = ["a.txt", "a.txt", "../escape.bin", ".hidden", "x" * 300 + ".txt"]
    for index, name in enumerate(names):
        site.page(f"/{index}", "theirs", headers=attachment(name))
    links = "".join(f"<a href=/{index}>Get {index}</a> " for index in range(len(names)))
    page = visit_afresh(links, download_dir=str(folder))
    for index in range(len(names)):
        page.do("click", f"Get {index}")
    saved = {path.name: path.read_text() for path in folder.iterdir()}
    assert list(tmp_path.iterdir()) == [folder]
    assert (saved.pop("a.txt"), list(saved.values())) == ("mine", ["theirs"] * len(names))
    assert {"a (1).txt", "a (2).txt"} < saved.keys()
    assert not any(name.startswith(".") for name in saved)


def test_neither_a_fetch_nor_a_broken_transfer_is_a_download(visit_afresh, site, tmp_path):
    site.page("/report.pdf", PDF, headers={"Content-Type": "application/pdf"})
    cut = attachment("cut.bin") | {"Content-Length": "9000", "Content-Type": "application/zip"}
    site.route("/cut", lambda _: Response(iter([b"start"]), headers=cut))
    page = visit_afresh(
        "<button onclick='fetch(`/report.pdf`)'>Peek</button><a href=/cut>Get</a>",
        download_dir=str(tmp_path),
    )
    assert page.do("click", "Peek").downloads == []
    result = page.do("click", "Get")
    assert result.downloads == []
    assert "cut.bin was not downloaded" in notices(result, "download")[0]
