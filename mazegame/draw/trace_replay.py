"""A learner's own run as scenes, alone or beside the right search."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain

import numpy as np

from mazegame.draw.pooling import TimeGrid
from mazegame.draw.replay import LONGEST_CHAIN, THIN_WIDTH
from mazegame.draw.scene import Pin, Route, RouteLine, Scene, Wave
from mazegame.draw.storyboard import PROGRESS, Storyboard
from mazegame.explain.narration import Narration, joined
from mazegame.explain.timeline import NeighbourOutcome, Script
from mazegame.explain.trace import Act, Place, Trace
from mazegame.explain.trace_words import narrate_trace
from mazegame.i18n import tr, tr_count, translatable
from mazegame.model.conventions import Conventions
from mazegame.model.grid import Cell, Move, cell_array
from mazegame.model.tiles import JOINS

YOUR_PROGRAM = translatable("Your program")
_PAST_THE_EDGE = 0.45


class TraceReplay:
    def __init__(self, trace: Trace) -> None:
        self.trace, record = trace, trace.record
        self.maze = record.space.maze
        costs = record.costs_taken if trace.steps else np.zeros(1, np.int32)
        stores = [act for act in chain(*trace.acts) if act.kind == "store"]
        stored = (act.value for act in stores if act.table == trace.numbers)
        shown = [abs(each or 0) for each in (*trace.distances, *stored)]
        grids = TimeGrid(record.first_entries()), TimeGrid(record.first_steps())
        self._wave = Wave.of_costs(*grids, costs, record.added, max(shown, default=0))
        self._mark = next((act.value for act in stores if act.table == trace.marks), None)

    def scene(self, step: int, examined: int | None, conventions: Conventions) -> Scene:
        trace, record = self.trace, self.trace.record
        done, entered = trace.done(step, examined), trace.entered(step, examined)
        step = min(step, trace.steps)
        scene = Scene(self.maze, conventions, self._wave, step, entered, entered)
        self._show_tables(scene, chain(*trace.acts[:step], done))
        if step and (taken := done[0]).cell:
            scene.current, scene.neighbours = taken.cell, [*_additions(taken, done)]
        if examined and done[-1].cell:
            scene.rings.append((cell_array([done[-1].cell]), "path"))
        if trace.is_recursive and step:
            cells = record.cells_of(record.chain(record.entry_taken(step - 1), longest=LONGEST_CHAIN))
            inside = cells[((cells >= 0) & (cells < self.maze.shape)).all(axis=1)]
            if len(inside):
                scene.lines.append(RouteLine(Route(inside), "guess", THIN_WIDTH))
        wrong = trace.wrong
        if wrong and wrong.place and (step, len(done) - bool(step)) >= (wrong.step, wrong.acts):
            scene.mistake = self._nearest(wrong.place)
        return scene

    def _show_tables(self, scene: Scene, acts: Iterable[Act]) -> None:
        """With no table of distances, each cell shows the one that its latest entry carries."""
        trace, carried = self.trace, iter(self.trace.distances)
        numbers: dict[Cell | None, int | None] = {}
        marked: dict[Cell | None, bool] = {}
        for act in acts:
            if act.is_fresh and act.table == trace.numbers:
                numbers.clear()
            if act.is_fresh and act.table == trace.marks:
                marked.clear()
            if act.kind == "add" and trace.numbers is None:
                numbers[act.cell] = next(carried)
            elif act.kind == "store" and act.table == trace.numbers:
                numbers[act.cell] = act.value
            elif act.kind == "store" and act.table == trace.marks:
                marked[act.cell] = act.value == self._mark
        first = scene.conventions.distances_from  # the board adds it again
        scene.distances = {cell: n - first for cell, n in numbers.items() if cell and n is not None}
        scene.pins = [Pin(cell, "dim", icon="tick") for cell, is_on in marked.items() if cell and is_on]

    def _nearest(self, place: Place) -> tuple[float, float]:
        floor, row, col = place
        floor, rows = min(max(floor, 0), self.maze.rules.floors - 1), self.maze.floor_rows
        down, across = (
            min(max(at, -_PAST_THE_EDGE), side - 1 + _PAST_THE_EDGE)
            for at, side in ((row, rows), (col, self.maze.cols))
        )
        return floor * rows + down, across


def _additions(taken: Act, done: Iterable[Act]) -> Iterator[NeighbourOutcome]:
    for act in done:
        step = act.place[1] - taken.place[1], act.place[2] - taken.place[2]
        if act.is_neighbour and act.cell and act.place[0] == taken.place[0] and max(map(abs, step)) <= 2:
            yield NeighbourOutcome(Move("", step), act.place, JOINS, 0, None)


@dataclass(frozen=True)
class TraceStoryboard(Storyboard):
    """The run takes the rival's board. A layout with no modes shows it alone."""

    run: TraceReplay = field(kw_only=True)

    @property
    def script(self) -> Script:
        return self.run.trace

    @property
    def length(self) -> int:
        return max(self.script.length, self.replay.steps if self.layout.modes else 0)

    @property
    def can_stop_early(self) -> bool:
        return False

    def narration(self, step: int, examined: int | None = None, language: str | None = None) -> Narration:
        narration = narrate_trace(self.run.trace, step, examined, self.conventions)
        return narration if language else replace(narration, code=())

    def layer_sentence(self, step: int, examined: int | None) -> str:
        return ""

    def caption(self, step: int, examined: int | None = None, *, answer: bool | None = None) -> str:
        trace = self.run.trace
        waiting, frontier = len(trace.waiting(step, examined)), tr("Queue").lower()
        progress = tr(PROGRESS, step=min(step, trace.steps), frontier=frontier, waiting=waiting)
        return f"{trace.name}: {progress}"

    def _rival(self, step: int, examined: int | None, ease: float) -> tuple[Scene, str]:
        trace = self.run.trace
        detail = joined(
            tr_count("{n:,} step", "{n:,} steps", min(step, trace.steps)),
            trace.numbers and tr("numbers: {table}", table=trace.numbers),
            trace.marks and tr("ticks: {table}", table=trace.marks),
        )
        return self.run.scene(step, examined, self.conventions), detail
