"""Finds the `if` that turned a neighbour away or let it through.

Which neighbour an `if` is about is told by the variables that hold it. Where none do, as with `x + dx[i]`, it
is told by the add that comes soonest after that `if` in that turn of its loop.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache, cached_property
from itertools import islice, permutations, takewhile
from operator import add, sub
from typing import NamedTuple

from mazegame.diagnose.cells.following import WatchedRun
from mazegame.diagnose.outline import Outline
from mazegame.explain.trace import Place
from mazegame.trace.events import Event
from mazegame.trace.frontiers import Item

_SAMPLE, _MOST_SLOTS = 40, 8  # items of each run; the latest variables
_MOST_ITEMS, _STRAY_SHARE, _ADD_VOTES = 200, 0.15, 4

Slot = tuple[int, str, int]  # a variable: the line that assigns it or the function that gets it, and which


class Test(NamedTuple):
    """An `if`, with the neighbour that was in hand and the lines that worked that out, if there was one."""

    event: Event
    place: Place | None
    made_at: tuple[int, ...] = ()
    turn: int = 0

    @property
    def outcome(self) -> tuple[int, str, int]:
        return self.event.line, self.event.name, self.event.values[0]


class _Moment(NamedTuple):
    event: Event
    held: dict[Slot, int]  # the variables assigned since the take, the latest last
    turn: int  # of the loop over the moves; a turn begins where a test comes again
    called: Place | None  # the cell of the recursive call that makes the test


class Conditions:
    def __init__(self, runs: Sequence[WatchedRun], outline: Outline, *, reports_operands: bool) -> None:
        self._runs, self._shown, self._reports_operands = runs, runs[-1], reports_operands
        self._outline, self._guards, self._loop_of = outline, cache(outline.guards), cache(outline.loop_of)

    def guards(self, test: Event, line: int) -> bool:
        """Whether `test` has a say in whether that line runs."""
        return test.line in self._guards(line)

    def tests(self, item: Item, run: WatchedRun | None = None) -> list[Test]:
        """Those that were decided while `item` was the current one."""
        run, tests = run or self._shown, []
        for event, held, turn, called in self._moments(item, run):
            if item.take and not item.is_call and self.guards(event, item.take.line):
                break  # it decides on the next take
            slots, place = self._slots.get(event.line, ()), called
            if slots and not called and all(each in held for each in slots):
                place = _place(slots, held, item, run)
            elif not (self._slots or called) and (offset := self._directions.get((event.line, turn))):
                floor, row, col = map(add, item.place, offset)
                place = floor, row, col
            place = None if place == item.place else place
            made_at = tuple(sorted({line for line, _, _ in slots if line and place}))
            is_together = len({*map(self._loop_of, made_at)}) == 1  # or some are of another kind of move
            tests.append(Test(event, place, made_at if is_together else (), turn))
        return tests

    def turning_away(self, item: Item, place: Place) -> Event | None:
        """The last test of `place` that goes otherwise than for the like cells which were added."""
        known = {line for line, _, _ in self._passes.get("", ())}
        adding = [
            *{each.add.line for each in self._shown.items if each.parent},
            *self._outline.spreading_lines(),
        ]
        function = self._outline.function_line  # the fire's search may have its own
        adding = [
            line for line in adding if function(line) == function((item.take or item.add).line)
        ] or adding
        if not (own := self._tests_of(item, place)) or self._is_marked_next(own[-1]):
            return None
        tests = [
            each
            for each in own
            if each.event.line in known or any(self.guards(each.event, line) for line in adding)
        ]
        if not (passes := self._passes.get(_kind(place, self._shown)) or self._passes.get("")):
            is_plain = (
                0 < len({each.event.line for each in tests}) < 3 and not self._shown.solved.space.landing
            )
            return tests[-1].event if is_plain else None
        lines = {line for line, _, _ in passes}
        odd = [each.event for each in tests if each.event.line in lines and each.outcome not in passes]
        # The last may be a second chance, which no cell was seen to get.
        odd += [each.event for each in tests[-1:] if each.event.line not in (known if odd else lines)]
        # Of the branches of one `if`, those for other cases fail before they look at the cell's mark.
        marks = {store.table for run in self._runs for store in run.stores}
        on_marks = [each for each in odd if marks & {*re.findall(r"\w+", each.name)}]
        if on_marks and "[" not in odd[-1].name:
            odd = odd[: odd.index(on_marks[-1]) + 1]
        return _joined([each.event for each in tests if each.event <= odd[-1]]) if odd else None

    def _is_marked_next(self, test: Test) -> bool:
        """A cell that is written to straight after its last test has passed."""
        first = self._shown.coordinates[0].first
        numbers = Counter(each + first for each in (test.place or ())[1:])
        later = (event for event in self._shown.events[test.event.time + 1 :] if event.kind != "read")
        return any(event.kind == "write" and numbers <= Counter(event.keys) for event in islice(later, 1))

    def _tests_of(self, item: Item, place: Place) -> list[Test]:
        """If rows may have been taken for columns, the cell is the one that gets past the bounds."""
        floor, row, col = place
        places = [place]
        if not (self._shown.is_well_read or self._shown.solved.cell((floor, col, row))):
            places.append((floor, col, row))
        tests = ([each for each in self.tests(item) if each.place == one] for one in places)
        return max(tests, key=lambda own: (len(own), any("[" in each.event.name for each in own)))

    def giving_up(self, item: Item, adding: Collection[int]) -> Event | None:
        """The last test of `item`'s turn that guards one of the `adding` lines, if its outcome is unusual."""
        guards = {line for each in adding or self._outline.spreading_lines() for line in self._guards(each)}
        earlier = [
            test
            for run, other in self._samples()
            if other is not item
            for child in [each for each in other.children if each.add.line in adding][-1:]
            for test in self.tests(other, run)
            if test.event < child.add
        ]
        # A call that returns at once is part of its caller's turn, and tells nothing of a usual call.
        usual = {test.outcome for test in earlier if not (item.is_call and test.place)}
        passes = self._passes.get("", set())
        if earlier:
            guards &= {test.event.line for test in earlier}
        tests = [each for each in self.tests(item) if each.event.line in guards]
        if not tests or tests[-1].outcome in (passes if tests[-1].place else usual):
            return None
        most = max((len({test.place for test in self.tests(other, run)}) for run, other in self._samples()))
        is_cut_short = len({each.place for each in self.tests(item)}) < most
        return tests[-1].event if is_cut_short or not tests[-1].place else None

    def passed_by(self, item: Item, run: WatchedRun | None = None) -> list[Test]:
        """The tests of `item` before it was added."""
        tests = self.tests(item.parent, run) if item.parent else []
        passed = [each for each in tests if each.place == item.place and each.event < item.add]
        if item.is_call:  # a function may test its own cell first
            passed += self._opening(item, run)
        return passed

    def letting_through(self, item: Item) -> list[Test]:
        """The same, and for a program that tests a cell only when it is taken, those tests too."""
        if not item.parent:  # the test that picked it as a start
            latest = self._shown.events[: item.add.time][-_MOST_SLOTS:]
            last = [event for event in latest if event.kind == "test"][-1:]
            return [Test(event, item.place) for event in last if self.guards(event, item.add.line)]
        tests = self.passed_by(item) + ([] if item.is_call or not item.take else self._opening(item))
        return [each for each in tests if self.guards(each.event, item.add.line)]

    def drops(self, item: Item) -> bool:
        """Whether its turn ends at once with a `continue`."""
        tests, outline = self.tests(item) if item.take else [], self._outline
        if not tests or any(each.place for each in tests) or (last := tests[-1].event).values != [1]:
            return False
        return outline.continues(last.line)

    def _opening(self, item: Item, run: WatchedRun | None = None) -> list[Test]:
        return [*takewhile(lambda each: not each.place, self.tests(item, run))]

    def ends_on_seeing(self, run: WatchedRun) -> bool:
        """Whether the run's last test of a neighbour is of a goal, ends it, and holds for no other cell."""
        tests = [each for item in run.taken[-1:] for each in self.tests(item, run)]
        placed = next((each for each in reversed(tests) if each.place), None)
        if not placed or placed.place not in run.solved.exits:
            return False
        loop_of = self._loop_of
        last = [each for each in tests if loop_of(each.event.line) == loop_of(placed.event.line)][-1]
        leaves = last.event.values == [1] and self._outline.jumps_out(last.event.line)
        return leaves and not any(
            each.outcome == last.outcome and each.place and each.place not in other.solved.exits
            for other, item in self._samples()
            for each in self.tests(item, other)
        )

    def ever_tries(self, start: Place, end: Place) -> bool:
        """Whether a move in that direction is tried from any cell. A slide may end at once, unseen."""
        return bool(self._shown.solved.space.landing) or any(
            _offset(item.place, place) == _offset(start, end)
            for run in self._runs
            for item in run.taken[:_MOST_ITEMS]
            for place in (*(each.place for each in self.tests(item, run)), *(c.place for c in item.children))
            if place
        )

    def _moments(self, item: Item, run: WatchedRun) -> Iterator[_Moment]:
        """The tests of `item`'s turn. Of its recursive calls, only those that return at once are included."""
        calls = {child.add.time: child.done_at for child in item.children if child.is_call}
        held: dict[Slot, int] = {}
        time, earlier, turn, seen, called = item.taken_at + 1, 0, 0, set[tuple[int, str]](), None
        # With two queues, an item is not done until the next of its own queue is taken.
        takes = (
            other.taken_at for other in run.items if other.frontier != item.frontier and not item.is_call
        )
        end = min(item.done_at, len(run.events), *(each for each in takes if each > item.taken_at))
        while time < end:
            event = run.events[time]
            is_own = item.take and not item.is_call and event.line == item.take.line  # the item's own fields
            if item.is_call and event.kind in ("call", "return") and event.name == item.add.name:
                is_idle = event.kind == "call" and time not in calls
                called = run.coordinates[item.frontier].place(event.values, run.solved) if is_idle else None
            elif event.kind == "test":
                site = event.line, event.name if self._reports_operands else ""
                if not called:
                    turn, seen = (turn + 1, {site}) if site in seen else (turn, seen | {site})
                yield _Moment(event, held, turn, called)
            elif event.kind in ("bind", "call") and not (called or is_own):
                # The compiled languages report `int a = …, b = …` as two events of one line.
                follows = event.kind == "bind" and not event.name and run.events[time - 1][1:3] == event[1:3]
                earlier = earlier + 1 if follows else 0
                for index, value in enumerate(event.values, earlier):
                    slot = (0, event.name, index) if event.kind == "call" else (event.line, "", index)
                    held.pop(slot, None)
                    held[slot] = value
            time = calls.get(time, time) + 1

    @cached_property
    def _directions(self) -> dict[tuple[int, int], tuple[int, ...]]:
        """By the line and the turn of a test. One that comes as soon before several adds is about none."""
        found, at_entry = defaultdict(set), set()
        for run, item in self._samples():
            moments = [*self._moments(item, run)]
            at_entry |= {each.event.line for each in moments if each.called}
            for child in item.children:
                before = [each for each in moments[::-1] if each.event < child.add and not each.called]
                for gap, each in enumerate(each for each in before if each.turn == before[0].turn):
                    found[each.event.line, each.turn].add((gap, _offset(item.place, child.place)))
        soonest = {key: [way for gap, way in ways if gap == min(ways)[0]] for key, ways in found.items()}
        return {key: ways[0] for key, ways in soonest.items() if len(ways) == 1 and key[0] not in at_entry}

    def _samples(self) -> Iterator[tuple[WatchedRun, Item]]:
        return ((run, item) for run in self._runs for item in run.taken[:_SAMPLE])

    @cached_property
    def _slots(self) -> dict[int, tuple[Slot, ...]]:
        """For each line with an `if`, the variables that hold what is added next, or else a neighbour."""
        votes = defaultdict[int, Counter[tuple[Slot, ...]]](Counter)
        strays = Counter[tuple[int, tuple[Slot, ...]]]()
        made = Counter[tuple[int, int, str]]()  # by run, line and operand
        added, adds = defaultdict[tuple[int, tuple[Slot, ...]], set[Item]](set), 0
        likely: list[tuple[Slot, ...]] = []  # a constructor's variables may push these out of the latest
        for run, item in self._samples():
            count, adds = len(run.coordinates[item.frontier].fields), adds + len(item.children)
            for event, held, _, _ in (each for each in self._moments(item, run) if not each.called):
                made[id(run), event.line, event.name if self._reports_operands else ""] += 1
                coming = next((child for child in item.children if child.add > event), None)
                older = [each for each in likely if len(each) == count and held.keys() >= {*each}]
                latest = self._assigned_for_the_move(held, item, event)[-_MOST_SLOTS:]
                for slots in dict.fromkeys([*older, *permutations(latest, count)]):
                    place = _place(slots, held, item, run)
                    if place and sorted(place) == sorted(item.place):
                        continue  # the current cell, perhaps with its row and column swapped
                    if coming and place == coming.place:
                        added[event.line, slots].add(coming)
                    if place and run.solved.is_near(item.place, place):
                        votes[event.line][slots] += 1 + run.solved.is_move(item.place, place)
                    else:
                        strays[event.line, slots] += 1
            likely = [counts.most_common(1)[0][0] for counts in votes.values()]
        # A test after the search falls into the last turn, but is made only once.
        repeated = {line for (_, line, _), times in made.items() if times > 1}
        found = {}
        for line in repeated & {*votes}:
            counts = votes[line]
            slots = max(counts, key=lambda each: counts[each] + _ADD_VOTES * len(added[line, each]))
            if 2 * len(added[line, slots]) > adds or strays[line, slots] <= _STRAY_SHARE * counts[slots]:
                found[line] = slots
        return found

    def _assigned_for_the_move(self, held: dict[Slot, int], item: Item, test: Event) -> list[Slot]:
        """In a loop over the moves, what is assigned once for each take is no neighbour."""
        taking = None if item.is_call else self._loop_of((item.take or item.add).line)
        if not taking or taking == self._loop_of(test.line):
            return [*held]
        return [slot for slot in held if not slot[0] or self._loop_of(slot[0]) != taking]

    @cached_property
    def _passes(self) -> dict[str, set[tuple[int, str, int]]]:
        """The outcomes for the cells that were added, by kind of tile. Those of all are under no name."""
        passes = defaultdict(set)
        for run, item in self._samples():
            for child in item.children:
                for test in self.passed_by(child, run):
                    passes[""].add(test.outcome)
                    passes[_kind(child.place, run)].add(test.outcome)
        return passes


def _joined(operands: list[Event]) -> Event:
    """The last operand, with those just before it that went the same way. No one of them decided alone."""
    last = operands[-1]
    alike = takewhile(lambda each: (each.line, each.values) == (last.line, last.values), reversed(operands))
    names = [each.name for each in alike][::-1]
    return last._replace(name=(" && " if last.values == [1] else " || ").join(dict.fromkeys(names)))


def _kind(place: Place, run: WatchedRun) -> str:
    cell = run.solved.cell(place)
    return run.solved.maze.tile_at(cell).kind if cell else ""


def _offset(start: Place, end: Place) -> tuple[int, ...]:
    return tuple(map(sub, end, start))


def _place(slots: Sequence[Slot], held: dict[Slot, int], item: Item, run: WatchedRun) -> Place | None:
    coordinates = run.coordinates[item.frontier].without_other_fields()
    return coordinates.place([held[slot] for slot in slots], run.solved)
