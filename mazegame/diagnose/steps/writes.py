"""Finds where a program keeps its distances, and its first wrong write to a table."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from mazegame.diagnose.cells.following import WatchedRun
from mazegame.diagnose.steps.advice import Fault
from mazegame.diagnose.steps.searches import RunAnalysis, SearchStyle
from mazegame.explain.trace import Phrase, Place
from mazegame.i18n import translatable
from mazegame.trace.events import Event
from mazegame.trace.frontiers import Item

_FEW, _MOST, _ROUND_PRICE = 0.05, 0.6, 100
_DISTANCE_NAME = re.compile("dist|cost|step|time", re.IGNORECASE)

Column = str | int  # where a program may keep distances: a table's name, or a field of its items


class Increase(NamedTuple):
    """The value that a column has for an item, and the one that it has for the item's parent."""

    item: Item
    parent: Item
    event: Event
    value: int
    before: int
    price: int
    is_right: bool
    keeps_mode: bool
    is_first_move: bool  # from the only start; one that is added for each heading does not count


def shared_rows(run: WatchedRun) -> Fault | None:
    shared = {event.time + 1 for event in run.events if event.kind == "shared"}
    if (store := next((store for store in run.stores if store.event.time in shared), None)) is None:
        return None
    text = translatable(
        "Line {line} writes to {table} at {cell}, and so to other rows too: they are one and the same. "
        "Make each row anew."
    )
    phrase = Phrase(text, line=store.event.line, table=store.table, cell=store.place)
    return Fault(store.event.time, "shared-rows", store.event.line, store.place, (phrase,))


def distance_columns(style: SearchStyle) -> dict[Column, list[Increase]]:
    """The columns that the program uses for distances, rightly or not, with their values in all runs."""
    if not style.runs[0].solved.asks_distance:
        return {}
    columns: defaultdict[Column, list[Increase]] = defaultdict(list)
    for analysis in style.runs:
        for column, increase in _increases(analysis):
            if increase:
                columns[column].append(increase)
    return {column: increases for column, increases in columns.items() if _is_distance(column, increases)}


def _is_distance(column: Column, increases: list[Increase]) -> bool:
    paid = [each for each in increases if each.price and each.parent.parent]
    if all(each.price >= _ROUND_PRICE and not each.is_right for each in paid):
        return False  # it may count in larger units, or only its turns
    # A count of breaks or jumps grows too, but only as the mode changes.
    changes = [each.value - each.before for each in [each for each in paid if each.keeps_mode] or paid]
    if len(changes) < 3:
        return False
    rises, falls = (sum(change * sign > 0 for change in changes) / len(changes) for sign in (1, -1))
    if _DISTANCE_NAME.search(str(column)):
        return falls <= _FEW or rises > _FEW  # unlike the time that is left
    return falls <= _FEW and rises >= _MOST


def _increases(analysis: RunAnalysis) -> Iterator[tuple[Column, Increase | None]]:
    stored: dict[tuple[str, Item | Place], int] = {}
    kept = set()  # items whose cell keeps the distance that an earlier search gave it
    for store in analysis.run.stores:
        table, item, value = store.table, store.item, store.value
        if value is None:
            continue
        if item and value > 1 and stored.get((table, store.place)) == value:
            kept.add(item)
        elif item and item.parent:
            befores = [
                stored[table, key] for key in (item.parent, item.parent.place) if (table, key) in stored
            ]
            yield table, _increase(analysis, item, store.event, value, befores)
        stored[table, store.place] = stored[table, item or store.place] = value
    for item in analysis.run.items:
        if item.parent and item not in kept and len(item.add.values) == len(item.parent.add.values):
            for field, value in enumerate(item.add.values):
                if field not in item.place_fields:
                    yield field, _increase(analysis, item, item.add, value, [item.parent.add.values[field]])


def _increase(
    analysis: RunAnalysis, item: Item, event: Event, value: int, befores: list[int]
) -> Increase | None:
    visit, parent = analysis.visits[item], item.parent
    if visit.refusal or not (parent and befores and visit.prices) or item.place == parent.place:
        return None
    if analysis.solved.rules.turn_cost and parent.parent and parent.parent.place == item.place:
        return None  # turning back is never on a cheapest route, so its price is the program's own affair
    is_right = any(value - before in visit.prices for before in befores)
    size = visit.search.space.size
    modes, earlier = ({state // size for state in analysis.visits[each].costs} for each in (item, parent))
    is_first_move = not parent.parent and sum(not each.parent for each in visit.search.items[:2]) == 1
    is_first_move = is_first_move and not analysis.skipped_start
    price = min(visit.prices)
    return Increase(item, parent, event, value, befores[0], price, is_right, modes <= earlier, is_first_move)


def wrong_distance(style: SearchStyle) -> Fault | None:
    columns = distance_columns(style)
    wrong = [
        name for name in columns if any(each.parent.parent and not each.is_right for each in columns[name])
    ]
    # Beside a right distance, another number is an estimate, a serial number or, if it never grows, a mark.
    if len(wrong) < len(columns):
        grows = {name for name in wrong if any(each.value > each.before for each in columns[name])}
        wrong = [name for name in wrong if name in grows and _DISTANCE_NAME.search(str(name))]
    if style.is_one_search:  # or else each first move may have a search of its own
        wrong += [name for name in columns if _favours_a_first_move(columns[name])]
    found = [(column, each) for column in wrong for each in columns[column]]
    for name, each in sorted(found, key=lambda pair: pair[1].event.time):
        is_sure = each.parent.parent or each.is_first_move or not style.shown.solved.rules.turn_cost
        if not each.is_right and is_sure and each.item in style.shown.visits:
            text = translatable(
                "Line {line} gives {cell} the distance {value}. "
                "The move from {current}, which has {before}, costs {price}."
            )
            line = each.event.line
            numbers = {"value": each.value, "before": each.before, "price": each.price}
            phrases = [Phrase(text, line=line, cell=each.item.place, current=each.parent.place, **numbers)]
            values = {other.value for other in columns[name] if other.item in style.shown.visits}
            if (maker := style.values.maker_of(values, line)) != line:
                phrases.append(Phrase(translatable("That comes from line {line}."), line=maker))
            return Fault(each.event.time, "wrong-distance", line, each.item.place, tuple(phrases))
    return None


def _favours_a_first_move(increases: list[Increase]) -> bool:
    """A start's own value may be only a mark, but then all the moves from it are off by the same amount."""
    errors = defaultdict(set)
    for each in increases:
        if each.is_first_move:
            errors[each.parent].add(0 if each.is_right else each.value - each.before - each.price)
    are_others_right = all(each.is_right for each in increases if not each.is_first_move)
    return are_others_right and any(len(own) > 1 for own in errors.values())
