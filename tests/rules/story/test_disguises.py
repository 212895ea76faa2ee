import pytest

from starguild_desktop.rules.documents.entries import Identity
from starguild_desktop.rules.story.disguises import Disguises

ALIASES = {
    "Lucan Dray": "Mr Quill",
    "Baroness Élise Varga": "The woman in grey",
    "Rose Marsh": "The nurse",
    "Ann Kell": "The cook",
    "Tom Kell": "The groom",
    "李明": "Stranger",
}
PEOPLE = [Identity(who=name, name=name, alias=alias) for name, alias in ALIASES.items()]


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("Lucan Dray bows", "Mr Quill bows"),
        ("DRAY’s boots, and lucan's hat", "Mr Quill’s boots, and Mr Quill's hat"),
        ("Ask Mr. Dray, or Mr Quill", "Ask Mr Quill, or Mr Quill"),
        ("lucan_dray.png", "Mr Quill.png"),
        ("A drayman and a quill", "A drayman and a quill"),
        ("The Baroness, or Elise", "The woman in grey, or The woman in grey"),
        ("The sun rose on Rose", "The sun rose on The nurse"),
        ("Zoë Marsh, of the Marsh family", "Zoë Marsh, of the Marsh family"),
        ("A dray horse, and the Drays", "A dray horse, and Mr Quill"),
        ("Kell did it", "someone did it"),
        ("他是李明吗", "他是Stranger吗"),
    ],
)
def test_a_name_and_each_distinctive_part_of_it_give_way_to_the_alias(typed, told):
    disguises = Disguises(PEOPLE, ["Zoë Marsh", "Dray’s guard"])
    assert (disguises.reworded(typed), disguises.reworded(told)) == (told, told)


def test_someone_hidden_is_not_found_in_a_longer_name_or_in_the_apps_own_words():
    hidden = [Identity(who=name, name=name, hidden=True) for name in ("Guard", "Missile Frigate")]
    disguises = Disguises([*hidden, Identity(who="2", name="Guard 2")])
    texts = ("Guard fires", "Guard 2 fires", "Missile away", "Missile Frigate turns")
    assert [disguises.betray(each, typed=False) for each in texts] == [True, False, False, True]
    assert disguises.betray("the frigate waits", typed=True)
