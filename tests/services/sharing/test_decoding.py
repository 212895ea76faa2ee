"""Bytes become the text that was saved, and a file finds what it was imported as before."""

import unicodedata

import pytest
from sharing_kit import FORMAT_1, add_npc, arriving, load

from starguild_desktop.services.sharing.imports import importing
from starguild_desktop.services.system.work import finish

WESTERN = ("Señor", "Zoë’s café", "Ørn – the Elder")
OTHERS = ("Ольга", "Łowca", "星", "דוד", "Nyx 🚀")


def preview(workspace, path):
    return finish(importing.preview(workspace, path))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_a_short_unicode_sheet_is_read_as_unicode(workspace, tmp_path, encoding):
    file = tmp_path / "short.csv"
    for name in (*WESTERN, *OTHERS):
        file.write_bytes(f"Name,Intellect\nGoon,−2\n{name},3\n".encode(encoding))
        plan = preview(workspace, file)
        read = [(each.document.name, each.document.abilities.intellect) for each in plan.arrivals]
        assert read == [("Goon", -2), (name, 3)]
        assert not plan.bundle.remarks


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_western_sheet_is_read_and_the_guess_is_told(workspace, tmp_path, line_end):
    file = tmp_path / "excel.csv"
    file.write_bytes(line_end.join(("Name", *WESTERN)).encode("cp1252"))
    assert tuple(each.name for each in arriving(workspace, file)) == WESTERN
    assert "read as Western (Windows)" in preview(workspace, file).bundle.remarks[0]


@pytest.mark.parametrize(
    "written", ["Café\N{NO-BREAK SPACE}owner", unicodedata.normalize("NFD", "Café owner")]
)
def test_a_row_with_a_look_alike_name_is_the_npc_that_is_here(workspace, tmp_path, written):
    here = add_npc(workspace, "Café owner")
    file = tmp_path / "npcs.csv"
    file.write_text(f"Name\n{written}\n", "utf-8")
    assert preview(workspace, file).arrivals[0].document.id == here.id


def test_an_exact_name_is_paired_before_a_look_alike(workspace, tmp_path):
    here = add_npc(workspace, "José")
    file = tmp_path / "npcs.csv"
    file.write_text("Name\nJose\nJosé\n", "utf-8")
    assert [each.document.id == here.id for each in preview(workspace, file).arrivals] == [False, True]


def test_a_typed_pack_keeps_the_id_that_earlier_releases_gave_it(workspace):
    (arrival,) = load(workspace, FORMAT_1 / "typed-pack.toml").arrivals
    assert arrival.document.id == "1c6dd32fd9b42d12d85769c71555301d"
