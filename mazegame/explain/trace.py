"""A learner's own run on a maze, step by step: its record, the lines that ran, and where it went wrong."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from mazegame.explain.timeline import Script
from mazegame.i18n import tr, translatable
from mazegame.model.conventions import Conventions
from mazegame.model.grid import Cell, Ints
from mazegame.solver.observed import ObservedRecord

Kind = Literal[
    "illegal-move",
    "out-of-order",
    "missed-neighbour",
    "added-again",
    "wrong-distance",
    "shared-rows",
    "after-search",
]
TITLES: dict[Kind, str] = {
    "illegal-move": translatable("adds a cell that is not allowed"),
    "out-of-order": translatable("takes a cell out of order"),
    "missed-neighbour": translatable("misses a neighbour"),
    "added-again": translatable("adds a cell again"),
    "wrong-distance": translatable("stores a wrong distance"),
    "shared-rows": translatable("shares one row among all"),
    "after-search": translatable("has a fault outside its search"),
}
Place = tuple[int, int, int]  # floor, row, column; it may lie outside the maze


def place_name(place: tuple[int, ...], conventions: Conventions) -> str:
    return conventions.name(place if conventions.floor_rows else place[1:])


class Phrase:
    """A sentence that is worded only when it is shown, in the language and the coordinates of that time."""

    def __init__(self, text: str, **fields: "int | str | Place | Phrase") -> None:
        self.text, self.fields = text, fields

    def words(self, conventions: Conventions) -> str:
        fields = dict[str, object](self.fields)
        for name, value in self.fields.items():
            if isinstance(value, Phrase):
                fields[name] = value.words(conventions)
            elif isinstance(value, tuple):
                fields[name] = place_name(value, conventions)
        return tr(self.text, **fields)


def lines_in(phrases: Sequence[Phrase]) -> list[int]:
    named = (each.fields.get(name) for each in phrases for name in ("line", "other_line"))
    return [line for line in dict.fromkeys(named) if isinstance(line, int)]


class Act(NamedTuple):
    """One thing that a line does to a cell."""

    kind: Literal["take", "add", "store"]
    line: int
    place: Place
    cell: Cell | None  # None outside the maze
    table: str = ""
    value: int | None = None  # what is stored, unless it is only a mark
    variables: tuple[str, ...] = ()  # such as "x = 3"
    is_fresh: bool = False  # the table is new, or was cleared since the last store
    is_neighbour: bool = False  # it is added from the current cell, and begins no new search


class CrashSite(NamedTuple):
    line: int | None
    variables: tuple[str, ...]


@dataclass(frozen=True)
class WrongStep:
    kind: Kind
    line: int | None
    place: Place | None
    phrases: tuple[Phrase, ...]
    step: int
    acts: int  # of that step, after its take
    variables: tuple[str, ...] | None = None  # to show in place of the latest act's

    def words(self, conventions: Conventions) -> str:
        return " ".join(phrase.words(conventions) for phrase in self.phrases)

    @property
    def is_in_search(self) -> bool:
        return self.kind != "after-search"

    @property
    def lines(self) -> list[int]:
        """The lines that its words name, the likeliest to be at fault first."""
        return lines_in(self.phrases)


@dataclass(eq=False)
class Trace(Script):
    """Step 0 is what comes before the first take. Each later one is a take, and all up to the next."""

    name: str
    source: str
    record: ObservedRecord
    acts: Sequence[Sequence[Act]]  # by step
    places: Sequence[Place]  # by entry
    distances: Sequence[int | None]  # by entry, as the program has them
    frontiers: Sequence[int]  # by entry: the fire may have a queue of its own
    numbers: str | None  # the table whose values are laid over the board
    marks: str | None  # the one that says what is visited
    is_recursive: bool
    is_cut: bool
    wrong: WrongStep | None
    crash: CrashSite | None
    coordinates_from: int  # the program's own number for the first row and column
    bottom_row: int  # 0, unless the program counts its rows upwards

    def __post_init__(self) -> None:
        self.steps = self.length = len(self.acts) - 1
        if wrong := self.wrong:
            self.halt = wrong.step, wrong.acts if wrong.step else None

    def counting(self, conventions: Conventions) -> Conventions:
        """With cells counted as the program counts them, so that words agree with its variables."""
        return replace(conventions, coordinates_from=self.coordinates_from, bottom_row=self.bottom_row)

    @property
    def takes(self) -> list[Act]:
        return [acts[0] for acts in self.acts[1:]]

    def neighbour_count(self, step: int) -> int:
        return len(self.acts[step]) - 1 if 0 < step <= self.steps else 0

    def done(self, step: int, examined: int | None) -> Sequence[Act]:
        """The acts of `step` so far."""
        if examined is None or not 0 < step <= self.steps:
            return self.acts[min(step, self.steps)]
        return self.acts[step][: 1 + examined]

    def entered(self, step: int, examined: int | None) -> int:
        """How many entries have been added so far."""
        earlier = self.record.added_by(min(step, self.steps) - 1) if step and self.steps else 0
        return earlier + sum(act.kind == "add" for act in self.done(step, examined))

    def waiting(self, step: int, examined: int | None) -> Ints:
        """The entries that wait in the current cell's queue."""
        entries = self.record.waiting(min(step, self.steps), self.entered(step, examined))
        if not self.steps:
            return entries
        own = self.frontiers[self.record.entry_taken(max(min(step, self.steps) - 1, 0))]
        return entries[[self.frontiers[entry] == own for entry in entries]]

    @cached_property
    def layer_ends(self) -> Sequence[int]:
        return [0, *(np.flatnonzero(np.diff(self.record.costs_taken)) + 1).tolist(), self.steps]
