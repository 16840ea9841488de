import gzip
import re

import pytest

from client import assets


def test_the_page_allows_only_its_own_host_and_nothing_inline(database, client):
    answer = client.get("/")
    policy = dict(rule.split(" ", 1) for rule in answer["Content-Security-Policy"].split("; "))
    assert policy["default-src"] == "'none'"
    assert policy.pop("require-trusted-types-for") == "'script'"
    assert set(policy.values()) == {"'none'", "'self'"}
    assert not answer.cookies


def test_every_file_is_served_compressed_for_good_and_names_no_other_host(client):
    assert len(assets.files()) > 20
    for name, content in assets.files().items():
        answer = client.get(assets.url(name), headers={"Accept-Encoding": "gzip"})
        assert "immutable" in answer["Cache-Control"]
        assert len(content) < 400 or gzip.decompress(answer.content) == content
        hosts = set(re.findall(r"https?://[^\s\"']+", content.decode()))
        assert hosts <= {"http://www.w3.org/2000/svg"}


@pytest.mark.parametrize("path", ["/assets/old/js/main.js", assets.url("../../views.py")])
def test_nothing_else_is_served_or_kept(client, path):
    answer = client.get(path)
    assert (answer.status_code, "immutable" in answer.get("Cache-Control", "")) == (404, False)


@pytest.mark.parametrize(
    ("address", "accepted", "language"),
    [("/?locale=ES-mx", "de", "es"), ("/", "de-AT,en", "de"), ("/?locale=..", "", "en")],
)
def test_the_page_names_its_modules_and_one_language_ahead(
    database, client, address, accepted, language
):
    page = client.get(address, headers={"Accept-Language": accepted}).text
    assert re.findall(r"languages/(\w+)", page) == [language]
    assert assets.url("js/table/send-move.js") in page
