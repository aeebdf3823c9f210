"""A cost for every change of direction. The first direction is free, so a start faces every way."""

from dataclasses import dataclass

from mazegame.i18n import tr, translatable
from mazegame.model.grid import Grid, Move
from mazegame.model.rules.costs import COSTS
from mazegame.model.rules.rule import Chip, Misreading, Rule, Setting, Trap, transposed
from mazegame.model.rules.tables import Counter, KnownBug, Tables

_HEADINGS = {
    "U": translatable("heading up"),
    "D": translatable("heading down"),
    "L": translatable("heading left"),
    "R": translatable("heading right"),
}
_IGNORES_HEADING = KnownBug(
    "visited-ignores-heading",
    translatable("keeping one cost for a cell, whichever way it was entered"),
    translatable("A cell needs a cost for each heading: an arrival that is no cheaper may save a turn."),
)
_IGNORES_TURNS = KnownBug(
    "ignores-turns",
    translatable("a search in which turning is free"),
    translatable("Each change of direction adds the cost of a turn."),
)
_FREE_TURNS = Misreading(_IGNORES_TURNS, lambda _: {"turn_cost": 0})
# In each, the dearer arrival at some cell faces the better way.
_DRAWINGS = (
    "..... .###. ..#.. #...# .##..",
    "...#... .#...## ..#...# ....#.. #..#.#. ...#... #..##..",
    "...##.. ....... #..#.#. ##...#. ...#..# .####.# .......",  # dearer by almost a whole turn
    "...#.... ...#.... .#...#.. .#.#.#.. .....#.. .#...#.. ....#.#. ...#....",
    "..... .###. ...#. #...# ###..",
    # The first move is forced, so that a search for each first heading does not help.
    "..#.#... #..##.#. #...#.#. #.....#. ##.#.##. ##....#. #..##... #....##.",
)


@dataclass(frozen=True, kw_only=True)
class Turning(Rule):
    turn_cost: int = 0

    SETTINGS = [
        Setting(
            "turn_cost",
            COSTS,
            "--turn-cost",
            translatable("the extra cost of changing direction"),
            title=translatable("The cost of a turn"),
            twist=translatable("Turns cost"),
        )
    ]
    # A search's order of directions can hide a fault in a drawing or in its transpose.
    TRAPS = [Trap(drawing) for drawing in (*_DRAWINGS, *map(transposed, _DRAWINGS))]

    def chip(self) -> Chip:
        return [
            (tr("A turn costs {n:,}", n=n) if n else tr("Turns are free"), {"turn_cost": n})
            for n in dict.fromkeys((0, 1, 5, 500, self.turn_cost))
        ]

    def statement(self, grid: Grid) -> str:
        return tr("Each change of direction costs {n:,} more. The first direction is free.", n=self.turn_cost)

    def counter(self, grid: Grid) -> Counter | None:
        return _facing(grid)

    def fill(self, tables: Tables) -> None:
        counter = _facing(tables.grid)
        for heading, move in enumerate(_headings(tables.grid)):
            turning = tables.moving(move.name) & (tables.carried(counter) != heading)
            tables.price += turning * self.turn_cost
            tables.carry(turning, counter, heading)

    def misreadings(self, grid: Grid) -> list[Misreading]:
        return [_FREE_TURNS]

    def effort(self, grid: Grid) -> float:
        return 2  # it takes a heap


def _headings(grid: Grid) -> list[Move]:
    """A move between floors or portals keeps the heading."""
    return [move for move in grid.moves if any(move.step)]


def _facing(grid: Grid) -> Counter:
    headings = _headings(grid)

    def title(heading: int) -> str:
        name = headings[heading].name
        return tr(_HEADINGS.get(name, translatable("heading {name}")), name=name)

    why = translatable("What a move costs depends on the way you face, so each heading has its own visit.")
    return Counter(
        translatable("headings"),
        len(headings),
        title,
        "",
        why,
        lambda n: headings[n].name,
        starts_any=True,
        forgotten=_IGNORES_HEADING,
    )
