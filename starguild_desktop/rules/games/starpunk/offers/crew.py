"""What people roll for: an engineer's work, a trait, or the damage from a hazard."""

from collections.abc import Sequence
from dataclasses import replace

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.dice.calls import Call
from starguild_desktop.rules.games.starpunk.actions import declarations
from starguild_desktop.rules.games.starpunk.offers.steps import (
    MOST_MODIFIER,
    StarpunkOffer,
    tokens,
    with_steps,
)
from starguild_desktop.rules.games.starpunk.people.persons import ATTRIBUTES
from starguild_desktop.rules.games.starpunk.rolls import resolve
from starguild_desktop.rules.games.starpunk.scenes import engineering, harm
from starguild_desktop.rules.games.starpunk.stats import MOST_POINTS, read_damage
from starguild_desktop.rules.games.starpunk.table import StarpunkTable
from starguild_desktop.rules.games.starpunk.traits import TARGET
from starguild_desktop.rules.play.rolling.offer import Option, People, Picks, named_options


def _among(table: StarpunkTable, keys: Sequence[str], chosen: Sequence[str]) -> People:
    if not chosen or not set(chosen) <= set(keys):
        raise Refusal("That person is no longer here.")
    return People("who", {key: table.name(key) for key in keys}, chosen, tokens(table))


def offer_work(key: str, table: StarpunkTable, picks: Picks) -> StarpunkOffer:
    unit = table.scene.unit(key)
    able = {each.id: each for each in engineering.engineers(table, unit)}
    if not able:
        raise Refusal(f"{table.name(key)} is not a craft with someone aboard to work on it.")
    resolve.require_settled(table)
    people = _among(table, list(able), picks.chosen(list(able)[:1]))
    engineer = able[people.chosen[0]]
    modifier = picks.modifier(MOST_MODIFIER)
    # Two critical hits may have one name, so a job is known by its place.
    jobs = {
        str(place): job for place, job in enumerate(engineering.jobs(table, unit, engineer, modifier.value))
    }
    option = picks.among(list(jobs))
    job = jobs[option]
    offer = StarpunkOffer(
        f"{table.name(engineer.id)} works on {table.name(key)}",
        "Roll",
        lambda table, call, allowed: declarations.work(table, job, call, allowed=allowed),
        options=[Option(place, each.name) for place, each in jobs.items()],
        option=option,
        option_word="what",
        people=people,
        fields=(modifier,),
        bars=job.bars,
        doer=engineer.id,
    )
    offer = with_steps(offer, table, picks, [job.step])
    return replace(offer, working=f"{job.about} {offer.working}")


def offer_trait(
    keys: Sequence[str], table: StarpunkTable, picks: Picks, *, together: bool = False
) -> StarpunkOffer:
    """Offer a trait roll by one of those people, or with `together` by them all."""
    able = {key: person for key in keys if (person := table.person(key))}
    if not able:
        raise Refusal("Nobody there can make a trait roll.")
    resolve.require_settled(table)
    people = _among(table, list(able), picks.chosen(list(able) if together else keys[:1]))
    rolling = [able[key] for key in people.chosen]
    traits = list(dict.fromkeys((*ATTRIBUTES, *(skill for each in rolling for skill in each.skills))))
    trait = picks.among(traits)
    modifier = picks.modifier(MOST_MODIFIER)
    target = picks.number("Target number", 1, 40, TARGET)
    steps = [declarations.trait_step(key, trait, modifier.value, target.value) for key in people.chosen]
    offer = StarpunkOffer(
        f"{rolling[0].name} rolls" if len(rolling) == 1 else f"{len(rolling)} people roll",
        "Roll",
        lambda table, call, _allowed: declarations.roll_traits(table, steps, call),
        options=named_options(traits),
        option=trait,
        option_word="trait",
        people=people,
        fields=(modifier, target),
        doer=people.chosen[0],
    )
    offer = with_steps(offer, table, picks, steps)
    return offer if len(rolling) == 1 else replace(offer, dice="")  # several are each asked in turn


def offer_damage(keys: Sequence[str], table: StarpunkTable, picks: Picks) -> StarpunkOffer:
    resolve.require_settled(table)
    here = [key for key in keys if table.scene.find(key) or table.person(key)]
    people = _among(table, here, picks.chosen(keys[:1]))
    target = people.chosen[0]
    damage = picks.text("Damage", "2d6+1", "2d6")._replace(fleeting=True)
    ap = picks.number("AP", 0, MOST_POINTS)

    def deal(table: StarpunkTable, call: Call | None, _allowed: bool) -> str:
        return declarations.deal_damage(table, target, str(read_damage(damage.value)), ap.value, call)

    offer = StarpunkOffer(
        f"Damage to {table.name(target)}",
        "Roll damage",
        deal,
        people=people,
        fields=(damage, ap),
        first=damage.name,
        working="There is nothing left to harm.",
    )
    try:
        step = harm.hazard("Hazard", str(read_damage(damage.value)), target, ap.value)
    except Refusal as refusal:
        return replace(offer, working=str(refusal))
    return with_steps(offer, table, picks, [step])
