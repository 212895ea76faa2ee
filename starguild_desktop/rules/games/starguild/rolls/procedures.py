"""What is rolled, in what order, for an attack, a threat, a check and a Medic's treatment."""

from starguild_desktop.rules.documents import Span
from starguild_desktop.rules.documents.totals import Total
from starguild_desktop.rules.games.starguild.checks import Verdict, group_passes, judge_check
from starguild_desktop.rules.games.starguild.exchange import Check, Effect, Roll, Strike, Threat, Treatment
from starguild_desktop.rules.games.starguild.people.actor import Actor
from starguild_desktop.rules.games.starguild.rolls.roller import Rolls
from starguild_desktop.rules.games.starguild.skills import Skill
from starguild_desktop.rules.games.starguild.table import S, StarguildTable
from starguild_desktop.rules.games.starguild.tracks import Track


def listed(actors: list[Actor]) -> list[Actor | str]:
    """Return the actors as parts of a log entry that reads “A, B and C”."""
    parts: list[Actor | str] = []
    for index, actor in enumerate(actors):
        parts += [" and " if index == len(actors) - 1 else ", ", actor] if index else [actor]
    return parts


def verdict_span(verdict: Verdict) -> Span:
    tone = "good" if verdict.passed else "dazed" if verdict is Verdict.YES_BUT else "harm"
    return Span(text=verdict.value, tone=tone)


def strike_numbers(table: StarguildTable[S], strike: Strike) -> tuple[Total, Total]:
    """Return the attacker’s bonus, and the DC of the hardest target."""
    bonus = table.actor(strike.attacker).attack_bonus(strike.attack).plus((strike.modifier, "circumstance"))
    dcs = [table.actor(who).dc(strike.attack, strike.dc) for who in table.present(strike.targets)]
    return bonus, max(dcs, key=lambda dc: dc.value, default=Total.sum((strike.dc, "base")))


def check_bonus(actor: Actor, check: Check) -> Total:
    hasty = -actor.house.hasty_penalty if check.hasty else 0
    return actor.check(check.skill, check.specialty).plus((hasty, "hasty"), (check.modifier, "circumstance"))


def run_strike(rolls: Rolls[S], strike: Strike) -> None:
    table = rolls.table
    attack = strike.attack
    attacker = table.actor(strike.attacker)
    targets = [table.actor(who) for who in table.present(strike.targets)]

    def judge(roll: Roll) -> tuple[str, str]:
        verdict = judge_check(roll.margin)
        critical = verdict is Verdict.CRITICAL
        if attack.social:
            verb = " works on " if verdict.passed else " fails to move "
        else:
            verb = " hits " if verdict.passed else " misses "
        sequel = ""
        if critical and attacker.tn(attack, critical=True).value == attacker.tn(attack).value:
            sequel = ". A weapon’s critical adds nothing to its TN"
        if attack.social and not verdict.passed:
            sequel = ". No second try for a day"
            for target in targets:
                if not target.condition.bar(attacker.id, attack.name):
                    barred = Effect(kind="bar", holder=target.id, detail=f"{attacker.id} {attack.name}")
                    rolls.do(barred, by=attacker.name)
        flourish = (": ", verdict_span(verdict)) if critical else ()
        rolls.report(roll, attacker, verb, *listed(targets), f" with {attack.name}", *flourish, sequel=sequel)
        return ("Critical" if critical else "Hit", "good") if verdict.passed else ("Miss", "plain")

    bonus, dc = strike_numbers(table, strike)
    bonus = bonus.plus(*rolls.help(attack.skill, attack.specialty, strike.helper, strike.inspirer))
    check = rolls.d20(
        f"check:{attacker.id}", attacker, f"{attack.skill.label} check", bonus, judge, target=dc
    )
    verdict = judge_check(check.margin)
    if verdict.passed:
        tn = attacker.tn(attack, critical=verdict is Verdict.CRITICAL)
        against = (attack.name, attack.skill)
        belief = strike.belief if attack.track is Track.SOCIAL else ""
        for target in targets:
            rolls.save(target.id, attack.track, tn, against=against, by=attacker.name, belief=belief)


def run_threat(rolls: Rolls[S], threat: Threat) -> None:
    tn = Total.sum((threat.tn, threat.name))
    for who in rolls.table.present(threat.targets):
        rolls.save(who, threat.track, tn, against=(threat.name, threat.against))


def run_check(rolls: Rolls[S], check: Check) -> None:
    helped = rolls.help(check.skill, check.specialty, check.helper, check.inspirer)
    passes = []
    trying = (who for who in rolls.table.present(check.actors) if not rolls.is_dropped(f"check:{who}"))
    actors = list(map(rolls.table.actor, trying))
    for actor in actors:

        def judge(roll: Roll, actor: Actor = actor) -> tuple[str, str]:
            verdict = verdict_span(judge_check(roll.margin, hazardous=check.hazardous))
            rolls.report(roll, actor, f" tries {check.skill.label}: ", verdict)
            return verdict.text, verdict.tone

        bonus = check_bonus(actor, check).plus(*helped)
        title = f"{check.skill.label} check"
        dc = Total.sum((check.dc, "base"))
        roll = rolls.d20(
            f"check:{actor.id}", actor, title, bonus, judge, target=dc, hazardous=check.hazardous
        )
        passes.append(judge_check(roll.margin).passed)
    if len(passes) > 1 and rolls.once("group"):
        passed = group_passes(sum(passes), len(passes))
        result = Span(text="passes" if passed else "fails", tone="good" if passed else "harm")
        count = f"{sum(passes)} of {len(passes)} succeeded"
        people = [actor.id for actor in actors]
        rolls.table.say(
            "The group ", result, detail=count, public_detail=count, involves=people, ref=rolls.exchange.id
        )
        rolls.note(conclusion=f"The group {result.text}: {count}.")


def run_treatment(rolls: Rolls[S], treatment: Treatment) -> None:
    medic = rolls.table.actor(treatment.medic)
    patient = rolls.table.actor(treatment.patient)

    def judge(roll: Roll) -> tuple[str, str]:
        mark = patient.condition.worst(treatment.track)
        if mark is None or not judge_check(roll.margin).passed:
            rolls.report(roll, medic, " cannot help ", patient)
            return "No change", "plain"
        rolls.do(Effect(kind="heal", holder=patient.id, track=mark.track, amount=mark.box))
        milder = mark.milder(rolls.table.house)
        if milder and milder.box not in patient.condition.boxes(mark.track):
            eased = Effect(
                kind="mark", holder=patient.id, track=mark.track, amount=milder.box, detail=mark.attack
            )
            rolls.do(eased, by=mark.by)
        words = f", easing {mark.name} to {milder.name}" if milder else f", clearing {mark.name}"
        rolls.report(roll, medic, " treats ", patient, words)
        rolls.note(conclusion=f"{medic.name} treats {patient.name}{words}.")
        return f"Eases {mark.name}" if milder else f"Clears {mark.name}", "good"

    dc = Total.sum((rolls.table.house.medic_dc, "base"))
    rolls.d20(f"check:{medic.id}", medic, "Medic check", medic.check(Skill.MEDIC), judge, target=dc)
