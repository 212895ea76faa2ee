"""Dealing cards, and taking turns by them."""

from collections.abc import Mapping, Sequence

from starguild_desktop.errors import Refusal
from starguild_desktop.rules.documents import Span
from starguild_desktop.rules.games.starpunk import actions, deck, resolve
from starguild_desktop.rules.games.starpunk.edges import CARDS
from starguild_desktop.rules.games.starpunk.scenes import ENDED, Chase, DueRoll, Purpose, Side, Unit
from starguild_desktop.rules.games.starpunk.table import StarpunkTable
from starguild_desktop.rules.play import effects

MOST_EXTRA_CARDS = 3


def _shuffle(table: StarpunkTable) -> None:
    table.set(gone=tuple(unit.card for unit in table.scene.units if unit.card))
    table.say("The deck is shuffled", secret=True)  # the Joker may have been a hidden token's


def _draw(table: StarpunkTable) -> str:
    if len(table.scene.gone) >= len(deck.DECK):
        _shuffle(table)
    card = deck.draw(table.scene.gone, table.dice)
    table.set(gone=(*table.scene.gone, card))
    return card


def deal_to(table: StarpunkTable, key: str) -> None:
    if shared := next((each.card for each in table.scene.sharing(key) if each.card), ""):
        table.edit(key, card=shared)
        return
    pilot = table.pilot(table.scene.unit(key))
    extra = min(max(pilot.extra(CARDS) if pilot else 0, -MOST_EXTRA_CARDS), MOST_EXTRA_CARDS)
    cards = [_draw(table) for _ in range(1 + abs(extra))]
    card = (min if extra < 0 else max)(cards, key=deck.order)
    table.edit(key, card=card)
    table.say(table.who(key), f" draws {' and '.join(cards)}", f", and keeps the {card}" if extra else "")


def cardless(table: StarpunkTable) -> list[Unit]:
    """Those who wait for a real card."""
    return [unit for unit in table.running() if not unit.card] if table.scene.round else []


def _new_round(table: StarpunkTable, *, real_cards: bool = False) -> None:
    joker = any(card in deck.JOKERS for card in table.scene.gone)
    effects.after_round(table)
    fresh = (
        unit.but(card="", acted=False, resumes=False, manoeuvred=False, fired=(), actions=(), hurried=())
        for unit in table.scene.units
    )
    table.set(round=table.scene.round + 1, units=tuple(fresh), turn="", seen_turn="", shown=())
    table.say(Span(text=f"Round {table.scene.round}", tone="heading"))
    if real_cards or table.house.real_cards:
        table.set(gone=())
        return
    if joker:
        _shuffle(table)
    for unit in table.running():
        deal_to(table, unit.id)


def _open_turn(table: StarpunkTable, unit: Unit) -> None:
    table.set(turn=unit.id, shown=(), seen_turn=table.scene.seen_turn if unit.hidden else unit.id)
    table.edit(unit.id, delaying=False, resumes=False)
    effects.at_turn(table, [unit.id], at_end=False)
    if unit.resumes or unit.name_only:
        return
    steps = [DueRoll(purpose=Purpose.RECOVER, person=each.id) for each in table.aboard(unit) if each.shaken]
    if isinstance(table.scene, Chase):
        if deck.obstacle(unit.card) is not None:
            steps.append(DueRoll(purpose=Purpose.OBSTACLE, unit=unit.id))
        steps.append(DueRoll(purpose=Purpose.MOVE, unit=unit.id))
    _ask(table, steps)


def _ask(table: StarpunkTable, steps: Sequence[DueRoll]) -> None:
    """The first always waits, so that its odds are seen and the cards can still be changed."""
    table.push(*steps)
    resolve.advance(table, roll=False)
    if table.scene.steps:
        table.set(steps=(table.scene.steps[0].but(ask=True), *table.scene.steps[1:]))


def _move_on(table: StarpunkTable) -> None:
    for _ in range(2):
        if cardless(table):
            table.set(turn="")
            return
        if waiting := [unit for unit in table.running() if not unit.acted]:
            _open_turn(table, waiting[0])
            return
        _new_round(table)


def start_afresh(table: StarpunkTable) -> None:
    """The scene has become another kind, so a new round is dealt."""
    table.set(turn="", steps=(), outcome="")
    resolve.advance(table, roll=False)
    if table.scene.round and not table.scene.outcome:
        _new_round(table)
        _move_on(table)


def end_or_play_on(table: StarpunkTable) -> str:
    """For a scene that ends by talk, or is left behind, while both sides still stand."""
    scene = table.scene
    if scene.outcome == ENDED:
        table.set(outcome="")
        table.say(Span(text="It is on again", tone="heading"))
        return "play on"
    if scene.over or not scene.begun:
        raise Refusal("It is over already." if scene.over else "It has not begun.")
    resolve.require_settled(table)
    table.set(outcome=ENDED)
    table.say(Span(text=ENDED, tone="heading"))
    return f"end {scene.name}"


def require_both_sides(table: StarpunkTable) -> None:
    if not table.scene.round and (empty := next((side for side in Side if not table.running(side)), None)):
        raise Refusal(f"Nobody is on the {empty.label.lower()} side yet. Add someone first.")
    if not table.running():
        raise Refusal("Nobody is left to act. Add someone first.")


def next_turn(table: StarpunkTable) -> str:
    step = resolve.awaited(table)
    if step and step.offered and step.best:
        title = resolve.settle(table)
        if resolve.awaited(table) or table.scene.outcome:
            return f"roll: {title}"
    resolve.require_settled(table)
    resolve.advance(table)
    if table.scene.outcome == ENDED:
        raise Refusal("It has been ended. Shift+E plays on.")
    if table.scene.outcome:
        raise Refusal(f"It is over: {table.scene.outcome.lower()}. Add or restore someone to play on.")
    require_both_sides(table)
    if not table.scene.round:
        _new_round(table)
    elif cardless(table) and not table.scene.turn:
        for unit in cardless(table):
            deal_to(table, unit.id)
    elif acting := table.scene.find(table.scene.turn):
        _ask(table, actions.arrivals(table, acting))
        if table.scene.steps:
            return "the missiles arrive"
        table.edit(table.scene.turn, acted=True)
        effects.at_turn(table, [table.scene.turn], at_end=True)
    before = table.scene.round
    _move_on(table)
    return "next turn" if table.scene.round == before and table.scene.turn else "the deal"


def _untouched(table: StarpunkTable) -> bool:
    """Whether the open turn has done nothing yet that its card decided."""
    unit = table.scene.find(table.scene.turn)
    step = resolve.awaited(table)
    return not (
        table.scene.shown
        or (unit and (unit.fired or unit.manoeuvred))
        or (step and step.purpose is Purpose.ATTACK)
        or (step and not step.ask)
        or (step and step.best)
    )


def _take_back_turn(table: StarpunkTable) -> None:
    table.set(turn="", steps=())


def set_cards(table: StarpunkTable, typed: Mapping[str, str]) -> str:
    """Real cards, by token. One left empty is dealt here. A turn that has not begun goes to the new order."""
    if not table.scene.round:
        _new_round(table, real_cards=True)
    cards = {each.id: "" for key in typed for each in table.scene.sharing(key)}
    held = {unit.card: unit.id for unit in table.scene.units if unit.card and unit.id not in cards}
    # A plain "joker" is read last, once it is known which of the two is free.
    for key, text in sorted(typed.items(), key=lambda each: deck.is_plain_joker(each[1])):
        if text.strip():
            card = deck.read_card(text, held)
            cards |= {each.id: card for each in table.scene.sharing(key)}
            if card in held:
                raise Refusal(f"{table.name(held[card])} and {table.name(key)} cannot both hold the {card}.")
            held[card] = key
    restart = not table.scene.turn or _untouched(table)
    if restart:
        _take_back_turn(table)
    returned = {table.scene.unit(key).card for key in cards}
    table.set(
        gone=tuple(dict.fromkeys((*(card for card in table.scene.gone if card not in returned), *held)))
    )
    for key, card in cards.items():
        if card and card != table.scene.unit(key).card:
            table.say(table.who(key), f" holds {card}")
        table.edit(key, card=card)
    for unit in cardless(table):
        deal_to(table, unit.id)
    if restart and table.running():
        _move_on(table)
    return "enter cards"


def give_turn(table: StarpunkTable, key: str) -> str:
    """Whoever had it, and had not begun, still acts this round."""
    unit = table.scene.unit(key)
    if unit not in table.running() or not unit.card:
        raise Refusal(f"{table.name(key)} holds no card to act on.")
    if key == table.scene.turn:
        raise Refusal(f"It is {table.name(key)}’s turn already.")
    if _untouched(table):
        _take_back_turn(table)
    elif table.scene.find(table.scene.turn):
        resolve.require_settled(table)
        table.edit(table.scene.turn, acted=True)
    table.edit(key, acted=False)
    _open_turn(table, table.scene.unit(key))
    return f"give {table.name(key)} the turn"


def _break_off(table: StarpunkTable) -> None:
    """The open turn stops, to be taken up again where it stands."""
    key = table.scene.turn
    # With nothing due and nothing to show, its opening rolls were made before an earlier break.
    if _untouched(table) and resolve.awaited(table):
        _take_back_turn(table)
    elif table.scene.holds(key):
        resolve.require_settled(table)
        table.edit(key, resumes=True)


def hold(table: StarpunkTable) -> None:
    key = table.scene.turn
    if actions.arriving(table, key):
        raise Refusal(f"A missile reaches {table.name(key)} as this turn ends, so it cannot hold.")
    _break_off(table)
    table.edit(key, acted=True)
    _move_on(table)


def interrupt(table: StarpunkTable, key: str) -> None:
    if table.out(table.scene.unit(key)):
        raise Refusal(f"{table.name(key)} is out of it.")
    _break_off(table)
    _open_turn(table, table.scene.unit(key))


def gather(table: StarpunkTable, lead: str) -> None:
    """They all take that one's card."""
    for unit in table.scene.sharing(lead):
        table.edit(unit.id, card=table.scene.unit(lead).card)
