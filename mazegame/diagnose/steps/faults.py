"""Finds the first wrong step of the shown run: a refused or a missed move, a repeat or a wrong write."""

import re
from collections.abc import Iterable, Iterator

from mazegame.diagnose.cells.following import WatchedRun
from mazegame.diagnose.cells.solved_maze import SolvedMaze
from mazegame.diagnose.steps.advice import Fault, fault_at, working_out
from mazegame.diagnose.steps.repeats import first_repeat
from mazegame.diagnose.steps.routes import Routes, rival_of, route_to
from mazegame.diagnose.steps.searches import NO_SUCH_MOVE, ProgramSearch, RunAnalysis, SearchStyle
from mazegame.diagnose.steps.writes import shared_rows, wrong_distance
from mazegame.explain.trace import Phrase, Place
from mazegame.i18n import translatable
from mazegame.model.tiles import AT_WALL, OUTSIDE, Ruling
from mazegame.trace.frontiers import END_OF_RUN, Item


def first_fault(style: SearchStyle) -> Fault | None:
    """What lies on the route of the answer, or on a right one, comes before any other wrong step."""
    shown, run = style.shown, style.shown.run
    if fault := shared_rows(run) or _wrong_start(style):
        return fault
    own_route = _own_route(style)
    faults = [_illegal_move(style, own_route), first_repeat(style)]
    if not has_known_costs(style):
        return _earliest(faults) or _illegal_move(style, run.items)
    faults += [wrong_distance(style), _missed_start(shown, own_route)]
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
    unfollowed = [] if shown.run.taken else [each.values for each in shown.run.events if each.kind == "take"]
    for parting in filter(None, partings):
        if parting.item.add.values in unfollowed:
            continue  # it is taken, by a search that was not followed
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
    text = translatable("No search begins at {cell}, though one should.")
    others = Phrase(
        translatable("Line {line} adds the cells at which it does begin."), line=roots[0].add.line
    )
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
    if not style.runs[0].run.is_finished:  # that may be the first of many searches, one from each cell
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
    spreads = style.shown.solved.space.spreads
    spread = next((each for each in spreads if refusal in (each.first, each.tied, each.tile.entering)), None)
    is_tested_later = any(
        each.event > item.add and style.values.outline.continues(each.event.line) for each in tests
    )
    if refusal is NO_SUCH_MOVE:
        made_at = tests[0].made_at if tests else ()
        lists = [*style.values.wrong_lists([*made_at, item.add.line][0], style.shown.solved)]
        yield from lists or ([working_out(made_at)] if made_at else [])
    elif spread and refusal is spread.tied and not is_tested_later and (why := _moves_first(style)):
        yield why
    elif spread and refusal is not spread.tile.entering and (late := _spreads_late(item, style)):
        yield late
    elif tests:
        # The bounds are tested first, and the rest last before the add.
        bounds = [each for each in tests if re.search("[<>]", code[each.event.line])]
        before = [each for each in tests if each.place]
        if spread:
            before = style.of_danger(before) or style.of_danger(tests) or before
        for test in (bounds or tests)[:1] if refusal is OUTSIDE else before[-1:]:
            yield from style.values.letting_through(test.event, style.shown.run.events)


def _spreads_late(item: Item, style: SearchStyle) -> Phrase | None:
    """No test can keep the runner from a danger that the program has not brought to its cell."""
    dangers = [each for search in style.shown.searches if search.origin == "danger" for each in search.items]
    if any(each.place == item.place and each.add.time < item.taken_at for each in dangers):
        return None
    return Phrase(translatable("In this run, the danger is not seen to have spread there by then."))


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
    if not is_expanded and style.conditions.drops(item):
        return False
    if refusal is OUTSIDE:
        escapes = not item.parent or (solved.rules.goal == "border" and not is_expanded)
        return not escapes and OUTSIDE.words not in style.checked_later
    parent_is_at_fault = not (item.parent and visits[item.parent].costs)
    if refusal is NO_SUCH_MOVE and (parent_is_at_fault or solved.rules.turn_cost):
        return False
    if visits[item].search.origin == "danger":
        return is_expanded and item.place not in solved.exits
    if not style.is_one_search and refusal is not NO_SUCH_MOVE:
        return refusal is AT_WALL and is_expanded and not solved.may_cross_walls
    is_counted = solved.rules.covers_all and any(store.item is item for store in style.shown.run.stores)
    may_be_goal = not solved.rules.covers_all and (item.place in solved.exits or not solved.exits)
    is_last = item.take and item.done_at == END_OF_RUN  # it may be answered with
    if not (is_expanded or is_counted or may_be_goal or is_last or refusal is NO_SUCH_MOVE):
        return False  # nothing comes of it
    return refusal.words not in style.checked_later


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
