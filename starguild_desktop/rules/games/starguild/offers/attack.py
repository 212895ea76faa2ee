"""An attack, with its odds against the target."""

from dataclasses import replace

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import named
from starguild_desktop.rules.documents.totals import signed
from starguild_desktop.rules.games.starguild.actions import prompts, resolve
from starguild_desktop.rules.games.starguild.checks import DIFFICULTIES, WEAPON_RANGES
from starguild_desktop.rules.games.starguild.exchange import Strike
from starguild_desktop.rules.games.starguild.odds import chances, odds_bars
from starguild_desktop.rules.games.starguild.offers import people
from starguild_desktop.rules.games.starguild.people.actor import Actor
from starguild_desktop.rules.games.starguild.people.stats import UNARMED, Attack
from starguild_desktop.rules.games.starguild.rolls import procedures, roller
from starguild_desktop.rules.games.starguild.scene_kinds import Contest, Fight
from starguild_desktop.rules.games.starguild.scenes import lanes, turns
from starguild_desktop.rules.games.starguild.table import S, StarguildTable, is_at
from starguild_desktop.rules.games.starguild.tracks import Track
from starguild_desktop.rules.names import sort_key
from starguild_desktop.rules.play.rolling.offer import Menu, Odds, Offer, Option, Picks, not_themself


def _option(attack: Attack, label: str) -> Option:
    return Option(attack.name, label, numbers={"DC": attack.dc})


def _others(actor: Actor, known: list[Attack]) -> Menu:
    """List every attack of the packs. One that the actor has keeps the actor's own DC."""
    ordered = sorted(known, key=lambda each: (not each.social, sort_key(each.name)))
    own = {each.name: each for each in actor.attacks}
    return Menu(
        "Other",
        [
            _option(own.get(each.name, each), f"{each.name}\t{each.skill.label} → {each.track}")
            for each in ordered
        ],
    )


def _usual_dcs(attack: Attack) -> Menu:
    presets = DIFFICULTIES if attack.social else WEAPON_RANGES
    return Menu("Usual DCs", [Option("", f"{words}: DC {dc}", numbers={"DC": dc}) for dc, words in presets])


def _foreseen(
    table: StarguildTable[S], strike: Strike, actor: Actor, targets: list[Actor], typed: int
) -> tuple[list[Odds], str]:
    """Work out the odds against the first target, and the arithmetic behind them."""
    attack = strike.attack
    bonus, dc = procedures.strike_numbers(table, strike)
    helping = roller.helpers(table, attack.skill, attack.specialty, strike.helper, strike.inspirer)
    helped = "".join(f", with {how.lower()} at {signed(rolled.value)}" for _, how, rolled in helping)
    bonus = bonus.plus((typed, "modifier"))
    working = f"{attack.skill.label} {bonus.explained()}{helped}, against DC {dc.value}."
    working += f" TN {actor.tn(attack).explained(sign=False)}."
    if not targets:
        return [], working
    target = targets[0]
    odds = chances.attack_odds(
        actor,
        attack,
        target,
        dc=dc.value,
        modifier=strike.modifier + typed,
        helpers=tuple(rolled.value for _, _, rolled in helping),
    )
    bar = Odds(odds_bars.save_shares(odds, attack.track), target.name, f"Misses included. {odds_bars.EXACT}")
    return [bar], f"{working} {attack.track.label} save {target.save_against(attack).explained()}."


def _warning(table: StarguildTable[S], strike: Strike, actor: Actor) -> str:
    warnings = resolve.strike_warnings(table, strike)
    if is_at(table, Fight) and (spent := turns.action_warning(table, actor.id, attack=True)):
        warnings.append(f"{actor.name}: {spent}")
    if isinstance(table.scene, Contest) and (spent := lanes.second_action(table.scene, actor.id)):
        warnings.append(spent)
    return ". ".join([*warnings, "Going ahead is marked as an override."]) if warnings else ""


def offer_attack(attacker: str, table: StarguildTable[S], picks: Picks) -> Offer[StarguildTable[S]]:
    if not table.present([attacker]):
        raise Refusal("The attacker is no longer here.")
    table.require_numbers([attacker])
    actor = table.actor(attacker)
    known = list({each.name: each for each in (UNARMED, *table.content.attacks)}.values())
    # It starts on their last attack, so that a gunfight does not go back to a taunt.
    attack = (
        named(actor.attacks, picks.option or picks.habits.get(attacker, ""))
        or named(known, picks.option)
        or actor.attacks[0]
    )
    attacks = actor.attacks if attack in actor.attacks else (*actor.attacks, attack)

    everyone = people.numbered(table, [attacker])
    able = [each for each in people.with_numbers(table, everyone) if each.id != attacker]
    likeliest = people.likeliest_target(table, actor, everyone)
    wanted = picks.chosen([likeliest.id] if likeliest else [])
    targets, offered = people.choose_among("target", everyone, able, wanted, several=attack.several)

    dc = picks.number("DC", 0, 99, attack.dc)
    modifier = picks.modifier(99)
    free = [each for each in able if each.id not in offered.chosen]
    helper, inspirer = people.helpers(picks, free, attack.skill)
    belief = picks.text("What they will believe", "What they will believe, if it works")
    persuading = attack.track is Track.SOCIAL
    strike = Strike.of(
        attacker=attacker,
        targets=tuple(offered.chosen),
        attack=attack,
        dc=dc.value,
        modifier=modifier.value,
        helper=helper.value,
        inspirer=inspirer.value,
    )
    odds, working = _foreseen(table, strike, actor, targets, picks.dice_modifier)
    return Offer(
        f"{actor.name} → {', '.join(each.name for each in targets) or 'nobody yet'}",
        "Attack",
        lambda table, call, _allowed: resolve.strike(
            table, strike.but(belief=belief.value if persuading else ""), call
        ),
        options=[_option(each, each.name) for each in attacks],
        option=attack.name,
        option_word="attack",
        people=replace(offered, refusals=not_themself(attacker, actor.name)),
        fields=(dc, modifier, helper, inspirer, belief, _usual_dcs(attack), _others(actor, known)),
        idle=() if persuading else (belief.name,),
        odds=odds,
        working=working,
        warning=_warning(table, strike, actor),
        dice=people.die_to_type(table, [actor]),
        dice_hint=prompts.HINT,
        habit=attacker,
    )
