"""What the board shows at one moment, as plain data."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazegame.draw.pooling import TimeGrid
from mazegame.draw.theme import SHADES
from mazegame.explain.timeline import NeighbourOutcome
from mazegame.model.box import Box
from mazegame.model.conventions import Conventions
from mazegame.model.grid import Cell, Cells
from mazegame.model.maze import Maze
from mazegame.model.tiles import Tile

_CHUNK, _BUCKETS = 512, 4096


@dataclass(frozen=True)
class Wave:
    """When a search reached each cell."""

    positions: TimeGrid  # its first position in the order of joining the queue
    steps: TimeGrid  # the step that first takes it from the queue
    distances_at: Callable[[NDArray[Any]], NDArray[Any]]  # by step
    length: int  # how many entries ever join the queue
    deepest: int  # the largest number that a cell shows
    shades: NDArray[np.uint8] | None = None  # by step, where they do not simply rise
    numbers_from: int | None = None  # the first number, if the numbers count regions

    @staticmethod
    def of_costs(
        positions: TimeGrid, steps: TimeGrid, costs: NDArray[Any], length: int, deepest: int
    ) -> "Wave":
        """For a search whose `costs`, by step, may also fall."""
        shades = (costs.astype(np.int64) * (SHADES - 1) // max(int(costs.max()), 1)).astype(np.uint8)
        return Wave(positions, steps, lambda at: costs.take(at, mode="clip"), length, deepest, shades)

    def shades_at(self, positions: NDArray[Any]) -> NDArray[np.uint8]:
        if self.shades is not None:
            return self.shades.take(positions, mode="clip")
        distances = self.distances_at(positions).astype(np.int64)
        shades: NDArray[np.uint8] = np.clip(
            distances * (SHADES - 1) // max(self.deepest, 1), 0, SHADES - 1
        ).astype(np.uint8)
        return shades

    @cached_property
    def coarse_shades(self) -> tuple[NDArray[np.uint8], int]:
        """A table to look up with a step shifted right by the number given, for millions at a time."""
        if self.shades is not None:
            return self.shades, 0
        shift = (self.length // _BUCKETS).bit_length()
        return self.shades_at(np.arange((self.length >> shift) + 1) << shift), shift


class Route:
    """A chain of cells, which may run to millions. No line is drawn to a cell that `leaps` marks."""

    def __init__(self, cells: Cells, leaps: NDArray[np.bool_] | None = None) -> None:
        self.cells, self.leaps = cells, leaps

    @cached_property
    def bounds(self) -> tuple[Cells, Cells]:
        """The least and greatest row and column of each chunk."""
        firsts = np.arange(0, len(self.cells), _CHUNK)
        return np.minimum.reduceat(self.cells, firsts), np.maximum.reduceat(self.cells, firsts)

    def within(self, box: Box, count: int, stride: int = 1) -> NDArray[np.intp]:
        """The indexes below `count`, in steps of `stride`, of the cells in `box`."""
        low, high = self.bounds
        touched = np.flatnonzero(
            ((high >= (box.top, box.left)) & (low < (box.bottom, box.right))).all(axis=1)
        )
        indexes = (touched[:, None] * _CHUNK + np.arange(0, _CHUNK, stride)).ravel()
        indexes = indexes[: indexes.searchsorted(count)]
        return indexes[box.holds(self.cells.take(indexes, axis=0))]


@dataclass(frozen=True)
class RouteLine:
    route: Route
    colour: str  # a field of Theme
    width: float  # as a share of a cell
    shown: float | None = None  # how many of its cells; a fraction eases the last one in
    arrows: bool = False  # up close, only an arrow from each cell back to the one before it

    @property
    def count(self) -> float:
        return len(self.route.cells) if self.shown is None else self.shown


class Pin(NamedTuple):
    """A small disc on a cell, with a letter or an icon."""

    cell: Cell
    colour: str  # a field of Theme
    letter: str = ""
    icon: str = ""


@dataclass
class Scene:
    maze: Maze
    conventions: Conventions = field(default_factory=Conventions)
    wave: Wave | None = None
    taken: int = 0  # the wave's steps below this are done
    entered: int = 0  # and its other positions below this wait in the queue
    settled: int = 0  # and those from here on are still fading in
    ease: float = 1.0  # how far the step's animation has come, from 0 to 1
    distances: Mapping[Cell, int] | None = None  # the only numbers to show, in place of the wave's
    # Numbers that replace only their own cells'. A cell that the path crosses again has several.
    on_path: Mapping[Cell, Sequence[int]] = field(default_factory=dict)
    current: Cell | None = None
    neighbours: Sequence[NeighbourOutcome] = ()
    # The best cost so far of each waiting cell in a box. It is called only if numbers are written.
    waiting_costs: Callable[[Box], dict[Cell, int]] | None = None
    estimates: NDArray[Any] | None = None  # A*'s h for each cell, which then shows f over g + h
    dangers: Mapping[Tile, TimeGrid] = field(default_factory=dict)  # when each reaches each cell
    danger_time: int = 0
    tint: TimeGrid | None = None  # 0 on the cells to show in the path's colour
    path: RouteLine | None = None
    badges: Sequence[tuple[Cell, str]] = ()  # an icon for each event on what is shown of the path
    starts_here: bool = True  # on a board for a later mode, a start is only outlined
    runner: bool = False  # draw the runner at the head of the path
    pins: Sequence[Pin] = ()
    mistake: tuple[float, float] | None = None  # where a learner's run goes wrong: a cell, or the maze's edge
    lines: list[RouteLine] = field(default_factory=list)
    rings: list[tuple[Cells, str]] = field(default_factory=list)  # cells to circle, and a field of Theme

    @property
    def shape(self) -> tuple[int, int]:
        return self.maze.shape

    @property
    def origin(self) -> Cell:
        return self.conventions.row_number(0), self.conventions.coordinates_from

    @property
    def row_step(self) -> int:
        return -1 if self.conventions.bottom_row else 1
