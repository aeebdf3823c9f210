"""Turns a followed run into the `Trace` that is played."""

from collections import defaultdict
from collections.abc import Container, Iterator
from itertools import accumulate

from mazegame.diagnose.cells.following import WatchedRun
from mazegame.diagnose.steps.advice import Fault
from mazegame.diagnose.steps.searches import RunAnalysis, SearchStyle
from mazegame.diagnose.steps.writes import Column, Increase, distance_columns
from mazegame.explain.trace import Act, CrashSite, Trace, WrongStep
from mazegame.model.rules.tables import NOWHERE
from mazegame.solver.observed import ObservedRecord
from mazegame.solver.record import NEVER, Recorder
from mazegame.trace.events import Event
from mazegame.trace.frontiers import Item

_MOST_VARIABLES = 9


def trace_of(style: SearchStyle, fault: Fault | None, name: str, source: str) -> Trace:
    """The trace of the shown run."""
    shown, run = style.shown, style.shown.run
    acts = sorted(_acts(run), key=lambda pair: (pair[0], pair[1].kind == "take"))
    began = next((time for time, act in acts if act.kind == "take"), 0)
    ended = next((event.time for event in reversed(run.events) if event.kind != "return"), None)
    variables = _variables(run.events, {ended, fault and fault.decided_at, *dict(acts)}, began)
    steps: list[list[Act]] = [[]]
    for time, act in acts:
        if act.kind == "take":
            steps.append([])
        steps[-1].append(act._replace(variables=variables[time]))
    columns = distance_columns(style)
    numbers, marks = _shown_tables(shown, columns)
    has_crashed = run.verdict == "crash" and not run.is_cut
    return Trace(
        name,
        source,
        _record(shown, steps),
        steps,
        places=[item.place for item in run.items],
        distances=_distances(shown, columns, numbers),
        frontiers=[item.frontier for item in run.items],
        numbers=numbers,
        marks=marks,
        is_recursive=any(item.is_call for item in run.items),
        is_cut=run.is_cut,
        wrong=_wrong_step(fault, acts, variables.get(fault.decided_at)) if fault else None,
        crash=CrashSite(run.crash_line, variables.get(ended, ())) if has_crashed else None,
        coordinates_from=run.coordinates[0].first,
        bottom_row=run.solved.maze.rows - 1 if run.coordinates[0].from_bottom else 0,
    )


def _acts(run: WatchedRun) -> Iterator[tuple[int, Act]]:
    """Each act with its time."""
    for item in run.items:
        cell = run.solved.cell(item.place)
        yield item.add.time, Act("add", item.add.line, item.place, cell, is_neighbour=bool(item.parent))
        if item.take:
            yield item.take.time, Act("take", item.take.line, item.place, cell)
    fresh = _fresh_stores(run)
    for store in run.stores:
        time, line, cell = store.event.time, store.event.line, run.solved.written_cell(store.place)
        yield time, Act("store", line, store.place, cell, store.table, store.value, is_fresh=time in fresh)


def _shown_tables(shown: RunAnalysis, distances: Container[Column]) -> tuple[str | None, str | None]:
    """The name of the runner's table of distances or region numbers, and of its table of visited marks."""
    values: defaultdict[str, set[int | None]] = defaultdict(set)
    for store in shown.run.stores:
        if store.item and shown.visits[store.item].search.origin != "danger":
            values[store.table].add(store.value)
    marks = [table for table in values if len(values[table]) <= 2 and table not in distances]
    has_regions = shown.solved.rules.counts_regions
    numbers = [table for table in values if table in distances or (has_regions and table not in marks)]
    return next(iter(numbers), None), next(iter(marks), None)


def _distances(
    shown: RunAnalysis, columns: dict[Column, list[Increase]], table: str | None
) -> list[int | None]:
    """The program's own distance for each item: the first that it stores in `table`, or else any other."""
    own = [each for increases in columns.values() for each in increases if each.item in shown.visits]
    found: dict[Item | None, int] = {each.parent: each.before for each in reversed(own)}
    found |= {each.item: each.value for each in own}
    stores = (store for store in reversed(shown.run.stores) if store.table == table)
    found |= {store.item: store.value for store in stores if store.value is not None}
    return [found.get(item) for item in shown.run.items]


def _variables(
    events: list[Event], times: Container[int | None], since: int
) -> dict[int | None, tuple[str, ...]]:
    """The running function's latest variables at each of `times`, after that line's own assignments."""
    frames: list[dict[str, tuple[int, str]]] = [{}]  # by name: when it was assigned, and its text
    found: dict[int | None, tuple[str, ...]] = {}
    pending: list[Event] = []
    for event in [*events, Event(len(events), "", 0, "", 0, [], [])]:
        if pending and not _is_assignment_of(event, pending[0]):
            latest = set(sorted(frames[-1].values())[-_MOST_VARIABLES:])
            texts = tuple(text for time, text in frames[-1].values() if (time, text) in latest)
            found |= {each.time: texts for each in pending}
            pending = []
        if event.kind == "bind" and event.name and event.time > since:
            frames[-1] |= {text.split()[0]: (event.time, text) for text in event.name.split("\t")}
        elif event.kind == "call":
            frames.append({})
        elif event.kind == "return" and len(frames) > 1:
            frames.pop()
        if event.time in times:
            pending.append(event)
    return found


def _is_assignment_of(event: Event, act: Event) -> bool:
    is_parameters = act.kind == "call" and event.time == act.time + 1
    return event.kind == "bind" and (event.line == act.line or is_parameters)


def _record(shown: RunAnalysis, steps: list[list[Act]]) -> ObservedRecord:
    run, space = shown.run, shown.solved.space
    recorder, entries = Recorder(space), dict[Item | None, int]({None: -1})
    for item in run.items:
        cell, visit, parent = shown.solved.cell(item.place), shown.visits[item], entries[item.parent]
        state = min(visit.costs, default=NOWHERE if cell is None else space.state_of(cell))
        cost = visit.cost if visit.costs or not item.parent else recorder.costs[parent] + 1
        entries[item] = recorder.visit(state, parent, min(cost, NEVER))
    taken = {item: step for step, item in enumerate(run.taken)}
    added = [*accumulate(sum(act.kind == "add" for act in acts) for acts in steps)]
    # An item that is never taken waits until its search ends.
    ends = {shown.visits[item].search: step for item, step in taken.items()}
    waits = [taken.get(item, ends.get(shown.visits[item].search, len(steps)) + 1) for item in run.items]
    return ObservedRecord(recorder, [entries[item] for item in taken], added, waits)


def _wrong_step(fault: Fault, acts: list[tuple[int, Act]], variables: tuple[str, ...] | None) -> WrongStep:
    done = [act.kind for time, act in acts if time <= fault.time]
    if fault.kind in ("illegal-move", "added-again") and done[-2:] == ["add", "take"]:
        done.pop()  # a recursive call is both
    step = done.count("take")
    since_take = done[::-1].index("take") if step else len(done)
    return WrongStep(fault.kind, fault.line, fault.place, fault.phrases, step, since_take, variables)


def _fresh_stores(run: WatchedRun) -> set[int]:
    """The times of the first stores to a table after it was made anew or cleared."""
    tables: defaultdict[str, list[Event]] = defaultdict(list)
    for store in run.stores:
        tables[store.table].append(store.event)
    return {time for stores in tables.values() for time in (*_after_new(stores), *_after_clear(stores, run))}


def _after_new(stores: list[Event]) -> Iterator[int]:
    """Two tables that take turns under one name, as in a search from both ends, are not new."""
    last_use = {store.container: store.time for store in stores}
    in_use_until = stores[0].time
    for store in stores:
        if store.time > in_use_until:
            yield store.time
        in_use_until = max(in_use_until, last_use[store.container])


def _after_clear(stores: list[Event], run: WatchedRun) -> Iterator[int]:
    """A table is cleared once every stored place is overwritten: by itself, with its row, or all at once."""
    times = {store.time for store in stores}
    members = {store.container: store.name.partition(".")[2] for store in stores}  # x, of table[i].x
    stored: defaultdict[int, set[tuple[int, ...]]] = defaultdict(set)
    wiped: defaultdict[int, set[tuple[int, ...]]] = defaultdict(set)
    for event in run.events[stores[0].time : stores[-1].time + 1]:
        table = event.container
        if event.time in times:
            blanks = wiped.pop(table, set())
            is_gone = (any(keys[:n] in blanks for n in range(len(keys) + 1)) for keys in stored[table])
            if blanks and stored[table] and all(is_gone):
                stored[table].clear()
                yield event.time
            stored[table].add(tuple(event.keys))
        elif event.kind == "clear":
            wiped[table].add(())
        elif event.kind == "write" and event.name.partition(".")[2] in ("", members.get(table)):
            wiped[table].add(tuple(event.keys))
