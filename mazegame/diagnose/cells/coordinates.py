"""Works out which numbers in a frontier's items are the row and the column.

Every reading of the numbers is tried, and scored by how well it keeps to the open cells of the mazes.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations, product
from typing import NamedTuple

from mazegame.diagnose.cells.solved_maze import SolvedMaze
from mazegame.explain.trace import Place
from mazegame.trace.events import Event
from mazegame.trace.frontiers import Frontier, Item

_MOST_FIELDS, _MOST_DIRECTIONS = 6, 8
_PADDINGS = (0, 1, 2)
_SAMPLE, _MOST_MODES = 160, 3  # items of each run, for each mode
_NEAR_SHARE, _CLEAR_WEIGHT, _WALLED_MARGIN = 0.75, 1.5, 0.15
_ROOT_SCORE, _LEAST_SCORE, _AMONG_WALLS, _MARGIN = 3, 4, 10, 3


@dataclass(frozen=True)
class Packing:
    """A cell as one number, `(row * width + column) * unit`."""

    width: int  # 0 for the maze's own width plus `padding`
    padding: int
    unit: int  # 0 for the number of modes
    by_columns: bool

    def unpack(self, number: int, solved: SolvedMaze) -> Sequence[int]:
        floors, rows, cols = solved.shape
        modes = solved.maze.modes.count
        sides = (cols, rows) if self.by_columns else (rows, cols)
        height, width = (self.width or side + self.padding for side in sides)
        row, col = divmod(number // (self.unit or modes), width)
        floor, row = divmod(row, height) if floors > 1 or modes > 1 else (0, row)
        cell = (col, row) if self.by_columns else (row, col)
        return (floor, *cell) if floors > 1 else cell


@dataclass(frozen=True)
class Coordinates:
    """One reading of a list of numbers as a place."""

    fields: tuple[int, ...]  # the indexes of the floor (if any), row and column, or of the packed cell
    first: int = 0  # the number of the first row and column
    from_bottom: bool = False
    packing: Packing | None = None
    spare_floors: int = 0  # below the first, where only the floors are padded

    def place(self, values: Sequence[int], solved: SolvedMaze) -> Place | None:
        try:
            numbers: Sequence[int] = [values[field] for field in self.fields]
        except IndexError:
            return None
        if self.packing:
            numbers = self.packing.unpack(numbers[0], solved)
        floor, row, col = (self.first, *numbers)[-3:]
        row -= self.first
        floor -= self.first + self.spare_floors
        return floor, solved.shape[1] - 1 - row if self.from_bottom else row, col - self.first

    def without_other_fields(self) -> "Coordinates":
        """The reading of a list that has only the place's numbers, in the same order."""
        return replace(self, fields=tuple(map(sorted(self.fields).index, self.fields)))

    def shifts(self, *, may_flip: bool) -> Iterator["Coordinates"]:
        """This reading counted from 0, 1 and 2. They have the same neighbours, but not the same walls."""
        for from_bottom, first in product((False, True) if may_flip else (False,), _PADDINGS):
            yield replace(self, first=first, from_bottom=from_bottom)
        if len(self.fields) == 3:
            yield replace(self, spare_floors=1)


def possible_coordinates(
    samples: Sequence[Sequence[int]], moves: Sequence[Sequence[int]], solved: SolvedMaze
) -> list[Coordinates]:
    """Every reading of `samples` that counts from 0. `moves` are the differences between neighbours."""
    lengths = {len(values) for values in samples}
    count = min(min(lengths, default=0), _MOST_FIELDS)
    ranges = [range(count)]
    if lengths != {count}:  # an item that carries its path has its cell at the end
        ranges.append(range(-count, 0))
    dimensions = 3 if solved.shape[0] > 1 else 2
    found = [Coordinates(fields) for indexes in ranges for fields in permutations(indexes, dimensions)]
    for field in (field for indexes in ranges for field in indexes):
        strides = Counter(abs(move[field]) for move in moves if move[field])
        found += [Coordinates((field,), packing=packing) for packing in _packings(strides, solved)]
    return found


def _packings(strides: Counter[int], solved: SolvedMaze) -> Iterator[Packing]:
    """A move along a row changes a packed cell by the unit, and a move across by the unit times the width."""
    modes, common = solved.maze.modes.count, sorted(stride for stride, _ in strides.most_common(2))
    units = {0, 1} if modes > 1 else {1}
    if len(common) > 1 and common[0] != modes:
        units.add(common[0])
    for unit, by_columns in product(sorted(units), (False, True)):
        yield from (Packing(0, padding, unit, by_columns) for padding in _PADDINGS)
        widths = {stride // (unit or modes) for stride, _ in strides.most_common(4)}
        too_wide = (width for width in widths if width > max(solved.shape[1:]) + max(_PADDINGS))
        yield from (Packing(width, 0, unit, by_columns) for width in too_wide)


class _Sample(NamedTuple):
    """An item under one reading. `current` is the place that had been taken last when it was added."""

    item: Item
    place: Place
    current: Place | None
    solved: SolvedMaze
    events: list[Event]


@dataclass(frozen=True)
class Fit:
    """How well one reading explains a frontier."""

    coordinates: Coordinates
    neighbour_lines: set[int]  # those that add neighbours
    start_lines: set[int]  # those that add before anything is taken
    score: float = 0
    move_share: float = 0  # of the neighbours, how many are exactly one move away
    is_clear: bool = False  # it has moves, and none goes on from a wall

    def is_root(self, item: Item, place: Place, current: Place | None, solved: SolvedMaze) -> bool:
        """Whether `item` begins a search, and so is no neighbour of `current`."""
        if current is None or item.is_call:
            return current is None
        if item.add.line not in self.neighbour_lines:
            return True
        return item.add.line in self.start_lines and not solved.is_move(current, place)


def best_fits(frontier: Frontier, runs: Sequence[tuple[SolvedMaze, list[Event]]]) -> list[Fit]:
    """The best fit, and then any that are too close to rule out. There are none if the items are no cells."""
    solved = runs[0][0]
    frontier = [items[: _SAMPLE * min(solved.maze.modes.count, _MOST_MODES)] for items in frontier]
    every = [item for items in frontier for item in items]
    pairs = [(item.add.values, item.last_taken.add.values) for item in every if item.last_taken]
    moves = [[a - b for a, b in zip(*pair, strict=True)] for pair in pairs if len(pair[0]) == len(pair[1])]
    fits = [
        _fit(shift, [*_samples(frontier, runs, shift)])
        for coordinates in possible_coordinates([item.add.values for item in every], moves, solved)
        if not _passes_over(coordinates, moves) and _adds_neighbours([*_samples(frontier, runs, coordinates)])
        for shift in coordinates.shifts(may_flip=solved.rows_from_bottom)
    ]
    fits = sorted((fit for fit in fits if fit.score >= _LEAST_SCORE), key=lambda fit: -fit.score)
    if not fits:
        return []
    margin = _MARGIN if fits[0].is_clear else max(_MARGIN, fits[0].score * _WALLED_MARGIN)
    return [fit for fit in fits if fit.score > fits[0].score - margin]


def _passes_over(coordinates: Coordinates, moves: list[list[int]]) -> bool:
    """Whether it reads a number that never falls, such as a depth, and leaves one that goes to and fro."""
    changes = [{*each} for each in zip(*moves, strict=False)]
    if len(coordinates.fields) > 2 or min(coordinates.fields) < 0:
        return False
    return any(min(each) >= 0 for field, each in enumerate(changes) if field in coordinates.fields) and any(
        each - {0} == {-1, 1} for field, each in enumerate(changes) if field not in coordinates.fields
    )


def _samples(
    frontier: Frontier, runs: Sequence[tuple[SolvedMaze, list[Event]]], coordinates: Coordinates
) -> Iterator[_Sample]:
    for items, (solved, events) in zip(frontier, runs, strict=True):
        places = {item: coordinates.place(item.add.values, solved) for item in items}
        for item, place in places.items():
            if place:
                current = places.get(item.last_taken) if item.last_taken else None
                yield _Sample(item, place, current, solved, events)


def _adds_neighbours(samples: list[_Sample]) -> bool:
    """Whether each line either adds neighbours of the current cell, or begins searches."""
    near, total = Counter[int](), Counter[int]()
    for item, place, current, solved, _ in _without_idle_move(samples):
        if current:
            near[item.add.line] += solved.is_near(current, place)
            total[item.add.line] += 1
    if lines := [line for line in total if 2 * near[line] >= total[line]]:
        return sum(near[line] for line in lines) >= _NEAR_SHARE * sum(total[line] for line in lines)
    return set(total) <= _start_lines(samples)


def _without_idle_move(samples: list[_Sample]) -> list[_Sample]:
    """A list of moves may hold a mistyped one that goes nowhere. Then every turn adds its own cell once."""
    turns = {each.item.last_taken for each in samples}
    idle = Counter(each.item.last_taken for each in samples if each.place == each.current)
    if sum(times == 1 for times in idle.values()) < _NEAR_SHARE * len(turns):
        return samples
    return [each for each in samples if each.place != each.current]


def _start_lines(samples: list[_Sample]) -> set[int]:
    return {sample.item.add.line for sample in samples if not sample.current}


def _neighbour_lines(samples: list[_Sample]) -> set[int]:
    by_line: defaultdict[int, list[tuple[bool, bool]]] = defaultdict(list)
    for item, place, current, solved, _ in samples:
        if current:
            by_line[item.add.line].append((solved.is_near(current, place), place in solved.landmarks))
    lines, start_lines = set(), _start_lines(samples)
    for line, adds in by_line.items():
        near, at_landmarks = map(sum, zip(*adds, strict=True))
        adds_only_starts = near < 3 if line in start_lines else near < len(adds) == at_landmarks
        if 2 * near >= len(adds) and not adds_only_starts:
            lines.add(line)
    if samples and samples[0].solved.rules.counts_regions and lines - start_lines:
        return lines - start_lines  # a faulty search begins its next region beside the last one
    return lines


def _fit(coordinates: Coordinates, samples: list[_Sample]) -> Fit:
    """Score points for open cells, for roots where a search may begin, and for costs that add up."""
    fit = Fit(coordinates, _neighbour_lines(samples), _start_lines(samples))
    expanded = {sample.item.last_taken for sample in samples if not fit.is_root(*sample[:4])}
    cells: dict[tuple[SolvedMaze, Place], float] = {}
    roots: dict[tuple[SolvedMaze, Place], float] = {}
    moves = []
    for item, place, current, solved, _ in samples:
        # A wall counts only if it is expanded: a program may add anything, and check it when it is taken.
        openness = solved.openness(place)
        cells.setdefault((solved, place), openness if item in expanded else max(openness, 0))
        if current and not fit.is_root(item, place, current, solved):
            moves.append(solved.is_move(current, place))
        elif not solved.rules.counts_regions:
            roots[solved, place] = _ROOT_SCORE if place in solved.landmarks or place in solved.exits else -1
        elif not item.is_call:
            roots[solved, place] = min(openness, 0)
    # A wrong reading seldom misses every wall, so that outweighs a start that may be the program's mistake.
    is_clear = bool(moves) and all(value >= 0 for cell, value in cells.items() if cell not in roots)
    score = sum(cells.values()) * (_CLEAR_WEIGHT if is_clear else 1)
    score += sum(roots.values()) + _matching_costs(samples)
    if coordinates.packing:
        score -= _MARGIN  # along one row, any column could be a packed cell
    # A direction or a flag also goes to and fro among a few cells.
    is_few = max(Counter(solved for solved, _ in cells).values(), default=0) <= _MOST_DIRECTIONS
    if moves and ((is_few and min(roots.values(), default=0) < 0) or (score < _AMONG_WALLS and not is_clear)):
        score = 0
    return replace(fit, score=score, move_share=sum(moves) / max(len(moves), 1), is_clear=is_clear)


def _matching_costs(samples: list[_Sample]) -> int:
    """How often one number rises by the cell's cost. Without walls, only this tells rows from columns."""
    matches = Counter[tuple[int, int]]()
    for item, place, current, solved, events in samples:
        if item.last_taken and current and solved.price(place) is not None:
            pairs = zip(_carried(item, events), _carried(item.last_taken, events), strict=False)
            rises = [abs(now - before) for now, before in pairs]
            # A faulty program may pay for the cell that it leaves.
            for end, price in enumerate(map(solved.price, (place, current))):
                matches.update((field, end) for field, rise in enumerate(rises) if rise == price)
    return max(matches.values(), default=0)


def _carried(item: Item, events: list[Event]) -> list[int]:
    """The item's own numbers, and those that are written to a table as it is added."""
    nearby = events[max(item.add.time - 2, 0) : item.add.time + 2]
    return item.add.values + [event.values[0] for event in nearby if event.kind == "write" and event.values]
