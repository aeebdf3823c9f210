"""Fire, water and chasing monsters spread a cell for each move. A cell must be reached before them."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from mazegame.errors import MazeError
from mazegame.i18n import tr, translatable
from mazegame.model.grid import Grid, Ints
from mazegame.model.rules.goals import HasGoal
from mazegame.model.rules.rule import Chip, Misreading, Rule, Setting, Trap
from mazegame.model.rules.tables import KnownBug, Spread, Tables
from mazegame.model.tiles import MONSTER_TILE, WALL_TILE, Ruling, Tile

Monsters = Literal["still", "chasing"]
FIRE = Tile(
    "fire",
    0,
    "",
    translatable("Fire"),
    "*",
    Ruling(translatable("fire"), "fire"),
    translatable("Fire spreads a cell for each of your moves, and wins a tie."),
    "fire",
)
WATER = Tile(
    "water",
    0,
    "",
    translatable("Water"),
    "~",
    Ruling(translatable("water"), "water"),
    translatable("Water spreads a cell for each of your moves, but never into an exit."),
    "water",
)
_FIRST_AND_TIED = {
    MONSTER_TILE: (translatable("a monster gets there first"), translatable("a monster arrives with you")),
    FIRE: (translatable("the fire gets there first"), translatable("the fire arrives with you")),
    WATER: (translatable("the water gets there first"), translatable("the water arrives with you")),
}
_SPREADS = {
    MONSTER_TILE: translatable(
        "On each of your moves, the danger spreads from every cell that a monster could be in to "
        "all neighbouring cells but walls. There may be any number of monsters, or none."
    ),
    FIRE: translatable(
        "On each of your moves, the fire spreads from every burning cell to all neighbouring "
        "cells but walls. There may be any number of fires, or none."
    ),
    WATER: translatable(
        "On each of your moves, the water spreads from every flooded cell to all neighbouring "
        "cells but walls. There may be any number of sources, or none."
    ),
}
_TIE = KnownBug(
    "tie-with-monster",
    translatable("entering a cell at the same moment as a monster or the fire"),
    translatable("A tie loses: enter a cell only if you arrive strictly earlier."),
)
_NEVER_ARRIVES = KnownBug(
    "monster-never-arrives",
    translatable("avoiding cells that no monster or fire ever reaches"),
    translatable("Such cells are safe at any time: never must count as later than every arrival."),
)
_IGNORES_SPREAD = KnownBug(
    "ignores-spreading",
    translatable("a search in which the danger stays where it is"),
    translatable(
        "The danger spreads a cell for each move. Find when it reaches each cell, and be there earlier."
    ),
)
_DRAWINGS = (
    "S*",
    "### #S. ##*",  # a tie on the border
    "##### #S... ##*##",  # a tie on the way
    "##### *S... #####",  # it is close behind
    "*#### ##S.. #####",  # it never arrives
    "*...# ###.# ##S.. ###.*",  # the nearer source must not wait for the farther
    "###.## #**.## ###S## ######",  # nor may its neighbour make it late
    "#*### #.### #..S# #.### #.###",  # it spreads in every direction
    "#.### #.### #..S# #.### #*###",
    "##.## ##..* ##.## ##S## #####",
    "##.## *...# ##.## ##S## #####",
    "S..E* #####",  # water stops at the exit
    "S...E ####*",
    "S..E ##.# ##*#",
    "*S..E",
    "S*E",  # its own cell is no way through
)


def _arrivals(tables: Tables) -> list[Ints]:
    """When each danger reaches each cell. A search adds these after all other deadlines."""
    return [deadline.times for deadline in tables.deadlines[len(tables.deadlines) - len(tables.spreads) :]]


def _win_ties(tables: Tables) -> None:
    for times in _arrivals(tables):
        times[times < np.iinfo(times.dtype).max] += 1


def _win_ties_at_exits(tables: Tables) -> None:
    is_exit = np.zeros(tables.grid.shape, bool)
    is_exit[tuple(tables.exits.T)] = True
    for times in _arrivals(tables):
        times[tables.padded(is_exit, False) & (times < np.iinfo(times.dtype).max)] += 1


def _avoid_unreached_cells(tables: Tables) -> None:
    for times in _arrivals(tables):
        times[times == np.iinfo(times.dtype).max] = 0


_MISREADINGS = [
    Misreading(_TIE, tables=_win_ties),
    Misreading(_TIE, tables=_win_ties_at_exits),
    Misreading(_NEVER_ARRIVES, tables=_avoid_unreached_cells),
    Misreading(_IGNORES_SPREAD, tiles=lambda tile: WALL_TILE if tile in _FIRST_AND_TIED else tile),
]


@dataclass(frozen=True, kw_only=True)
class Spreading(HasGoal, Rule):
    monsters: Monsters = "still"

    SETTINGS = [
        Setting(
            "monsters",
            get_args(Monsters),
            "--monsters",
            translatable("whether monsters spread a cell a move"),
            misfits={
                "chasing": translatable("In this problem monsters chase."),
                "still": translatable("Nothing chases in this problem."),
            },
        )
    ]
    TILES = [FIRE, WATER]
    TRAPS = [Trap(drawing, {"*": tile}) for tile in _FIRST_AND_TIED for drawing in _DRAWINGS]

    @property
    def chasing(self) -> bool:
        return self.monsters == "chasing"

    def chip(self) -> Chip:
        return [(tr("Monsters stay"), {"monsters": "still"}), (tr("Monsters chase"), {"monsters": "chasing"})]

    def spreads(self, tile: Tile) -> bool:
        return tile in (FIRE, WATER) or (tile == MONSTER_TILE and self.chasing)

    def spreading_tiles(self, grid: Grid) -> list[Tile]:
        return [*filter(self.spreads, grid.legend)]

    def statement(self, grid: Grid) -> str:
        looks = [grid.look_of(tile) for tile in self.spreading_tiles(grid) if grid.where(tile).any()]
        if not looks:
            return ""
        text = tr("You must get to a cell before the danger does.")
        return (
            f"{tr('Monsters spread a cell for each of your moves.')} {text}"
            if MONSTER_TILE in looks
            else text
        )

    def specification(self, grid: Grid) -> list[str]:
        tiles = [tile for tile in self.spreading_tiles(grid) if grid.where(tile).any()]
        if not tiles:
            return []
        sentences = [tr(_SPREADS[grid.look_of(tile)]) for tile in tiles]
        if WATER in tiles and self.uses_exits:
            sentences.append(tr("Water never enters the exit."))
        return [
            *sentences,
            tr(
                "You must be first: you cannot enter a cell that the danger has reached, or reaches on the"
                " same move. The danger may enter the cell that you are leaving."
            ),
        ]

    def fill(self, tables: Tables) -> None:
        grid = tables.grid
        for tile in self.spreading_tiles(grid):
            solid = (each for each in grid.legend if not each.entering.allows and each not in _FIRST_AND_TIED)
            stopped_by, look = grid.where(*solid), grid.look_of(tile)
            if tile == WATER and self.uses_exits:
                stopped_by[tuple(grid.exit_array.T)] = True
            first, tied = (
                Ruling(words, look.kind, role=f"late-{tile.kind}") for words in _FIRST_AND_TIED[look]
            )
            tables.spreads.append(Spread(look, grid.where(tile), stopped_by, first, tied))

    def check(self, tables: Tables) -> None:
        if tables.prices - {1}:
            raise MazeError(
                tr(
                    "What spreads moves once for each of your moves, so it cannot be combined with costs or "
                    "portals: the cheapest route to a cell may not be the one that is in time."
                )
            )
        if tables.landing:
            raise MazeError(
                tr("What spreads cannot be combined with sliding: a slide would pass through it in one move.")
            )

    def misreadings(self, grid: Grid) -> list[Misreading]:
        return _MISREADINGS

    def effort(self, grid: Grid) -> float:
        return 2 if self.chasing else 1  # it takes a second search
