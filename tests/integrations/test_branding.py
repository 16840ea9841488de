"""An operator's colour, logo and own limits, from where they are set to its players' page."""

import re
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.test.client import BOUNDARY, encode_multipart

from casino.api import sizes
from casino.event_log.models import Event
from casino.operators import logos, origins
from casino.operators.models import Logo, Operator
from games.models import Table
from tests.client.test_operator import told
from tests.harness.office import hire, inputs, session, url

IMAGES = {it.suffix[1:]: it.read_bytes() for it in (Path(__file__).parent / "logos").iterdir()}
TYPES = {"png": "image/png", "jpeg": "image/jpeg", "webp": "image/webp", "svg": "image/svg+xml"}
LARGEST = IMAGES["svg"].ljust(logos.MAX_BYTES)
BAD = {
    "empty": (b"", "is empty"),
    "too large": (LARGEST + b" ", "too large.*48 KiB"),
    "text": (b"hello", "another kind"),
    "gif": (b"GIF89a\1\0\1\0\0\0\0;", "another kind"),
    "html": (b"<html><svg xmlns='http://www.w3.org/2000/svg'/></html>", "another kind"),
    "no namespace": (b"<svg/>", "another kind"),
    "unknown encoding": (b"<?xml version='1.0' encoding='none'?><svg/>", "another kind"),
    "wide encoding": (b"<?xml version='1.0' encoding='big5'?><svg/>", "another kind"),
    **{f"cut {kind}": (content[:-4], "damaged") for kind, content in IMAGES.items()},
}
FORM = {"name": "Acme", "tables": ["*"], "currencies": ["*"], "reason": "A new look"}
PAGE = url(Operator, "change", "acme")


def upload(content):
    return SimpleUploadedFile("logo.png", content, "image/png")


def branding(client, path="/play/acme"):
    shown = told(client, path)
    return shown["colour"], shown["logo"], shown["owns_limits"]


@pytest.mark.parametrize("kind", TYPES)
def test_a_logo_is_served_as_what_it_is(staff, kind):
    staff.post(url(Operator, "add"), FORM | {"slug": "Acme", "logo": upload(IMAGES[kind])})
    answer = staff.get(told(staff, "/play/acme")["logo"])
    assert (answer.content, answer["Content-Type"]) == (IMAGES[kind], TYPES[kind])
    assert answer["X-Content-Type-Options"] == "nosniff"
    assert {"default-src 'none'", "sandbox"} <= set(answer["Content-Security-Policy"].split("; "))
    assert "immutable" in answer["Cache-Control"]
    assert "Vary" not in answer


def test_staff_set_keep_replace_and_remove_it_all(acme, staff):
    def save(**fields):
        assert staff.post(PAGE, FORM | fields).status_code == 302
        return Event.objects.filter(action="operator_changed", operator="acme").latest("id")

    look = {"colour": " #0A7 ", "owns_limits": "on"}
    first = save(**look, logo=upload(IMAGES["png"]))
    colour, logo, owns_limits = branding(staff)
    assert (colour, owns_limits) == ("#00aa77", True)
    assert first.before == {"colour": "", "logo": None, "owns_limits": False}
    assert first.after["logo"] == f"image/png {Logo.objects.get().digest}"
    assert branding(staff, "/") == (None, None, False)
    assert logo in staff.get(PAGE).text
    assert logo in session(hire("auditor")).get(PAGE).text

    assert save(**look) == save(**look, logo=upload(IMAGES["png"])) == first
    assert set(save(**look, logo=upload(IMAGES["svg"])).after) == {"logo"}
    assert branding(staff)[1] != logo
    assert staff.get(logo)["Cache-Control"] == "no-cache"

    assert save(colour="", remove_logo="on").after == first.before
    assert branding(staff) == (None, None, False)
    assert staff.get(logo).status_code == 404


def test_a_logo_outlasts_mistakes_elsewhere_in_the_form(staff):
    add, form = url(Operator, "add"), FORM | {"slug": "acme"}
    page = staff.post(add, form | {"colour": "green?", "logo": upload(LARGEST)})
    assert "is kept" in page.text
    page = staff.post(add, form | inputs(page) | {"reason": ""})
    assert not Logo.objects.exists()
    staff.post(add, form | inputs(page))
    assert bytes(Logo.objects.get().content) == LARGEST
    assert not [key for key in staff.session.keys() if "logo" in key]  # noqa: SIM118

    stale = staff.post(PAGE, FORM | {"kept_logo": inputs(page)["kept_logo"]})
    assert "Choose the file again" in stale.text


def test_removing_a_logo_outlasts_a_mistake(acme, staff):
    page = staff.post(PAGE, FORM | {"colour": "green?", "remove_logo": "on"})
    assert re.search(r'name="remove_logo"[^>]* checked', page.text)


def test_the_front_page_has_the_houses(staff):
    look = {"colour": "0a7f3c", "owns_limits": "on", "logo": upload(IMAGES["svg"])}
    staff.post(url(Operator, "change", "house"), FORM | look)
    assert branding(staff, "/") == ("#0a7f3c", Logo.objects.get(operator="house").url, True)


def test_a_form_from_before_the_logo_changed_saves_nothing(acme, staff):
    form = FORM | {"seen": staff.get(PAGE).context["seen"]}
    staff.post(PAGE, form | {"logo": upload(IMAGES["png"])})
    late = staff.post(PAGE, form | {"logo": upload(IMAGES["svg"])}, follow=True)
    assert "Someone changed this" in late.text
    assert Logo.objects.get().media_type == "image/png"


@pytest.mark.parametrize("fault", BAD)
def test_a_bad_file_changes_nothing(acme, staff, tmp_path, fault):
    content, complaint = BAD[fault]
    staff.post(PAGE, FORM | {"logo": upload(IMAGES["png"])})
    before = branding(staff)
    (tmp_path / "logo.png").write_bytes(content)
    with pytest.raises(CommandError, match=f"--logo will not do.*{complaint}") as refused:
        call_command("create_operator", "zenith", "--logo", tmp_path / "logo.png")
    page = staff.post(PAGE, FORM | {"colour": "fff", "logo": upload(content)})
    (message,) = page.context["adminform"].form.errors["logo"]
    assert str(refused.value).endswith(message)
    assert (branding(staff), Operator.objects.count()) == (before, 2)


@pytest.mark.parametrize("typed", ["red", "#12", "#12345", "##123", "#1234567", "12g", "fff;x"])
def test_a_bad_colour_is_refused(acme, staff, typed):
    errors = staff.post(PAGE, FORM | {"colour": typed}).context["adminform"].form.errors
    assert errors == {"colour": ["Give three or six hex digits, such as #0a7 or #0a7f3c."]}
    with pytest.raises(CommandError, match="--colour will not do: Give three"):
        call_command("create_operator", "zenith", "--colour", typed)


def test_the_command_brands_an_operator(database, client, tmp_path):
    file = tmp_path / "logo"
    arguments = ["acme", "--colour", "0A 7F 3C", "--logo", file, "--owns-limits"]
    with pytest.raises(CommandError, match=r"--logo will not do: Cannot read.*No such file"):
        call_command("create_operator", *arguments)
    file.write_bytes(LARGEST)
    call_command("create_operator", *arguments)
    colour, logo, owns_limits = branding(client)
    assert (colour, client.get(logo).content, owns_limits) == ("#0a7f3c", LARGEST, True)
    logged = Event.objects.get(action="operator_added").after
    assert (logged["colour"], logged["logo"]) == (colour, str(Logo.objects.get()))


def test_the_page_does_not_read_the_image(acme, staff, count_statements):
    staff.post(PAGE, FORM | {"logo": upload(IMAGES["png"])})
    with count_statements() as statements:
        assert branding(staff)[1]
    assert not [it for it in statements if '"content"' in it]


def test_the_largest_logo_fits_in_a_request_with_a_full_form(database):
    full = {"frame_origins": "x" * origins.MAX_CHARACTERS, "reason": "x" * 500}
    full["tables"] = list(Table.objects.values_list("slug", flat=True))
    body = encode_multipart(BOUNDARY, FORM | full | {"logo": upload(LARGEST)})
    assert len(body) < sizes.MAX_BODY_BYTES
