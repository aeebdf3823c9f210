"""Finds the frontiers that are a program's search, and the tables in which it marks cells."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import NamedTuple

from mazegame.diagnose.cells.coordinates import Coordinates, Fit, best_fits, possible_coordinates
from mazegame.diagnose.cells.solved_maze import SolvedMaze
from mazegame.explain.trace import Place
from mazegame.trace.events import Event
from mazegame.trace.frontiers import Frontier, FrontierFinder, Item, in_take_order

_DUPLICATE_SHARE, _AMPLE_CELLS = 0.6, 15
_SAMPLE = 40  # writes of each line
_NEAR_SHARE = 0.8
_ADDS_TO_A_SET = ("add", "insert", "emplace")


@dataclass(frozen=True)
class Store:
    """A write to one of the program's tables, at a place of the maze."""

    event: Event
    table: str
    place: Place
    current: Item | None  # the item that was being expanded
    item: Item | None  # the item that the write is about

    @property
    def value(self) -> int | None:
        """None for a mark, such as a cell added to a set."""
        return self.event.values[0] if len(self.event.values) == 1 and self.event.kind == "write" else None


@dataclass
class WatchedRun:
    """One watched run of a program on one maze."""

    solved: SolvedMaze
    events: list[Event]
    verdict: str  # a run that was cut has the verdict of the unwatched program
    got: str
    expected: str
    is_cut: bool = False
    crash_line: int | None = None
    # Filled in by `follow`:
    items: list[Item] = field(default_factory=list)  # in the order added
    coordinates: list[Coordinates] = field(default_factory=list)  # of each frontier
    stores: list[Store] = field(default_factory=list)
    is_well_read: bool = False  # enough moves were seen to tell its rows from its columns

    @property
    def is_finished(self) -> bool:
        """Whether the program came to its own end."""
        return not self.is_cut and self.verdict in ("passed", "wrong-answer")

    @property
    def is_nearly_right(self) -> bool:
        """Right, or off by at most 2 from an answer that is large enough for that to be no chance."""
        got, expected = numbers_in(self.got), numbers_in(self.expected)
        is_close = bool(got and expected) and abs(got[-1] - expected[-1]) <= 2 and expected[-1] > 3
        return self.is_finished and (self.verdict == "passed" or is_close)

    @property
    def denies_a_way(self) -> bool:
        return max(numbers_in(self.got), default=0) <= 0

    @property
    def excess(self) -> int:
        """How much too large the last number is, if all the others are right."""
        got, expected = numbers_in(self.got), numbers_in(self.expected)
        return got[-1] - expected[-1] if got and expected and got[:-1] == expected[:-1] else 0

    @property
    def wrong_numbers(self) -> set[int]:
        """The printed numbers that the right output lacks."""
        return set(numbers_in(self.got)) - set(numbers_in(self.expected))

    @property
    def taken(self) -> list[Item]:
        return in_take_order(self.items)


def numbers_in(text: str) -> list[int]:
    return [*map(int, re.findall(r"-?[0-9]{1,18}", text))]


class _Candidate(NamedTuple):
    frontier: Frontier
    fit: Fit
    is_certain: bool  # all the fits that come close read the shown run alike
    is_oriented: bool  # none of them has its rows for columns


def follow(runs: Sequence[WatchedRun]) -> bool:
    """Fill in the runs' items and stores. Return False if there is any doubt. The last run is to be shown."""
    finder = FrontierFinder([run.events for run in runs])
    found = _chosen(finder.frontiers(), runs) or _chosen(finder.custom_frontiers(), runs)
    if not found or not all(each.is_certain for each in found):
        return False
    for number, each in enumerate(found):
        for item in chain(*each.frontier):
            item.frontier = number
    for number, run in enumerate(runs):
        run.coordinates = [each.fit.coordinates for each in found]
        run.is_well_read = all(each.is_oriented and _reach(each.frontier) >= _AMPLE_CELLS for each in found)
        run.items = sorted(chain(*(each.frontier[number] for each in found)), key=lambda item: item.add)
    _find_stores(runs)
    marks_calls = any(store.item and store.item.is_call for run in runs for store in run.stores)
    for run in runs:
        _drop_idle_calls(run, marks_calls=marks_calls)
    roots = [(item, run.solved) for run in runs for item in run.items if not item.parent]
    # A search that seems to begin outside is misread: it counts otherwise, or makes its first moves by hand.
    is_doubtful = runs[0].solved.rules.counts_regions or any(each.first for each in runs[0].coordinates)
    if is_doubtful and not all(solved.cell(item.place) for item, solved in roots):
        return False
    if runs[0].solved.rules.counts_regions and _marks_starts_by_hand(runs[0]):
        return False
    # If only the fire's search was found, the trace would leave the runner out.
    return any(item.place not in solved.sources for item, solved in roots)


def _marks_starts_by_hand(run: WatchedRun) -> bool:
    """Whether it marks a region's first cell, and never adds it, but begins with its neighbours."""
    if not run.stores or not run.items:
        return False
    first, mark = run.items[0], run.stores[0].event
    earlier = [
        each for each in run.events[: first.add.time] if (each.kind, each.name) == ("write", mark.name)
    ]
    if not earlier or earlier[-1].values != mark.values:
        return False
    place = run.coordinates[0].without_other_fields().place(earlier[-1].keys, run.solved)
    return bool(place and run.solved.is_move(place, first.place) and run.solved.openness(place) > 0)


# Frontiers


def _chosen(frontiers: Iterable[Frontier], runs: Sequence[WatchedRun]) -> list[_Candidate]:
    located = (_locate(frontier, runs) for frontier in frontiers)
    candidates = [each for each in located if each and _is_a_search(each.frontier, runs)]
    # Beside a real search, numbers that fit either way round are no cells.
    candidates = [each for each in candidates if each.is_oriented] or candidates
    if runs[0].solved.rules.counts_regions:  # a list of the cells to begin at never grows
        growing = [each for each in candidates if any(item.children for item in chain(*each.frontier))]
        candidates = growing or candidates
    # A frontier that never branches is easily mistaken for a search, so it must be of the most certain kind.
    kind = _take_kind(candidates[0].frontier) if candidates else None
    candidates = [
        each for each in candidates if _branches(each.frontier) or _take_kind(each.frontier) == kind
    ]
    kept: list[_Candidate] = []
    for each in sorted(candidates, key=lambda each: -round(each.fit.move_share * 4)):
        if not any(_is_duplicate(each.frontier, other.frontier, runs) for other in kept):
            kept.append(each)
    return kept


def _locate(frontier: Frontier, runs: Sequence[WatchedRun]) -> _Candidate | None:
    """Give each item its place and its parent, by the best fit."""
    if not (fits := best_fits(frontier, [(run.solved, run.events) for run in runs])):
        return None
    best, *others = fits
    for items, run in zip(frontier, runs, strict=True):
        for item in items:
            if (place := best.coordinates.place(item.add.values, run.solved)) is None:
                return None
            item.place = place
            item.place_fields = [index % len(item.add.values) for index in best.coordinates.fields]
            if item.last_taken and not best.is_root(item, place, item.last_taken.place, run.solved):
                item.parent = item.last_taken
                item.parent.children.append(item)
    is_evident = best.is_clear and best.move_share >= _NEAR_SHARE and _reach(frontier) >= _AMPLE_CELLS
    if best.coordinates.packing and not is_evident:
        return None  # any number unpacks to some cell
    is_certain = all(
        other.coordinates.place(item.add.values, runs[-1].solved) == item.place
        for other in others
        for item in frontier[-1]
    )
    is_oriented = all(other.coordinates.fields != best.coordinates.fields[::-1] for other in others)
    return _Candidate(frontier, best, is_certain, is_oriented or bool(best.coordinates.packing))


def _reach(frontier: Frontier) -> int:
    return sum(len({item.place for item in items if item.parent}) for items in frontier)


def _branches(frontier: Frontier) -> bool:
    return any(len(item.children) > 1 for item in chain(*frontier))


def _take_kind(frontier: Frontier) -> str | None:
    return next((item.take.kind for item in chain(*frontier) if item.take), None)


def _is_a_search(frontier: Frontier, runs: Sequence[WatchedRun]) -> bool:
    """Rule out a loop over the starts, which never grows, and a walk along a route, which never branches."""
    if _branches(frontier):
        return True
    if all(run.verdict == "passed" for run in runs):
        return False
    is_consumed = any(item.take and item.take.kind in ("take", "read") for item in chain(*frontier))
    return is_consumed or any(item.children and item.children[0].children for item in chain(*frontier))


def _is_duplicate(frontier: Frontier, other: Frontier, runs: Sequence[WatchedRun]) -> bool:
    """Whether `frontier` is `other` read in another way, or only lists the neighbours of its current cell."""
    near = []
    for items, others, run in zip(frontier, other, runs, strict=True):
        if {item.add.time for item in items} & {item.add.time for item in others}:
            return True
        takes = sorted((item.take.time, item.place) for item in others if item.take)
        for item in in_take_order(items):
            at = bisect_left(takes, (item.taken_at,))
            places = [place for _, place in takes[max(at - 1, 0) : at + 1]]
            near.append(bool(places) and (item.place in places or run.solved.is_move(places[0], item.place)))
    return sum(near) > _DUPLICATE_SHARE * len(near)


def _drop_idle_calls(run: WatchedRun, *, marks_calls: bool) -> None:
    """Drop the recursive calls that return at once, because their cell is a wall or was visited."""
    busy = {store.item for store in run.stores} | {item for item in run.items if item.children}
    seen, kept = set(), []
    for item in run.items:
        is_new = item.place not in seen and run.solved.openness(item.place) > 0
        if marks_calls and item.parent and item.place not in run.solved.exits:
            is_new = False  # or it would have been marked like the others
        never_returns = item.done_at > run.events[-1].time and not run.is_cut
        if not item.is_call or item in busy or is_new or never_returns:
            seen.add(item.place)
            kept.append(item)
    run.items, remaining = kept, set(kept)
    for item in kept:
        item.children = [child for child in item.children if child in remaining]


# Tables


class _ItemIndex:
    """Looks up a run's items by time and place."""

    def __init__(self, run: WatchedRun) -> None:
        self.run, self._taken = run, run.taken
        self._times = [item.taken_at for item in self._taken]
        self._roots: defaultdict[Place | None, list[Item]] = defaultdict(list)
        for item in run.items:
            if not item.parent:
                self._roots[item.place].append(item)

    def current(self, time: int) -> Item | None:
        """The item that is being expanded."""
        index = bisect_left(self._times, time)
        item = self._taken[index - 1] if index else None
        while item and item.is_call and item.done_at < time:
            item = item.last_taken
        return item

    def written(self, place: Place | None, time: int) -> Item | None:
        """The item that a write to `place` is about: one that is being added, or the current one."""
        current = self.current(time)
        roots = [item for item in self._roots.get(place, ()) if time < (item.take or item.add).time]
        near = [item for item in current.children if item.place == place] if current else []
        near = [current] if current and current.place == place else near
        return min(near + roots[:1], key=lambda item: abs(item.add.time - time), default=None)

    def store(self, event: Event, coordinates: Coordinates) -> Store | None:
        """None if the write is far from where the search is."""
        if (place := coordinates.place(event.keys, self.run.solved)) is None:
            return None
        current, item = self.current(event.time), self.written(place, event.time)
        is_near = item or (current and self.run.solved.is_near(current.place, place))
        return Store(event, event.name, place, current, item) if is_near else None


_Writes = list[tuple[_ItemIndex, Event]]


def _find_stores(runs: Sequence[WatchedRun]) -> None:
    """A line's writes are stores if most of them are at or next to the current cell."""
    tables: defaultdict[str, dict[int, _Writes]] = defaultdict(dict)  # by name, then by line
    for run in runs:
        run.stores, index, frontiers = [], _ItemIndex(run), {item.add.container for item in run.items}
        for event in run.events:
            is_mark = event.kind == "add" and event.name in _ADDS_TO_A_SET
            if (is_mark or event.kind == "write") and event.container not in frontiers:
                write = event._replace(keys=event.values, name="") if is_mark else event
                tables[write.name].setdefault(write.line, []).append((index, write))
    for lines in tables.values():
        sample = [write for writes in lines.values() for write in writes[:_SAMPLE]]
        if coordinates := _table_coordinates(sample, runs[0]):
            for writes in lines.values():
                stores = [(index, store) for index, e in writes if (store := index.store(e, coordinates))]
                if len(stores) >= _NEAR_SHARE * len(writes):
                    for index, store in stores:
                        index.run.stores.append(store)
    for run in runs:
        run.stores.sort(key=lambda store: store.event)


def _table_coordinates(writes: _Writes, run: WatchedRun) -> Coordinates | None:
    """The reading of a table's indexes that matches the most items. It counts from 0, or as the items do."""
    first, from_bottom = run.coordinates[0].first, run.coordinates[0].from_bottom
    options = [replace(each, fields=(at,)) for each in run.coordinates if each.packing for at in (0, 1)]
    for plain in possible_coordinates([event.keys for _, event in writes if event.keys], (), run.solved):
        options += plain.shifts(may_flip=from_bottom)
    options = [
        each for each in options if (each.first, each.from_bottom) == (first, from_bottom) or not each.first
    ]

    def matches(option: Coordinates) -> int:
        return sum(bool(index.written(option.place(e.keys, index.run.solved), e.time)) for index, e in writes)

    best = max(options, key=matches, default=None)
    return best if best and matches(best) else None
