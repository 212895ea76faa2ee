import os
import subprocess
import sys
import unicodedata

import pytest
from markdown_it import MarkdownIt
from pypdf import PdfReader
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtPrintSupport import QPrinter
from sharing_kit import AWKWARD, ROOT, add_npc, png

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Document
from starguild_desktop.rules.documents.sheet import Box, Line, Section, Sheet
from starguild_desktop.rules.games.starguild.people.character import Character
from starguild_desktop.rules.games.starguild.scene_kinds import Fight
from starguild_desktop.services import campaigns, library
from starguild_desktop.services.games import GAMES
from starguild_desktop.services.play import Play
from starguild_desktop.services.sharing import sheets
from starguild_desktop.services.sharing.sheets import Printable, Style
from starguild_desktop.services.system.work import finish
from starguild_desktop.ui import theme
from starguild_desktop.ui.printing import output
from starguild_desktop.ui.printing.pages import MARGIN, PAPERS, Layout, lay_out

pytestmark = pytest.mark.usefixtures("qapp")


def pages_of(path):
    # Some fonts borrow their minus from one with no bold. Qt emboldens that by printing it over itself.
    texts = (page.extract_text().replace("−−", "−") for page in PdfReader(path).pages)
    return [" ".join(unicodedata.normalize("NFKC", text).split()) for text in texts]


@pytest.fixture
def printed(tmp_path):
    def printed(*items, paper="A4"):
        output.print_pdf(tmp_path / "out.pdf", items, paper, "Footer")
        return pages_of(tmp_path / "out.pdf")

    return printed


def picture(layout, page):
    image = QImage(*(round(side / 4) for side in layout.size), QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        painter.scale(0.25, 0.25)
        layout.draw(painter, page)
    return image.convertToFormat(QImage.Format.Format_Grayscale8)


def margins_are_clear(layout):
    for page in range(len(layout.pages)):
        image, edge = picture(layout, page), MARGIN // 4 - 3
        with QPainter(image) as painter:
            painter.fillRect(image.rect().adjusted(edge, edge, -edge, -edge + 8), QColor("white"))
        white = image.copy()
        white.fill(QColor("white"))
        if image != white:
            return False
    return True


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("game", GAMES)
def test_everything_in_a_sample_prints_whole_and_inside_the_margins(workspace, printed, game, paper):
    campaigns.open_sample(workspace, GAMES[game])
    firsts = {each.kind: each.id for each in library.listing(workspace)}
    items = [sheets.printable(workspace, library.find(workspace, Document, key)) for key in firsts.values()]
    items += [sheets.party(workspace), sheets.blank(workspace)]
    text = "".join(printed(*items, paper=paper)).replace(" ", "")
    for sheet in (item.sheet for item in items):
        lines = [
            *(line for each in sheet.columns for line in each),
            *(x for s in sheet.sections for x in s.lines),
        ]
        words = [sheet.title, *(part for line in lines for part in (line.label, line.value, line.detail))]
        assert [
            each for each in words if "".join(unicodedata.normalize("NFKC", each).split()) not in text
        ] == []
    assert margins_are_clear(finish(lay_out(items, len(items), paper, "Footer")))


@pytest.mark.parametrize(("paper", "size"), [("A4", (595, 842)), ("Letter", (612, 792))])
@pytest.mark.parametrize("style", [Style.PAGE, Style.CARD])
def test_the_last_word_of_every_long_list_appears(printed, tmp_path, paper, size, style):
    lines = tuple(Line(f"Skill{n}", f"+{n}") for n in range(150))
    wide = Line("W" * 120, "long value " * 60 + "ValueEnd", detail="detail " * 40 + "DetailEnd")
    boxes = Line("Track", boxes=tuple(Box(f"Box{n}", n < 3) for n in range(30)))
    sections = (Section("Odd", (wide, boxes)), Section("Notes", text="word " * 4000 + "NotesEnd"))
    item = Printable(
        Sheet("T" * 120, "Sub", "about " * 300 + "AboutEnd", (lines,) * 5, sections), style, png()
    )
    text = " ".join(printed(item, paper=paper))
    assert (text.count("Skill149"), text.count("word")) == (5, 4000)
    assert all(word in text for word in ("ValueEnd", "DetailEnd", "Box29", "NotesEnd", "AboutEnd"))
    assert tuple(PdfReader(tmp_path / "out.pdf").pages[0].mediabox[2:]) == size
    assert margins_are_clear(finish(lay_out([item], 1, paper, "F" * 120)))


def test_cards_share_pages_at_the_chosen_level(workspace, printed):
    names = ("Rancher", "Assassin", "Aristocrat", "Bartender")
    (page,) = printed(*(sheets.printable(workspace, library.by_name(workspace, name), 3) for name in names))
    assert page.count("Level 3") == 4
    assert "+10 TN 20" in page
    with pytest.raises(Refusal, match="from 0 to 9"):
        sheets.printable(workspace, library.by_name(workspace, "Rancher"), 10)


def test_a_sheet_is_one_page_with_its_portrait_and_a_blank_one_has_no_values(workspace, printed, tmp_path):
    (blank,) = printed(sheets.blank(workspace), paper="Letter")
    assert "Beastmaster" in blank
    assert "+0" not in blank
    dax = workspace.every(Character)[0].but(portrait=workspace.add_portrait(png()))
    assert len(printed(sheets.printable(workspace, dax), paper="Letter")) == 1
    assert b"/Image" in (tmp_path / "out.pdf").read_bytes()


def test_a_scene_prints_as_it_stands(workspace, printed):
    text = " ".join(printed(sheets.printable(workspace, workspace.every(Fight)[0])))
    assert "Round 2" in text
    assert "acting now" in text


def test_paper_is_dark_on_white_in_either_theme(workspace):
    pictures = []
    for look in ("light", "dark"):
        theme.apply(look)
        pictures.append(picture(finish(lay_out([sheets.party(workspace)], 1, "A4", "")), 0))
    pixels = bytes(pictures[1].constBits())
    assert pictures[0] == pictures[1]
    assert min(pixels) < 40
    assert pixels.count(255) > 0.8 * len(pixels)


@pytest.mark.parametrize(
    "word", ["Señor", "Страж", "Φύλακας", "星际公会", "حارس", "שומר", "ผู้คุม", "<b>=1+1</b>"]
)
def test_any_script_prints_or_the_missing_font_is_named(tmp_path, word):
    _, warning = output.print_pdf(tmp_path / "out.pdf", [Printable(Sheet(word))], "A4", "")
    assert "Install Noto Sans" in warning or set(word) <= set(pages_of(tmp_path / "out.pdf")[0])


@pytest.mark.parametrize(("word", "script"), [("नमन", "Devanagari"), ("கடல", "Tamil"), ("ករ", "Khmer")])
def test_a_script_that_needs_shaping_prints_or_its_font_is_named(tmp_path, word, script):
    _, warning = output.print_pdf(tmp_path / "out.pdf", [Printable(Sheet(f"Guard {word}"))], "A4", "")
    assert f"Install Noto Sans {script}." in warning or set(word) <= set(pages_of(tmp_path / "out.pdf")[0])


def test_a_letter_that_no_font_has_is_reported():
    assert "U+10FFFD" in finish(lay_out([Printable(Sheet("\U0010fffd"))], 1, "A4", "")).warning
    assert Layout("A4", missing=set("ก星")).warning.endswith("Install Noto Sans Thai, Noto Sans CJK.")


def test_a_printer_gets_the_pages_asked_for(tmp_path):
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(tmp_path / "spool.pdf"))
    printer.setFromTo(2, 3)
    finish(
        output.send(finish(lay_out([Printable(Sheet(each)) for each in "ABCD"], 4, "Letter", "")), printer)
    )
    assert pages_of(tmp_path / "spool.pdf") == ["B 2 of 4", "C 3 of 4"]


@pytest.mark.parametrize("text", [*AWKWARD, "# a | b", "[x](y) `z` *w*", "1. first"])
def test_markdown_shows_a_users_text_as_typed(workspace, text):
    npc = add_npc(workspace, text, description=text, notes=f"{text}\n    {text}", edges=[text])
    tokens = MarkdownIt().enable("table").parse(sheets.markdown(sheets.sheet_of(workspace, npc)))
    pieces = [piece for token in tokens for piece in token.children or ()]
    assert sum(text in piece.content for piece in pieces if piece.type == "text") == 5
    assert sum(token.type == "th_open" for token in tokens) == 3


@pytest.mark.usefixtures("empty_folder")
def test_the_command_line_prints_the_same_with_no_display_and_in_a_german_locale(tmp_path):
    bare = {
        key: value for key, value in os.environ.items() if "DISPLAY" not in key and key != "QT_QPA_PLATFORM"
    }
    for locale in ("C", "de_DE.UTF-8"):
        words = ["print", tmp_path / f"{locale}.pdf", "--level", "3", "Rancher", "--blank"]
        command = [sys.executable, "-m", "starguild_desktop", *words]
        subprocess.run(command, env=bare | {"LC_ALL": locale}, cwd=ROOT, check=True, capture_output=True)
    assert pages_of(tmp_path / "C.pdf") == pages_of(tmp_path / "de_DE.UTF-8.pdf")
    assert "Level 3" in pages_of(tmp_path / "C.pdf")[0]


def test_a_roster_reads_across_in_rows_whatever_the_sections_heights(tmp_path):
    heights = (9, 1, 1, 4, 2, 2)
    people = tuple(Section(f"Turn{n}", (Line("x"),) * tall) for n, tall in enumerate(heights * 6))
    output.print_pdf(
        tmp_path / "out.pdf", [Printable(Sheet("Fight", sections=people), Style.ROSTER)], "A4", ""
    )
    spots = []
    for number, page in enumerate(PdfReader(tmp_path / "out.pdf").pages):

        def note(text, matrix, *_rest, number=number):
            if text.startswith("Turn"):
                spots.append((number, -round(matrix[5]), round(matrix[4])))

        page.extract_text(visitor_text=note)
    assert len(spots) == len(people)
    assert spots == sorted(spots)
    assert [each[:2] for each in spots[0:6:2]] == [each[:2] for each in spots[1:6:2]]


@pytest.mark.parametrize(
    ("game", "needed"),
    [
        (
            "starguild",
            ("Tell a story of Tallow", "DC 20", "No double actions", "Conviction spent", "Old Pell"),
        ),
        ("starpunk", ("Damage that it takes", "Long range", "Wild Die", "Piloting d10 ")),
        ("spurg", ("death rolls at", "EP lost", "12: 74%")),
        ("scattered-stars", ("Always fails", "Injury", "Origins")),
    ],
)
def test_a_characters_sheet_has_what_play_needs_on_one_page_and_nothing_private(
    workspace, printed, game, needed
):
    campaigns.open_sample(workspace, GAMES[game])
    play = Play(workspace)
    first = workspace.every(play.rules.character)[0]
    first = play.gear.added(first, play.gear.read("3 candles")).but(
        notes="HIDDEN", player_notes="Seen %%HIDDEN%%"
    )
    (page,) = printed(sheets.printable(workspace, first.but(wounds=2) if game == "starpunk" else first))
    assert [each for each in (*needed, "3 × Candles", "Seen") if each not in page] == []
    assert "HIDDEN" not in page


def test_markdown_is_fit_to_read_as_plain_text(workspace):
    text = sheets.markdown(sheets.sheet_of(workspace, workspace.every(Character)[0]))
    assert "- **Revolver** (Aim → lethal): +10 TN 20" in text
    assert "- Home world: Tallow" in text
