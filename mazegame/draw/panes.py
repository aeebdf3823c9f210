"""Where boards go when they stand side by side, and the rulers beside each.

The window, PNG and GIF figures, vector figures and worksheets all use this layout.
"""

import itertools
import math
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

from mazegame.draw.fonts import Style
from mazegame.draw.pen import Pen, Point
from mazegame.draw.theme import Theme
from mazegame.draw.view import View
from mazegame.model.grid import Cell

RULER_HEIGHT = 22  # points


class Margins(NamedTuple):
    """The room around each board, for its rulers and its title."""

    left: float = 0
    top: float = 0
    right: float = 0
    bottom: float = 0


_NO_MARGINS = Margins()


@dataclass(frozen=True)
class PaneGrid:
    """`count` equal panes in rows of `across`. Each holds a board of `shape`, with cells of size `cell`."""

    count: int
    shape: tuple[int, int]
    margins: Margins = _NO_MARGINS
    narrowest: float = 0  # of a pane, so that its title fits
    across: int = 1
    cell: float = math.inf

    def fitted(self, width: float, height: float) -> "PaneGrid":
        """The grid with the largest cells that fit, up to `cell`. Of equal grids, the widest."""
        grids = (replace(self, across=n)._shrunk(width, height) for n in range(self.count, 0, -1))
        return max(grids, key=lambda grid: (grid.across * self.narrowest <= width + 1, grid.cell))

    def _shrunk(self, width: float, height: float) -> "PaneGrid":
        (rows, cols), (left, top, right, bottom) = self.shape, self.margins
        widest, tallest = (
            (width / self.across - left - right) / cols,
            (height / self.down - top - bottom) / rows,
        )
        return replace(self, cell=min(self.cell, widest, tallest))

    @property
    def down(self) -> int:
        return math.ceil(self.count / self.across)

    @property
    def pane_size(self) -> Point:
        (rows, cols), (left, top, right, bottom) = self.shape, self.margins
        return max(left + cols * self.cell + right, self.narrowest), top + rows * self.cell + bottom

    @property
    def size(self) -> Point:
        return self.across * self.pane_size[0], self.down * self.pane_size[1]

    def corners(self, pane_size: Point) -> list[Point]:
        """The top left corner of each pane, if the panes are of this size."""
        return [(n % self.across * pane_size[0], n // self.across * pane_size[1]) for n in range(self.count)]


class Ruled(Protocol):
    """A maze's scene, or a program's own grid."""

    @property
    def shape(self) -> tuple[int, int]: ...

    @property
    def origin(self) -> tuple[int | None, int]:
        """The numbers of the first row and column. A list has no row to number."""

    @property
    def row_step(self) -> int:
        """-1 where rows are counted from the bottom."""


def ruler_width(rows: int) -> int:
    """In points."""
    return 16 + 7 * len(str(rows))


def paint_rulers(pen: Pen, board: Ruled, view: View, theme: Theme, lit: Cell | None = None) -> None:
    """Numbers along the top and left of what is visible, outside the view's area if need be."""
    shape, box, (first_row, first_col) = board.shape, view.visible(board.shape), board.origin
    if not (box.rows and box.cols):
        return
    frame, style = view.rect(view.bounds(shape)).clip(view.area), Style(view.points(11))
    widest = pen.width_of(str(shape[1]), style) + view.points(8)
    for col in _ticks(box.left, box.right, first_col, widest / view.cell):
        x = view.centre((0, col))[0]
        if frame.left <= x <= frame.right:
            colour = theme.text if lit and lit[1] == col else theme.dim
            pen.write(str(col + first_col), (x, frame.top - view.points(13)), style, colour)
    if first_row is None:
        return
    step = board.row_step
    first_row -= step * view.top
    for row in _ticks(box.top, box.bottom, step * first_row, view.points(16) / view.cell):
        y = view.centre((row, 0))[1]
        if frame.top <= y <= frame.bottom:
            colour = theme.text if lit and lit[0] == row else theme.dim
            pen.write(str(first_row + step * row), (frame.left - view.points(9), y), style, colour, align=1)


def _ticks(start: int, stop: int, first: int, spacing: float) -> range:
    """The indexes whose labels are multiples of the least round number that leaves `spacing` cells."""
    round_numbers = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    every = next(number for number in round_numbers if number >= (spacing if spacing <= 1 else spacing * 1.4))
    return range(start + (-start - first) % every, stop, every)
