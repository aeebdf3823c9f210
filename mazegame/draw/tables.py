"""Paints a program's own grids as boards, on any `Pen`: in the window, in a figure and in a GIF."""

import math
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, product, zip_longest
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from pygame import Rect

from mazegame.draw.fonts import Style
from mazegame.draw.panes import RULER_HEIGHT, Margins, PaneGrid, paint_rulers, ruler_width
from mazegame.draw.pen import CellPicture, Pen
from mazegame.draw.theme import HUES, SHADES, Colour, Theme, mix
from mazegame.draw.view import View
from mazegame.explain.narration import joined
from mazegame.i18n import tr
from mazegame.model.grid import Cell
from mazegame.trace.recorded_run import RecordedRun
from mazegame.trace.tables import Index, Table

TITLE_HEIGHT = 24
_LARGEST_CELL, _ROW_CELL, _GAP = 56, 30, 14  # points
_SMALLEST_CELL = 3  # pixels; a larger table shows only every few rows and columns
#: What programs use for "infinity": 1e9, 987654321, 0x3f3f3f3f, INT_MAX and their like.
_INFINITY = re.compile(
    r"[12]0{8,}[017]|9{9,}|987654321\d*|1061109567|2139062143|214748364[78]|9223372036854775807"
)


class ValueLook(NamedTuple):
    """How a value is drawn. `fill` is a field of the theme, or a shade."""

    fill: str | int
    text: str = ""


_ABSENT = ValueLook("bg")


class ValueLooks:
    """The look of each value of one table. Shades go by rank, so that one huge number spoils nothing."""

    def __init__(self, values: Iterable[Any]) -> None:
        distinct = {*values} - {None}
        numbers = sorted(each for each in distinct if not isinstance(each, str) and not _is_infinite(each))
        positive = [each for each in numbers if each > 0]
        letters = sorted(each for each in distinct if isinstance(each, str))
        highest = max(len(positive) - 1, 1)
        self._shades = {each: rank * (SHADES - 1) // highest for rank, each in enumerate(positive)}
        self._shades |= {each: SHADES + rank % HUES for rank, each in enumerate(letters)}
        self._is_binary = distinct <= {0, 1} or {str(each).strip() for each in distinct} <= {"0", "1", ""}

    def look(self, value: Any) -> ValueLook:
        if value is None or isinstance(value, list | dict):
            return _ABSENT
        if isinstance(value, bool):
            return ValueLook(0, "✓") if value else ValueLook("floor")
        if _is_infinite(value):
            return ValueLook("floor")
        text = f"{value:.4g}" if isinstance(value, float) else str(value).strip()
        if text in ("0", ".", ""):
            return ValueLook("floor", text)
        if self._is_binary or text == "#":
            return ValueLook("wall", text)
        return ValueLook(self._shades.get(value, "terrain"), text)


def _is_infinite(value: Any) -> bool:
    if isinstance(value, str) or abs(value) < 1e8:
        return False
    return abs(value) > 1e30 or value != value or bool(_INFINITY.fullmatch(str(abs(int(value)))))


def looks_of_symbols(symbols: Collection[str]) -> tuple[ValueLooks, Mapping[str, Any]]:
    """For an input's grid, with the value that each symbol stands for."""
    is_numbers = all(re.fullmatch(r"-?[0-9]{1,18}", each) for each in symbols)
    values = {each: int(each) if is_numbers else each for each in symbols}
    return ValueLooks(values.values()), values


@dataclass
class TableBoard:
    """One grid at one step. Its cells are counted from 0, and its rulers from `origin`."""

    title: str
    shape: tuple[int, int]
    rows: Sequence[Sequence[Any]]
    looks: ValueLooks
    origin: tuple[int | None, int] = (0, 0)  # a list, which is drawn as one row, has no first row
    first_col: int | None = None  # of a row that is too long; None shows the part that changed
    detail: str = ""
    before: Sequence[Sequence[Any]] = ()  # cells that differ from these are marked
    marks: dict[str, Sequence[Cell]] = field(default_factory=dict)  # by the field of Theme that colours them

    @property
    def is_row(self) -> bool:
        return self.origin[0] is None

    @property
    def row_step(self) -> int:
        return 1


class Placement(NamedTuple):
    """Where a board was painted, in pixels."""

    heading: Rect
    view: View
    rows: range  # those that are shown
    cols: range

    def cell_at(self, point: tuple[float, float]) -> Cell | None:
        (row, col), stride = self.view.cell_at(point), self.rows.step
        return (row - row % stride, col - col % stride) if self.view.area.collidepoint(point) else None


_looks = WeakKeyDictionary[Table, ValueLooks]()


def layer_axis(run: RecordedRun, table: Table) -> int:
    """Which of three indexes is the layer: the first or the last, whichever leaves the shape of a grid."""
    grids = {each.shape for each in run.boards}
    if (table.shape[:2] in grids) != (table.shape[1:] in grids):
        return 2 if table.shape[:2] in grids else 0
    return 2 if table.shape[2] < table.shape[0] else 0


def index_of(run: RecordedRun, table: Table, cell: Cell, layer: int) -> Index:
    if table.rank == 3:
        return (*cell, layer) if layer_axis(run, table) else (layer, *cell)
    return cell[2 - table.rank :]


def board_of(run: RecordedRun, table: Table, step: int, since: int, layers: Mapping[str, int]) -> TableBoard:
    if table not in _looks:
        cells = chain.from_iterable(table.distinct_rows)
        _looks[table] = ValueLooks(each for each in cells if not isinstance(each, list | dict))
    axis, variable, title = layer_axis(run, table) if table.rank == 3 else 0, table.variable, table.name
    layer = layers.get(table.name, 0) % table.shape[axis]
    if table.rank == 3:
        title += f"[ ][ ][{layer + table.origin[2]}]" if axis else f"[{layer + table.origin[0]}]"

    def flat(index: Index, missing: int = 0) -> Cell:
        row, col = index[:2] if axis else (missing, *index)[-2:]
        return row, col

    (top, left), rows = flat(table.origin), table.plane(step, layer, axis)
    origin = None if table.rank == 1 else top, left
    board = TableBoard(title, flat(table.shape, 1), rows, _looks[table], origin, layers.get(table.name))
    if not variable.in_scope(step):
        board.detail = tr("not made yet") if variable.version_at(step) < 0 else tr("as it was last")
    elif sum(each.name == table.name for each in run.boards) > 1:
        board.detail = tr("Line {line}", line=table.line)
    if variable.version_at(since) != variable.version_at(step):
        board.before = table.plane(since, layer, axis)
    if table.rank > 1 and variable.in_scope(step):
        board.marks["queue"] = [(row - top, col - left) for row, col in run.waiting(step)]
        if (pointed := run.pointed(step)) and (len(pointed) == 2 or table.rank == 3):
            row, col = flat(pointed) if len(pointed) == 3 else pointed
            board.marks["text"] = [(row - top, col - left)]
    return board


def _margins(rows: int) -> Margins:
    return Margins(ruler_width(rows), TITLE_HEIGHT + RULER_HEIGHT, _GAP, _GAP // 2)


def _layout(boards: Sequence[TableBoard], width: float, height: float) -> tuple[PaneGrid | None, list[float]]:
    """How the grids share a room, and the height of the strip under them for each one-row table."""
    shapes, rows = [each.shape for each in boards if not each.is_row], sum(each.is_row for each in boards)
    strips = [min(_margins(1).top + _ROW_CELL + _GAP, height / (2 if shapes else 1) / max(rows, 1))] * rows
    if not shapes:
        return None, strips
    shape = max(rows for rows, _ in shapes), max(cols for _, cols in shapes)
    grid = PaneGrid(len(shapes), shape, _margins(shape[0]), 130, cell=_LARGEST_CELL)
    return grid.fitted(width, height - sum(strips)), strips


def natural_size(boards: Sequence[TableBoard], width: int, height: int) -> tuple[int, int]:
    """The part of a room that the boards need, in points."""
    grid, strips = _layout(boards, width, height)
    across, down = grid.size if grid else (0, 0)
    return width if strips else math.ceil(across), math.ceil(down + sum(strips))


def paint_boards(
    pen: Pen, boards: Sequence[TableBoard], room: Rect, scale: float, theme: Theme
) -> list[Placement]:
    """Grids side by side, and one-row tables under them. `room` is in pixels."""
    width, height = room.width / scale, room.height / scale
    grid, strips = _layout(boards, width, height)
    panes, down = [], grid.size[1] if grid else 0
    top = max(height - down - sum(strips), 0) / 2
    if grid:
        pane = min(width / grid.across, grid.pane_size[0] + 80), grid.pane_size[1]
        panes = [((width - grid.across * pane[0]) / 2 + x, top + y, *pane) for x, y in grid.corners(pane)]
    panes += [(0, top + down + number * strip, width, strip) for number, strip in enumerate(strips)]
    rects = (Rect([round(side * scale) for side in pane]).move(room.topleft) for pane in panes)
    return [_paint_board(pen, *each, scale, theme) for each in zip(boards, rects, strict=True)]


def _placement(board: TableBoard, pane: Rect, scale: float) -> Placement:
    rows, cols = board.shape
    left, top, right, bottom = (round(each * scale) for each in _margins(rows))
    width = max(pane.width - left - right, _SMALLEST_CELL)
    height = max(pane.height - top - bottom, _SMALLEST_CELL)
    size = min(height / rows, _LARGEST_CELL * scale, _ROW_CELL * scale if board.is_row else width / cols)
    stride = math.ceil(_SMALLEST_CELL / size)
    size, shown_rows, shown_cols = int(size * stride), range(0, rows, stride), range(0, cols, stride)
    if board.is_row and (count := width // size) < cols:
        changed = _changed(board, shown_rows)
        first = (changed[0][1] if changed else 0) - count // 2 if board.first_col is None else board.first_col
        first = min(max(first, 0), cols - count)
        shown_cols = range(first, first + count)
    frame = Rect(pane.x + left, pane.y + top, size * len(shown_cols), size * len(shown_rows))
    view = View(frame, frame.x - shown_cols[0] * size, frame.y, size / stride, scale)
    heading = Rect(frame.x, pane.y, pane.width - left, round(TITLE_HEIGHT * scale))
    return Placement(heading, view, shown_rows, shown_cols)


def _paint_board(pen: Pen, board: TableBoard, pane: Rect, scale: float, theme: Theme) -> Placement:
    heading, view, rows, cols = placement = _placement(board, pane, scale)
    size = view.area.width // len(cols)
    _paint_cells(pen, board, view.area, rows, cols, theme)
    for role, cells in {"path": _changed(board, rows), **board.marks}.items():
        if shown := [(col, row) for row, col in cells if row in rows and col in cols]:
            corners = np.array(shown) // rows.step * size + (view.x, view.y)
            pen.stamp(corners, CellPicture(_draw_mark, role, size, theme))
    paint_rulers(pen, board, view, theme)
    part = f"{cols[0]}–{cols[-1]} / {board.shape[1]}" if board.is_row and len(cols) < board.shape[1] else ""
    thinned = tr("1 in {n} rows and columns", n=rows.step) if rows.step > 1 else ""
    detail = joined(part, board.detail, thinned)
    small, strong = Style(view.points(11)), Style(view.points(14), True)
    pen.write(board.title, heading.midleft, strong, theme.text, 0)
    x = heading.x + pen.width_of(board.title, strong) + 8 * scale
    if detail and x + pen.width_of(detail, small) < heading.right:
        pen.write(detail, (x, heading.centery), small, theme.dim, 0)
    return placement


def _changed(board: TableBoard, rows: range) -> list[Cell]:
    """A row that is only now made has not changed, nor has a cell that is new and still empty."""
    pairs = zip(board.before, board.rows, strict=False)
    return [
        (row, col)
        for row, (old, new) in enumerate(pairs)
        if row in rows and old != new
        for col, (was, now) in enumerate(zip_longest(old, new))
        if was != now and (was is not None or now)
    ]


def _paint_cells(pen: Pen, board: TableBoard, frame: Rect, rows: range, cols: range, theme: Theme) -> None:
    size, keys = frame.width // len(cols), np.zeros((len(rows), len(cols)), np.int32)
    known: dict[Any, int] = {None: 0}
    for place, row in enumerate(board.rows[: rows.stop : rows.step]):
        shown = row[cols.start : cols.stop : cols.step]
        values = [None if isinstance(each, list | dict) else each for each in shown]
        keys[place, : len(values)] = [known.setdefault(each, len(known)) for each in values]
    looks = {key: board.looks.look(value) for value, key in known.items()}
    if size < 12 and not pen.is_vector:
        looks = {key: ValueLook(look.fill) for key, look in looks.items()}
    pictures = {key: CellPicture(_draw_cell, look, size, theme) for key, look in looks.items()}
    pen.mosaic(frame, theme.grid, keys, pictures)
    pen.box(frame.inflate(2, 2), theme.line, 0, 1)


def _fill_of(look: ValueLook, theme: Theme) -> Colour:
    if isinstance(look.fill, int):
        return theme.shade(look.fill)
    return mix(theme.floor, theme.terrain, 0.6) if look.fill == "terrain" else getattr(theme, look.fill)


def _draw_cell(pen: Pen, look: ValueLook, size: int, theme: Theme) -> None:
    """A text that does not fit is left out, and never cut: half a number would be another number."""
    gap = int(size >= 7 and look != _ABSENT)
    pen.box(Rect(0, 0, size - gap, size - gap), _fill_of(look, theme), size // 10 if gap else 0)
    ink = {"floor": mix(theme.floor, theme.dim, 0.7), "wall": theme.floor}.get(str(look.fill), theme.text)
    centre = (size - gap) / 2, (size - gap) / 2
    if look.text == "✓":
        pen.icon(centre, "tick", round(size * 0.55), ink)
        return
    for share in (0.62 if size < 20 else 0.46, 0.38, 0.3, 0.24) if look.text else ():
        style = Style(round(size * share), look.fill != "floor")
        if pen.width_of(look.text, style) <= size - 3 and (style.size >= 7 or pen.is_vector):
            pen.write(look.text, centre, style, ink)
            return


def _draw_mark(pen: Pen, role: str, size: int, theme: Theme) -> None:
    """Each has a shape of its own: a ring for a change, a dot for the queue, corners for the indexes."""
    colour, width = getattr(theme, role), max(1, round(size / 14))
    if role == "queue":
        pen.disc((size * 0.2, size * 0.2) if size > 12 else (size / 2, size / 2), max(3, size // 4), colour)
    elif role == "text":
        arm, inset = max(size // 4, 2), width if size > 12 else 0
        for along, across in product((inset, size - inset - arm), (inset, size - inset - width)):
            pen.box(Rect(along, across, arm, width), colour)
            pen.box(Rect(across, along, width, arm), colour)
    else:
        pen.box(Rect(0, 0, size, size), colour, size // 10, width + (role == "accent"))
