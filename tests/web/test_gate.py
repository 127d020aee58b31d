"""Hosts, origins, headers, sizes, the pages, and text that must stay text."""

import io
import threading
import zipfile
from contextlib import closing, contextmanager

import pytest
from fastapi import UploadFile
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from starlette.testclient import TestClient

from folkmoot import InputError
from folkmoot.store.accounts import Quota
from folkmoot.web.app import build_app
from folkmoot.web.site import Settings, Site
from folkmoot.web.uploads import MOST_SCANNED_PAGES, checked_upload, plain_name
from tests.reading.test_ocr import NOTICE, column, saved, scan

FRIEND = "https://notes.example.org"


@contextmanager
def visiting(folder, **options):
    with closing(Site(Settings(folder / "home", pages=folder / "pages", **options))) as site:
        headers = {"Authorization": f"Bearer {site.accounts.new_token(site.accounts.first())}"}
        yield TestClient(build_app(site), "http://localhost:8001", headers=headers)


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    options = {"hosts": frozenset({"moot.example.org"}), "origins": frozenset({FRIEND})}
    with visiting(tmp_path_factory.mktemp("gate"), upload_bytes=2_000_000, **options) as found:
        yield found


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "127.0.0.1:8001"}, 200),
        ({"Host": "[::1]:8001"}, 200),
        ({"Host": "Moot.example.org", "Origin": "https://moot.example.org"}, 200),
        ({"Host": "other.example.org"}, 403),
        ({"Host": "localhost.example.org"}, 403),
        ({"Host": "[bad"}, 403),
        ({"Origin": "http://localhost:8001"}, 200),
        ({"Origin": FRIEND, "Sec-Fetch-Site": "cross-site"}, 200),
        ({"Origin": "http://localhost:3000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
    ],
)
def test_host_and_origin(client, headers, status):
    assert client.get("/api/v1/session", headers=headers).status_code == status


def test_only_a_listed_site_may_read_answers_and_never_with_cookies(client):
    def preflight(origin):
        asked = {"Origin": origin, "Access-Control-Request-Method": "POST"}
        return client.options("/api/v1/panels", headers=asked).headers

    assert preflight(FRIEND)["access-control-allow-origin"] == FRIEND
    assert "access-control-allow-credentials" not in preflight(FRIEND)
    assert "access-control-allow-origin" not in preflight("https://other.example.org")


@pytest.mark.parametrize("path", ["/", "/healthz", "/api/v1/nothing"])
def test_every_answer_forbids_foreign_and_inline_code(client, path):
    headers = client.get(path).headers
    assert "default-src 'none'; script-src 'self';" in headers["content-security-policy"]
    assert "unsafe" not in headers["content-security-policy"]
    assert headers["x-content-type-options"] == "nosniff"


def test_pages_are_served_once_built(tmp_path):
    with visiting(tmp_path) as client:
        assert "npm run build" in client.get("/").text
        (tmp_path / "pages" / "assets").mkdir(parents=True)
        (tmp_path / "pages" / "index.html").write_text("<p>the workbench")
        (tmp_path / "pages" / "assets" / "a.js").write_text("let a")
        (tmp_path / "beside.txt").write_text("private")
        for path in ("/", "/studies/p1/run", "/%2e%2e/beside.txt", "/%00"):
            assert client.get(path).text == "<p>the workbench"
        assert client.get("/assets/a.js").headers["content-type"].startswith("text/javascript")
        assert client.get("/assets/old.js").status_code == 404
        assert client.get("/api/v1/nothing").json()["code"] == "not_found"


def test_a_body_of_unannounced_length_is_cut_off(server):
    chunks = (b" " * 100_000 for _ in range(11))
    assert server.stranger.post("/session", content=chunks).status_code == 413


def test_an_upload_of_unannounced_length_is_cut_off(client):
    head = b'--x\r\nContent-Disposition: form-data; name="files"; filename="a.txt"\r\n\r\n'
    body = iter([head, b"word " * 400_001, b"\r\n--x--\r\n"])
    headers = {"Content-Type": "multipart/form-data; boundary=x"}
    answer = client.post("/api/v1/studies", content=body, headers=headers)
    assert "content-length" not in answer.request.headers
    assert (answer.status_code, answer.json()["code"]) == (413, "too_large")


def test_a_call_that_never_ends_is_ended(tmp_path):
    with closing(Site(Settings(tmp_path))) as site, pytest.raises(TimeoutError):
        site.call(wait_forever, seconds=0.1)


def wait_forever(progress):
    threading.Event().wait()


@pytest.mark.parametrize("name", ['"\\ud800"', "NaN", "1e999", "[" * 50 + "]" * 50, "[" * 5000])
def test_json_that_cannot_be_written_back_is_refused(client, name):
    body, headers = f'{{"name": {name}}}', {"Content-Type": "application/json"}
    assert client.post("/api/v1/admin/users", content=body, headers=headers).status_code == 400


def archive(members, packing=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", packing) as written:
        for name, data in members.items():
            written.writestr(name, data)
    return packed.getvalue()


@pytest.fixture(scope="module")
def upload(tmp_path_factory):
    home = tmp_path_factory.mktemp("uploads")
    with closing(Site(Settings(home, upload_bytes=1_000_000))) as site:
        user = site.accounts.add("ann", False, Quota(megabytes=1))
        yield lambda name, data: checked_upload(
            site, user, UploadFile(io.BytesIO(data), filename=name)
        )


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", b"", "^a.txt is empty"),
        ("a.pdf", b"Plain words.", "^a.pdf holds plain text"),
        ("a.txt", b"\x89PNG\r\n", "is a picture"),
        ("a.docx", archive({"word/document.xml": "x"})[:40], "cut off"),
        ("a.docx", archive({"word/document.xml": b" " * 5_000_000}), "unpacks to more than 4 MB"),
        ("a.docx", archive({"word/document.xml": "x"}, zipfile.ZIP_BZIP2), "not packed as Word"),
        ("a.txt", b"word " * 200_001, "quota"),
    ],
    ids=["empty", "misnamed", "picture", "cut", "packed", "bzip2", "quota"],
)
def test_an_upload_is_judged_by_what_it_holds(upload, name, data, cause):
    with pytest.raises(InputError, match=cause):
        upload(name, data)


def test_a_scanned_page_is_marked_and_a_long_scan_is_refused_unread(upload):
    assert upload("a.png", saved(scan(*column(50, 100, *NOTICE)), "PNG")).ocr_pages == (1,)
    first, *others = [Image.new("L", (8, 8))] * (MOST_SCANNED_PAGES + 1)
    for name, form in (("a.tif", "TIFF"), ("a.pdf", "PDF")):
        with pytest.raises(InputError, match=f"^{name} has 21 scanned pages.*folkmoot read"):
            upload(name, saved(first, form, save_all=True, append_images=others))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_an_upload_is_read_in_any_encoding(upload, encoding):
    text = "市政府今天宣布，地铁票价将从下个月起上涨。"
    found = upload("C:\\文件\\方案.txt", f"{text}\r\n".encode(encoding))
    assert (found.name, found.language, found.characters) == ("方案.txt", "zh", len(text))


@settings(derandomize=True, deadline=None)
@given(st.text(st.sampled_from("./\\<>\0\n a中\ud800") | st.characters(), max_size=400))
def test_any_name_becomes_one_plain_name(given_name):
    name = plain_name(given_name)
    assert 0 < len(name.encode()) < 255
    assert not name.startswith(".")
    assert not set(name) & set("/\\<>\0\n")
