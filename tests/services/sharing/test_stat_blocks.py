from starguild_desktop.rules.documents.sheet import Line, Section, Sheet
from starguild_desktop.services import campaigns, library
from starguild_desktop.services.games import GAMES
from starguild_desktop.services.sharing import sheets


def test_a_healthy_guard_is_not_listed_as_dead(workspace):
    campaigns.open_sample(workspace, GAMES["spurg"])
    guard = next(each for each in library.pack_documents(workspace).values() if each.name == "Guard")
    text = sheets.markdown(sheets.sheet_of(workspace, guard))
    assert not [word for word in ("Condition", "Collapsed", "Unconscious", "Dead") if word in text]
    assert "| Might: 11 |" in text
    assert "\n  - Might 11: 10\n" in text


def test_states_that_are_on_are_listed_and_figures_are_kept_apart():
    lines = (
        Line("Dead", ticked=False),
        Line("Collapsed", ticked=True),
        Line("Sneaking", "14", detail="AGI +1", ticked=False),
    )
    text = sheets.markdown(Sheet("Nell", sections=(Section("Now", lines),)))
    assert text == "## Nell\n\n### Now\n\n- ● Collapsed\n- Sneaking (AGI +1): 14\n"
