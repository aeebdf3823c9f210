"""What a rule's file may declare: its settings and tiles, what it does to a move, and how to test it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

from mazegame.errors import MazeError
from mazegame.i18n import tr
from mazegame.model.grid import Grid, Move
from mazegame.model.rules.tables import Counter, KnownBug, Tables
from mazegame.model.tiles import Tile

Chip = list[tuple[str, dict[str, Any]]]  # each choice's label and what it sets; the plain one first


@dataclass(frozen=True)
class Setting:
    """A field of `Rules`. Its name is also its key in a `.maze` file."""

    name: str
    choices: Sequence[Any]
    flag: str = ""
    help: str = ""
    metavar: str = "N"  # stands for a number in the help
    is_geometry: bool = False
    title: str = ""  # of the dialog that asks for a number which the chip does not list
    # Why a maze does not fit a problem, by the problem's value. The key None stands for any other value.
    misfits: Mapping[Any, str] = field(default_factory=dict)
    # For a number of special moves, such as breaks: the rows and columns that one of them gains over walls.
    leap: tuple[int, int] | None = None
    limits_moves: bool = False  # tests set such a number close to the length of the route
    twist: str = ""  # in the list of problems, for those that change it

    def checked(self, value: Any) -> Any:
        """The choice that equals `value`, so that 8.0 is kept as 8 and True as 1."""
        if value not in self.choices:
            listed = self.listed
            text = tr(
                "Found {value!r} for {name}; expected one of {choices}.",
                value=value,
                name=self.name,
                choices=listed,
            )
            raise MazeError(text)
        return self.choices[self.choices.index(value)]

    @property
    def is_number(self) -> bool:
        return isinstance(self.choices, range)

    @property
    def listed(self) -> str:
        return (
            f"{self.choices[0]} … {self.choices[-1]:,}"
            if self.is_number
            else ", ".join(map(str, self.choices))
        )

    def spelt(self, value: Any) -> str:
        return str(value)

    def parsed(self, text: str) -> Any:
        return int(text) if text.isdecimal() and len(text) < 20 else text


class Switch(Setting):
    """A setting that is on or off."""

    def checked(self, value: Any) -> Any:
        # Any text is true to Python, so "no" would switch it on.
        is_word = isinstance(value, str) and value.lower() not in ("", "yes", "true")
        return super().checked(value if is_word else bool(value))

    def spelt(self, value: Any) -> str:
        return "yes" if value else "no"

    def parsed(self, text: str) -> Any:
        if text not in ("yes", "no"):
            raise MazeError(tr('Found "{found}" for {name}; expected yes or no.', found=text, name=self.name))
        return text == "yes"


class Conflict(NamedTuple):
    """While `setting` has `value`, the settings that it `excludes` must keep their defaults."""

    setting: str
    value: object
    excludes: tuple[str, ...]
    reason: str


class Misreading(NamedTuple):
    """A bug that amounts to a right search under other settings, with other tiles, or on edited tables.

    Tests are chosen on which it changes the answer, and a program that answers like it is told its name.
    """

    bug: KnownBug
    settings: Callable[[Any], dict[str, Any]] | None = None  # from the right rules, the changes to them
    tiles: Callable[[Tile], Tile] | None = None  # what the program takes each tile for
    tables: Callable[[Tables], None] | None = None  # only a trap makes sure that this one is tested


class Trap(NamedTuple):
    """A small maze that catches a bug which random mazes seldom catch.

    `drawing` has a word for each row, of `.`, `#`, `S`, `E` and the symbols in `tiles`. Without `S` the route
    runs from corner to corner. A problem gets the trap if it has those tiles; if there are none, it gets the
    trap if it has one of the rule's settings.
    """

    drawing: str
    tiles: Mapping[str, Tile] = {}
    numbers: Mapping[str, int] = {}  # for the settings that the input gives


def transposed(drawing: str) -> str:
    return " ".join(map("".join, zip(*drawing.split(), strict=True)))


class Rule:
    """A rule is a frozen dataclass with its settings as fields. `Rules` inherits from them all.

    The methods that take a grid or tables are called only while the rule `is_on`, as
    `rule.fill(maze.rules, tables)`.
    """

    SETTINGS: ClassVar[list[Setting]] = []
    TILES: ClassVar[list[Tile]] = []
    TILE_VALUES: ClassVar[range | None] = None  # where a tile may have any number
    CONFLICTS: ClassVar[list[Conflict]] = []
    TRAPS: ClassVar[list[Trap]] = []

    @classmethod
    def is_on(cls, rules: "Rule", grid: Grid) -> bool:
        """Usually: one of its settings is changed, or one of its tiles is on the grid."""
        if any(getattr(rules, each.name) != getattr(cls, each.name) for each in cls.SETTINGS):
            return True
        return not grid.is_basic and any(map(grid.tiles_of, {tile.kind for tile in cls.TILES}))

    @classmethod
    def tile_named(cls, kind: str, variant: str) -> Tile | None:
        return next((tile for tile in cls.TILES if (tile.kind, tile.variant) == (kind, variant)), None)

    def chip(self) -> Chip:
        return []

    def statement(self, grid: Grid) -> str:
        """The rule as a worksheet states it. A tile is explained by its `about`."""
        return ""

    def specification(self, grid: Grid) -> list[str]:
        """The rule for a problem's statement, where `statement` is not exact enough to program from."""
        return []

    def why_no_path(self, *, has_goal: bool) -> str:
        """For a rule that decides where a route may end. Without `has_goal`, no cell could end one."""
        return ""

    def moves(self, grid: Grid, so_far: list[Move]) -> list[Move]:
        """The moves, in the order in which they are tried, with this rule's changes."""
        return so_far

    def opens_walls(self, grid: Grid) -> bool:
        """Whether the runner may come to enter a wall."""
        return False

    def counter(self, grid: Grid) -> Counter | None:
        return None

    def fill(self, tables: Tables) -> None:
        """Allow, refuse and count moves."""

    def check(self, tables: Tables) -> None:
        """Once all have filled the tables: raise a MazeError that says why, if the rule cannot work."""

    def misreadings(self, grid: Grid) -> list[Misreading]:
        """The ways in which programs get this rule wrong."""
        return []

    def effort(self, grid: Grid) -> float:
        """How many times longer a textbook solution takes for each state because of this rule."""
        return 1


def off_by_one(bug: KnownBug, setting: str) -> list[Misreading]:
    return [Misreading(bug, _Shifted(setting, by)) for by in (-1, 1)]


@dataclass(frozen=True)
class _Shifted:
    """Not a closure, so that equal misreadings compare equal."""

    setting: str
    by: int

    def __call__(self, rules: Any) -> dict[str, Any]:
        return {self.setting: getattr(rules, self.setting) + self.by}
