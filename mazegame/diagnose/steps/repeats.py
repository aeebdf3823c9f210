"""Finds a state that is added again, where that explains the failure, and says why it came back."""

from collections import Counter
from collections.abc import Iterator

from mazegame.diagnose.cells.following import Store, WatchedRun, numbers_in
from mazegame.diagnose.steps.advice import Fault
from mazegame.diagnose.steps.searches import RunAnalysis, SearchStyle
from mazegame.diagnose.steps.values import gets_past
from mazegame.diagnose.steps.writes import distance_columns
from mazegame.explain.trace import Phrase, Place
from mazegame.i18n import translatable
from mazegame.trace.frontiers import END_OF_RUN, Item


def first_repeat(style: SearchStyle) -> Fault | None:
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
        text = translatable("Of the first {total:,} cells that it adds, {count:,} are such repeats.")
        ((line, _),) = Counter(item.add.line for item in again).most_common(1)
        firsts = {tuple(item.add.values): item for item in reversed(run.items)}
        # Where a cell has several states, only the same numbers are sure to be the same state.
        has_modes = run.solved.maze.modes.count > 1
        roots = {each.place for each in run.items if not each.parent}
        first = min(
            (item for item in again if item.add.line == line),
            key=lambda item: (
                has_modes and firsts[tuple(item.add.values)] is item,
                item.place in roots,  # an unmarked start is no cause of so many
                not item.children,
            ),
        )
        share = Phrase(text, count=len(again), total=len(run.items))
        return _added_again(first, share, *_why_repeated(first, style))
    if run.verdict != "wrong-answer":
        return None
    if again and _counts_repeats(analysis, again):
        twice = Phrase(translatable("So it is counted twice."))
        return _added_again(again[0], twice, *_why_repeated(again[0], style))
    if not (item := _answering_repeat(style, {*again})):
        return None
    for store in (each for each in run.stores if each.item is item and (each.value or 0) > 1):
        text = translatable("Line {line} overwrites {table} there with {value}.")
        overwrites = Phrase(text, line=store.event.line, table=f"`{store.table}`", value=store.value or 0)
        return _added_again(item, *_odd_mark(item, run, _marks(item, style)[1]), overwrites)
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
    run, visits = style.shown.run, style.shown.visits
    first = next(each for each in run.items if each.place == item.place)
    line, there = _marks(item, style)
    marks = [store for store in there if store.item is first]
    is_marked_late = marks and first.add.time < item.add.time < marks[0].event.time
    if not (first.parent or marks or first.is_call) and run.stores:
        yield Phrase(translatable("Line {line} began there, and did not mark it."), line=first.add.line)
    elif is_marked_late and marks[0].current is first and not item.is_call:
        text = translatable("Line {line} marks a cell only when it is taken, not when it is added.")
        yield Phrase(text, line=marks[0].event.line)
    elif odd := [*_odd_mark(item, run, there)]:
        yield from odd
    else:
        tests = [each.event for each in style.conditions.letting_through(item)]
        tests = [each for each in tests if each < item.add] or tests
        if line or len({each.line for each in tests}) == 1:
            yield gets_past(line or tests[0].line)
        for last in [store for store in there if store.item is not item and store.event < item.add][-1:]:
            # The mark of another state, such as before a wall was broken, is not meant to keep it out.
            if not last.item or visits[last.item].costs.keys() & visits[item].costs.keys():
                yield from _mark(last)


def _marks(item: Item, style: SearchStyle) -> tuple[int, list[Store]]:
    """The line that tests the marks before `item` is added, and the writes to them at its cell."""
    run = style.shown.run
    there = [store for store in run.stores if store.place == item.place]
    writing = {event.line for event in run.events if event.kind in ("write", "add")}
    tested = style.values.outline.mark_tests(item.add.line, writing)
    line = max(tested, key=lambda each: (bool(tested[each] & {s.table for s in there}), each), default=0)
    return line, [store for store in there if not tested.get(line) or store.table in tested[line]]


def _odd_mark(item: Item, run: WatchedRun, stores: list[Store]) -> Iterator[Phrase]:
    """The last write to `item`'s cell before it is added, unless that was the usual mark of a neighbour."""
    tables = {store.table for store in run.stores if store.item and store.item.parent}
    there = (store for store in stores if store.table in tables)
    earlier = [store for store in there if store.item is not item and store.event < item.add]
    if not earlier or (last := earlier[-1]).value is None:
        return
    marks = [store for store in earlier if store.table == last.table]
    is_unmarked = last.value != marks[0].value and not (last.item and marks[0].event.line == last.event.line)
    if is_unmarked or (last.item and not last.item.parent and not last.value):
        yield from _mark(last)


def _mark(store: Store) -> Iterator[Phrase]:
    if store.value is not None:
        text = translatable("Line {line} had set {table} there to {value}, which does not keep it out.")
        # With an index for the state, the entry that was set may not be the one that is tested.
        keys = "".join(f"[{key}]" for key in store.event.keys if len(store.event.keys) > 2)
        yield Phrase(text, line=store.event.line, table=f"`{store.table}{keys}`", value=store.value)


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


def _answering_repeat(style: SearchStyle, again: set[Item]) -> Item | None:
    """A dearer second visit to a goal, which has the last word there, and whose distance is printed."""
    analysis, columns = style.shown, distance_columns(style)
    solved, run = analysis.solved, analysis.run
    goals = solved.exits | (solved.starts if solved.rules.ends_on_border else set())
    distances: dict[Place, tuple[Item | None, int]] = {}
    for store in run.stores:
        is_kept = store.table in columns and distances.get(store.place, (None, 0))[1] == store.value
        if store.value and store.value > 1 and not is_kept:
            distances[store.place] = store.item, store.value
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
