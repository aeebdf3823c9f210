"""Finds the first wrong step of the shown run: an illegal move, a repeat, a wrong write or an omission."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mazegame.diagnose.cells.following import WatchedRun, numbers_in
from mazegame.diagnose.cells.solved_maze import SolvedMaze
from mazegame.diagnose.steps.advice import Fault, fault_at
from mazegame.diagnose.steps.conditions import Test
from mazegame.diagnose.steps.routes import Routes, rival_of, route_to
from mazegame.diagnose.steps.searches import NO_SUCH_MOVE, ProgramSearch, RunAnalysis, SearchStyle
from mazegame.explain.trace import Phrase, Place
from mazegame.i18n import translatable
from mazegame.model.tiles import AT_WALL, OUTSIDE, Ruling
from mazegame.trace.events import Event
from mazegame.trace.frontiers import END_OF_RUN, Item

_FEW, _MOST, _ROUND_PRICE = 0.05, 0.6, 100
_DISTANCE_NAME = re.compile("dist|cost|step|time", re.IGNORECASE)


def first_fault(style: SearchStyle) -> Fault | None:
    """What lies on the route of the answer, or on a right one, comes before any other wrong step."""
    shown, run = style.shown, style.shown.run
    if fault := _shared_rows(run) or _wrong_start(style):
        return fault
    own_route = _own_route(style)
    faults = [_illegal_move(style, own_route), _repeat(style)]
    if not has_known_costs(style):
        return _earliest(faults) or _illegal_move(style, run.items)
    faults += [_wrong_distance(style), _missed_start(shown, own_route)]
    if run.verdict == "wrong-answer" and run.is_finished:
        faults += _left_routes(style)
    return _earliest(faults) or _illegal_move(style, run.items)


def _earliest(faults: Iterable[Fault | None]) -> Fault | None:
    return min(filter(None, faults), key=lambda fault: fault.time, default=None)


def has_known_costs(style: SearchStyle) -> bool:
    """Where turns cost, a program may run straight on or turn on the spot. The rules have no such moves."""
    return not style.shown.solved.rules.turn_cost or not any(
        visit.refusal is NO_SUCH_MOVE or (item.parent and item.parent.place == item.place)
        for analysis in style.runs
        for item, visit in analysis.visits.items()
    )


def _own_route(style: SearchStyle) -> list[Item]:
    """The route by which the program first comes to a goal. Where every cell counts, so does every item."""
    shown = style.shown
    if shown.solved.rules.covers_all or shown.run.verdict != "wrong-answer":
        return shown.run.items
    ends = [item for search in shown.runners for item in search.items if item.place in search.goals]
    if not ends and style.stops_on_sight:
        ends = shown.run.taken[-1:]
    return route_to(min(ends, key=lambda item: item.taken_at)) if ends else []


def _left_routes(style: SearchStyle) -> Iterator[Fault | None]:
    """Where the program leaves the right routes, or an earlier move that made it do so."""
    shown, runners = style.shown, style.shown.runners if style.walks_whole_routes else []
    whole = [each for each in runners if each.origin == runners[0].origin]
    partings = [Routes(whole, style).parting()] if whole else []
    partings += [Routes([each], style).plain_parting() for each in shown.searches if each not in whole]
    for parting in filter(None, partings):
        rival, dangers = rival_of(parting, style), [s for s in shown.searches if s.origin == "danger"]
        causes = [*(route_to(rival) if rival else ()), *(item for each in dangers for item in each.items)]
        causes += [item for item in shown.run.items if shown.visits[item].refusal is OUTSIDE]
        yield _illegal_move(style, causes) or fault_at(parting, style)


def _missed_start(analysis: RunAnalysis, own_route: list[Item]) -> Fault | None:
    """A start, a region or a fire at which no search ever begins."""
    solved, run = analysis.solved, analysis.run
    if not (run.is_finished and run.items) or any(search.origin != "start" for search in analysis.runners):
        return None
    roots, added = [item for item in run.items if not item.parent], {item.place for item in run.items}
    begun = {item.place for item in roots}
    time, places = run.taken[0].taken_at - 1 if run.taken else END_OF_RUN, set()
    if solved.rules.counts_regions:
        time, places = END_OF_RUN, {*map(solved.place_of, solved.space.open_states.tolist())} - added
    elif solved.solution.reachable or solved.rules.covers_all:
        starts = solved.starts - begun - solved.exits - {analysis.skipped_start}
        places = {start for start in starts if _leads_on(start, solved)}
    is_caught = run.verdict != "passed" and any(analysis.visits[item].refusal for item in own_route)
    if not places and is_caught and begun & {*solved.sources}:
        places, roots = {*solved.sources} - begun, [item for item in roots if item.place in solved.sources]
    if not places:
        return None
    text = translatable("It never adds {cell}, where the search should also begin.")
    others = Phrase(translatable("Line {line} adds the others."), line=roots[0].add.line)
    return Fault(time, "missed-neighbour", None, min(places), (Phrase(text, cell=min(places)), others))


def _leads_on(start: Place, solved: SolvedMaze) -> bool:
    """A start that has only other starts around it may be left out."""
    search = ProgramSearch("start", solved, solved.space)
    return any(each.place not in solved.starts for each in search.neighbours(search.root_visit(start).costs))


# Cells that the rules refuse


def _wrong_start(style: SearchStyle) -> Fault | None:
    solved, origins = style.shown.solved, [search.origin for search in style.runs[0].runners]
    if origins != ["elsewhere"] or len(solved.starts) != 1 or not style.shown.runners:
        return None
    if (first := style.shown.runners[0].items[0]).place in solved.landmarks:
        return None
    return _illegal(
        first,
        translatable("Line {line} begins at {cell}, but the start is {start}."),
        start=min(solved.starts),
    )


def _illegal_move(style: SearchStyle, items: Iterable[Item]) -> Fault | None:
    run = style.shown.run
    crashed_at = run.taken[-1:] if run.verdict == "crash" else []
    for item in items:
        refusal = style.shown.visits[item].refusal
        if refusal and (item in crashed_at or _is_to_blame(item, refusal, style)):
            fault = _refused(item, refusal, run)
            return fault._replace(phrases=(*fault.phrases, *_why_let_through(item, refusal, style)))
    return None


def _why_let_through(item: Item, refusal: Ruling, style: SearchStyle) -> Iterator[Phrase]:
    tests, code = style.conditions.letting_through(item), style.values.code
    if refusal is NO_SUCH_MOVE:
        yield from style.values.made_from((tests and tests[0].made_at) or item.add.line)
    elif any(refusal is each.tied for each in style.shown.solved.space.spreads) and (
        why := _moves_first(style)
    ):
        yield why
    elif tests:
        # The bounds are tested first, and the rest last before the add.
        bounds = [each for each in tests if re.search("[<>]", code[each.event.line])]
        before = [each for each in tests if each.place]
        if any(refusal in (each.first, each.tied) for each in style.shown.solved.space.spreads):
            before = _reading(style.danger_tables, before, style) or before
        test = (bounds or tests)[0] if refusal is OUTSIDE or not before else before[-1]
        yield from style.values.letting_through(test.event, style.shown.run.events)


def _reading(tables: set[str], tests: list[Test], style: SearchStyle) -> list[Test]:
    return [each for each in tests if tables & {*re.findall(r"\w+", style.values.code[each.event.line])}]


def _moves_first(style: SearchStyle) -> Phrase | None:
    """The runner wins a tie if it has its turn before what spreads."""
    firsts = {search.origin: search.items[0] for search in reversed(style.shown.searches)}
    own, danger = firsts.get("start"), firsts.get("danger")
    if not (own and own.take and danger and danger.take and own.take < danger.take):
        return None
    line = own.add.line if own.frontier == danger.frontier else own.take.line
    text = translatable("Line {line} gives the start its turn before {cell} has spread.")
    return Phrase(text, line=line, cell=danger.place)


def _is_to_blame(item: Item, refusal: Ruling, style: SearchStyle) -> bool:
    """Whether adding a refused item is a fault. A right program may add it, and drop it later."""
    visits, solved, is_expanded = style.shown.visits, style.shown.solved, bool(item.children)
    if refusal is OUTSIDE:
        escapes = solved.rules.goal == "border" and not is_expanded
        return not escapes and OUTSIDE.words not in style.checked_later
    parent_is_at_fault = not (item.parent and visits[item.parent].costs)
    if refusal is NO_SUCH_MOVE and (parent_is_at_fault or solved.rules.turn_cost):
        return False
    if visits[item].search.origin == "danger":
        return is_expanded and item.place not in solved.exits
    if not style.is_one_search and refusal is not NO_SUCH_MOVE:
        return refusal is AT_WALL and is_expanded and not solved.may_cross_walls
    if refusal.words not in style.checked_later:
        return True
    return refusal.role != "limit" and not style.tests_danger_later and _is_false_exit(item, style.shown)


def _is_false_exit(item: Item, analysis: RunAnalysis) -> bool:
    """Whether a refused item is a goal that the program goes on from, or answers with."""
    solved, run = analysis.solved, analysis.run
    if not item.parent or item.place not in analysis.visits[item].search.goals:
        return False
    cost = analysis.visits[item.parent].cost + 1
    goes_on = bool(item.children) and item.place in solved.landmarks and not solved.solution.reachable
    return goes_on or (run.verdict == "wrong-answer" and bool(run.wrong_numbers & {cost, cost + 1}))


def _refused(item: Item, refusal: Ruling, run: WatchedRun) -> Fault:
    is_used_as_index = item.children or any(store.item is item for store in run.stores)
    is_negative = -1 in item.place and not run.coordinates[item.frontier].first
    if refusal is OUTSIDE and run.solved.wraps_round and is_negative and is_used_as_index:
        text = translatable("Line {line} adds {cell}, which is outside the maze: index -1 wrapped round.")
    elif refusal is OUTSIDE:
        text = translatable("Line {line} adds {cell}, which is outside the maze.")
    elif refusal is NO_SUCH_MOVE:
        text = translatable("Line {line} adds {cell}, which no move reaches from {current}.")
    else:
        text = translatable("Line {line} adds {cell}, which the rules refuse: {reason}.")
    return _illegal(item, text, current=(item.parent or item).place, reason=Phrase(refusal.words))


def _illegal(item: Item, text: str, **fields: Place | Phrase) -> Fault:
    phrase = Phrase(text, line=item.add.line, cell=item.place, **fields)
    return Fault(item.add.time, "illegal-move", item.add.line, item.place, (phrase,))


# States that are added again


def _repeat(style: SearchStyle) -> Fault | None:
    """A right search may add a state twice, so a repeat counts only if it explains the failure."""
    analysis = style.shown
    run, taken, again = analysis.run, analysis.run.taken, [*_repeated_items(analysis)]
    if run.verdict == "time-limit" and len(taken) == 1 and (look := taken[0].take) and look.kind == "look":
        text = translatable(
            "Line {line} only looks at {cell}. It is never removed, and no other cell is taken."
        )
        phrase = Phrase(text, line=look.line, cell=taken[0].place)
        return Fault(END_OF_RUN, "added-again", look.line, taken[0].place, (phrase,))
    if run.verdict in ("time-limit", "memory-limit", "crash") and 2 * len(again) > len(run.items):
        if not any(item.parent for item in run.items):  # it was cut while it filled a list of cells
            return None
        text = translatable("Most of this run is such repeats: {count:,} of {total:,} cells added.")
        ((line, _),) = Counter(item.add.line for item in again).most_common(1)
        first = min((item for item in again if item.add.line == line), key=lambda item: not item.children)
        share = Phrase(text, count=len(again), total=len(run.items))
        return _added_again(first, share, *_why_repeated(first, style))
    if run.verdict != "wrong-answer":
        return None
    if again and _counts_repeats(analysis, again):
        twice = Phrase(translatable("So it is counted twice."))
        return _added_again(again[0], twice, *_why_repeated(again[0], style))
    if not (item := _answering_repeat(analysis, {*again})):
        return None
    for store in (each for each in run.stores if each.item is item and (each.value or 0) > 1):
        text = translatable("Line {line} overwrites its distance with {value}.")
        overwrites = Phrase(text, line=store.event.line, value=store.value or 0)
        return _added_again(item, *_odd_mark(item, run), overwrites)
    return _added_again(
        item, Phrase(translatable("It is then taken for an exit.")), *_why_repeated(item, style)
    )


def _repeated_items(analysis: RunAnalysis) -> Iterator[Item]:
    seen = set()
    for item, visit in analysis.visits.items():
        if visit.costs and not visit.refusal:
            state = visit.search, next(iter(visit.costs))
            if state in seen:
                yield item
            seen.add(state)


def _why_repeated(item: Item, style: SearchStyle) -> Iterator[Phrase]:
    """The mark that is missing, late or spoilt, or else the test that should have stopped `item`."""
    run = style.shown.run
    first = next(each for each in run.items if each.place == item.place)
    marks = [store for store in run.stores if store.item is first]
    is_marked_late = marks and first.add.time < item.add.time < marks[0].event.time
    if not (first.parent or marks or first.is_call) and run.stores:
        yield Phrase(translatable("Line {line} began there, and did not mark it."), line=first.add.line)
    elif is_marked_late and marks[0].current is first and not item.is_call:
        text = translatable("Line {line} marks a cell only when it is taken, not when it is added.")
        yield Phrase(text, line=marks[0].event.line)
    elif odd := [*_odd_mark(item, run)]:
        yield from odd
    else:
        tests = style.conditions.letting_through(item)
        tests = [each for each in tests if each.event < item.add] or tests
        is_one = len({each.event.line for each in tests}) == 1
        for test in (tests if is_one else _reading({each.table for each in marks}, tests, style))[-1:]:
            yield from style.values.letting_through(test.event, run.events)


def _odd_mark(item: Item, run: WatchedRun) -> Iterator[Phrase]:
    """The last write to `item`'s cell before it is added, unless that was the usual mark of a neighbour."""
    tables = {store.table for store in run.stores if store.item and store.item.parent}
    there = [store for store in run.stores if store.place == item.place and store.table in tables]
    earlier = [store for store in there if store.item is not item and store.event < item.add]
    if not earlier or (last := earlier[-1]).value is None:
        return
    marks = [store for store in earlier if store.table == last.table]
    is_unmarked = last.value != marks[0].value and not (last.item and marks[0].event.line == last.event.line)
    if is_unmarked or (last.item and not last.item.parent and not last.value):
        text = translatable("Line {line} had set {table} there to {value}, which does not keep it out.")
        yield Phrase(text, line=last.event.line, table=f"`{last.table}`", value=last.value)


def _added_again(item: Item, *why: Phrase) -> Fault:
    what = Phrase(translatable("Line {line} adds {cell} again."), line=item.add.line, cell=item.place)
    return Fault(item.add.time, "added-again", item.add.line, item.place, (what, *why))


def _counts_repeats(analysis: RunAnalysis, again: list[Item]) -> bool:
    """Whether a wrong number in the output is a count or a sum that includes the repeats."""
    if not analysis.solved.rules.counts_regions:
        return False
    sizes, sums, root = Counter[Item](), Counter[Item](), None
    for item in analysis.run.items:
        root = root if item.parent else item
        if root and (cell := analysis.solved.cell(item.place)) and not analysis.visits[item].refusal:
            sizes[root] += 1
            sums[root] += analysis.solved.maze.tile_at(cell).value
    regions = {len(sizes)} if any(not item.parent for item in again) else set()
    is_too_large = sum(numbers_in(analysis.run.got)) > sum(numbers_in(analysis.run.expected))
    return is_too_large and bool(analysis.run.wrong_numbers & {*regions, *sizes.values(), *sums.values()})


def _answering_repeat(analysis: RunAnalysis, again: set[Item]) -> Item | None:
    """A dearer second visit to a goal, which has the last word there, and whose distance is printed."""
    solved, run = analysis.solved, analysis.run
    goals = solved.exits | (solved.starts if solved.rules.ends_on_border else set())
    distances = {each.place: (each.item, each.value or 0) for each in run.stores if (each.value or 0) > 1}
    ends = (item for item in run.taken[-1:] if item.place in solved.starts)
    distances |= {item.place: (item, analysis.visits[item].cost) for item in ends}
    for item, distance in distances.values():
        if not (item and solved.asks_distance):
            continue
        own = {
            (each.table, *each.event.keys)
            for each in run.stores
            if each.item is item and each.value == distance
        }
        earlier = (each.value for each in run.stores if (each.table, *each.event.keys) in own)
        if item.place in solved.exits and run.excess > 0 and distance - run.excess in earlier:
            return item
        if item not in again:
            continue
        visit, is_printed = analysis.visits[item], {distance - 1, distance} & {*numbers_in(run.got)}
        is_dearer = any(cost > visit.search.least[state] for state, cost in visit.costs.items())
        if is_dearer and is_printed and (item.place in goals or solved.rules.covers_all):
            return item
    return None


# Wrong writes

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


def _shared_rows(run: WatchedRun) -> Fault | None:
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
    for store in analysis.run.stores:
        table, item, value = store.table, store.item, store.value
        if value is None:
            continue
        if item and item.parent:
            befores = [
                stored[table, key] for key in (item.parent, item.parent.place) if (table, key) in stored
            ]
            yield table, _increase(analysis, item, store.event, value, befores)
        stored[table, store.place] = stored[table, item or store.place] = value
    for item in analysis.run.items:
        if item.parent and len(item.add.values) == len(item.parent.add.values):
            for field, value in enumerate(item.add.values):
                if field not in item.place_fields:
                    yield field, _increase(analysis, item, item.add, value, [item.parent.add.values[field]])


def _increase(
    analysis: RunAnalysis, item: Item, event: Event, value: int, befores: list[int]
) -> Increase | None:
    visit, parent = analysis.visits[item], item.parent
    if visit.refusal or not (parent and befores and visit.prices):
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


def _wrong_distance(style: SearchStyle) -> Fault | None:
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
                "Line {line} gives {cell} the distance {value}, but {current} has {before}, so it is {right}."
            )
            line = each.event.line
            numbers = {"value": each.value, "before": each.before, "right": each.before + each.price}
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
