"""Tying a character's stored form to the contact from their creation, who then joins the cast."""

from collections.abc import Mapping

from starguild_desktop.rules.documents import NAME_LIMIT

_ENDING = "-contact"  # after the character's id, so that a file and a library name the same person


def tied(stored: Mapping[str, object]) -> dict[str, object]:
    """Return the fields that change. None does if they have no such contact, or are tied to them already."""
    contact = stored.get("contact", {})
    ties = stored.get("contacts", [])
    profession = stored.get("profession")
    if not (isinstance(contact, dict) and isinstance(ties, list)) or contact.get("who"):
        return {}
    usual = profession.get("contact", "ally") if isinstance(profession, dict) else None
    relationship = contact.get("relationship") or usual
    if not (contact.get("name") or contact.get("notes") or (relationship and not contact.get("placed"))):
        return {}
    who = str(stored.get("id"))[: NAME_LIMIT - len(_ENDING)] + _ENDING
    tie = {"who": who, "relationship": relationship or "ally", "known_as": contact.get("name", "")}
    return {"contact": contact | {"who": who}, "contacts": [*ties, tie]}


def _upgraded_version(version: object) -> object:
    match version:
        case {"character": dict(character), **rest}:
            return {**rest, "character": upgraded(character)}
    return version


def upgraded(stored: dict[str, object]) -> dict[str, object]:
    """Tie a finished character of format 1, and each earlier version that a merge may start from."""
    if isinstance(versions := stored.get("versions"), list):
        stored = stored | {"versions": list(map(_upgraded_version, versions))}
    return stored if stored.get("draft", True) else stored | tied(stored)
