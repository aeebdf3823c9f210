"""Finds the line that makes a program too slow or too large, from how its counts grow with the maze.

A right search runs no line much more often than once for each move from each state. That is a maze's *work*.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from statistics import median
from typing import Any, NamedTuple

from mazegame.check.cases import Cases, as_given, count_cells, input_text
from mazegame.check.large_inputs import SHAPES, shaped_input
from mazegame.check.suite import MOST_STATES
from mazegame.diagnose.crashes import undefined_behaviour
from mazegame.diagnose.findings import Finding, finding, values_sentence
from mazegame.diagnose.outline import READS, Outline, Repeater
from mazegame.i18n import tr
from mazegame.model.maze import Maze
from mazegame.problems import Problem
from mazegame.programs.languages.toolchain import Program
from mazegame.solver.space import count_states
from mazegame.trace.profile import Profile, profile
from mazegame.work import Checkpoint

_CELLS, _MOST_SMALL_STATES = (1600, 400, 100), 20_000
_PYTHON_STEPS, _COMPILED_STEPS, _SECONDS = 3_000_000, 40_000_000, 3.0
_STEPS_FOR_WORK = 40  # so that a large maze's run gets past its search, if that is right
_TIMES_WORK, _TIMES_WORK_IN_SIZE = 3, 4
_STEEP, _SQUARE = 1.3, 1.8  # as powers of the work
_TIMES_A_LINE, _LEAST_HEAVY_RUNS = 50, 10


class Sample(NamedTuple):
    run: Profile
    cells: int
    work: int

    @property
    def is_overrun(self) -> bool:
        return max(self.run.runs.values(), default=0) > _TIMES_WORK * self.work

    @property
    def sizes(self) -> Counter[str]:
        """The most that each variable was seen to hold."""
        sizes = Counter[str]()
        for each in self.run.recording.variables:
            sizes[each.name] = max(sizes[each.name], *map(_size, each.values))
        return sizes


@dataclass(frozen=True)
class Growth:
    """`program` is a watched build."""

    program: Program
    problem: Problem
    checkpoint: Checkpoint

    def hardest_inputs(self) -> Iterator[Maze]:
        """A large maze of each shape on which a small one took more work than a search needs."""
        for shape in SHAPES:
            if self._is_slow_on(shape) and (
                maze := shaped_input(self.problem, shape, MOST_STATES, MOST_STATES)
            ):
                yield maze

    def _is_slow_on(self, shape: str) -> bool:
        sample = self._shaped(shape, _CELLS[0])
        if sample and not sample.is_overrun and (line := _heavy_line(sample.run)):
            again = self._shaped(shape, _CELLS[0])  # a busy computer may have paused at that line
            return again is not None and _heavy_line(again.run) == line
        return sample is not None and sample.is_overrun

    def explain(self, failing: Cases) -> Finding | None:
        sample = self._sample(failing)
        if fault := undefined_behaviour(sample.run, self.program.language):
            return fault
        is_stuck = (
            sample.run.is_cut and max(sample.run.late_runs.values(), default=0) > _TIMES_WORK * sample.work
        )
        if is_stuck and sample.cells <= _CELLS[1]:
            return _unfinished(self.program, sample)
        if sample.run.is_cut and (heavy := self._heavy_in(sample.run)):
            return heavy
        found = next(filter(None, map(self._on_shape, SHAPES)), None)
        if found or is_stuck:
            return found or _unfinished(self.program, sample)
        return self._heavy_on_smaller() if sample.run.is_cut else None

    def _heavy_on_smaller(self) -> Finding | None:
        """Reading the largest maze may use up a counted run."""
        for shape in SHAPES:
            sample = self._shaped(shape, _MOST_SMALL_STATES)
            if sample and (heavy := self._heavy_in(sample.run)):
                return heavy
        return None

    def _heavy_in(self, run: Profile) -> Finding | None:
        """A line that runs once for each row that is read only seems slow, as it handles the whole row."""
        loop_of, lines = _outline(self.program).loop_of, self.program.source.split("\n")
        reading = {loop_of(number) for number, code in enumerate(lines, 1) if READS.search(code)} - {None}
        line = _heavy_line(run)
        return _heavy(self.program, run, line) if line and loop_of(line) not in reading else None

    def _sample(self, cases: Cases) -> Sample:
        given = tuple(as_given(cases, self.problem))
        work = sum(map(_work, given))
        steps, text = max(_least_steps(self.program), _STEPS_FOR_WORK * work), input_text(cases, self.problem)
        return Sample(profile(self.program, text, steps, _SECONDS, self.checkpoint), count_cells(given), work)

    def _shaped(self, shape: str, cells: int) -> Sample | None:
        maze = shaped_input(self.problem, shape, cells, _MOST_SMALL_STATES)
        return self._sample((maze,)) if maze else None

    def _on_shape(self, shape: str) -> Finding | None:
        """Compare the two largest sizes whose runs end."""
        large = None
        for cells in _CELLS:
            sample = self._shaped(shape, min(cells, large.cells // 4) if large else cells)
            if sample is None or (large and sample.cells >= large.cells):
                break
            if large and not large.run.is_cut:
                return self._runs_grow(sample, large) or self._size_grows(sample, large)
            is_large = max(sample.sizes.values(), default=0) > _TIMES_WORK_IN_SIZE * sample.work
            if not (large or sample.is_overrun or is_large):
                return None
            if large and not sample.run.is_cut and cells == _CELLS[-1]:
                break
            large = sample
        return _unfinished(self.program, large) if large and large.run.is_cut and large.is_overrun else None

    def _runs_grow(self, small: Sample, large: Sample) -> Finding | None:
        before, after = small.run.runs, large.run.runs

        def power(line: int) -> float:
            return _power(before[line], after[line], small, large)

        hot = next((line for line, _ in after.most_common() if power(line) > _STEEP), None)
        if hot is None or after[hot] <= _TIMES_WORK * large.work:
            return None
        what = tr(
            "Line {line} ran {few:,} times for {small:,} cells, and {many:,} times for {large:,}.",
            line=hot,
            few=before[hot],
            many=after[hot],
            small=small.cells,
            large=large.cells,
        )
        return _blamed(self.program, [what, _rate(power(hot))], large, hot, lambda line: power(line) > _STEEP)

    def _size_grows(self, small: Sample, large: Sample) -> Finding | None:
        before = small.sizes
        for name, size in large.sizes.most_common():
            power, line = (
                _power(before[name], size, small, large),
                _adding_line(self.program, name, large.run),
            )
            if line and power > _STEEP and size > _TIMES_WORK_IN_SIZE * large.work:
                what = tr(
                    "{name} held {few:,} numbers or letters for {small:,} cells, and {many:,} for {large:,}.",
                    name=f"`{name}`",
                    few=before[name],
                    many=size,
                    small=small.cells,
                    large=large.cells,
                )
                where = tr("Line {line} adds to {name}.", line=line, name=f"`{name}`")
                return finding(self.program.source, [what, _rate(power), where], line)
        return None


def explain_timeout(program: Program, text: str, checkpoint: Checkpoint) -> Finding | None:
    """For an input that is no maze, so that nothing tells how much work it needs."""
    run = profile(program, text, _least_steps(program), _SECONDS, checkpoint)
    if not (run.is_cut and run.late_runs):
        return undefined_behaviour(run, program.language)
    if line := _heavy_line(run):
        return _heavy(program, run, line)
    return _unfinished(program, Sample(run, 0, run.runs.total() // 100))


def _work(maze: Maze) -> int:
    """Every state may be set up, but only those that can be entered have moves."""
    open_share = 1 if maze.may_enter_walls else maze.open_cells.mean()
    return int(count_states(maze) * max(1, open_share * len(maze.moves)))


def _least_steps(program: Program) -> int:
    return _PYTHON_STEPS if program.language == "python" else _COMPILED_STEPS


def _outline(program: Program) -> Outline:
    return Outline(program.source, program.language)


def _unfinished(program: Program, sample: Sample) -> Finding | None:
    run, late = sample.run, sample.run.late_runs
    ((hot, most),) = late.most_common(1)
    what = tr(
        "On a maze of {cells:,} cells, line {line} had run {n:,} times, and the program had not ended.",
        line=hot,
        n=run.runs[hot],
        cells=sample.cells,
    )
    if not sample.cells:
        what = tr(
            "Line {line} had run {n:,} times, and the program had not ended.", line=hot, n=run.runs[hot]
        )
    return _blamed(program, [what], sample, hot, lambda line: late[line] > min(sample.work, most / 100))


def _blamed(
    program: Program, facts: list[str], sample: Sample, hot: int, is_excess: Callable[[int], bool]
) -> Finding:
    """The outermost loop or recursion that turns too often, and what fills its queue or restarts it."""
    source, run, inner, outer = program.source, sample.run, Repeater(hot, hot), None
    for each in _outline(program).repeaters(hot, run.runs):
        if not is_excess(each.counted):
            outer = each if run.runs[each.counted] > 2 else None
            break
        inner = each
    for name, size in {} if inner.is_recursive else _grown(run).items():
        if size > sample.work and (line := _adding_line(program, name, run)) and is_excess(line):
            return _filled(program, run, [*facts, _grown_to(name, size)], name, line)
    if outer:
        again = tr(
            "Line {line} starts the work of line {inner} again and again.", line=outer.line, inner=inner.line
        )
        return finding(source, [*facts, again], outer.line, inner.line)._replace(is_symptom=True)
    if inner.is_recursive:
        why = tr("The recursion at line {line} makes too many calls.", line=inner.line)
    else:
        why = tr("The loop at line {line} turns too often.", line=inner.line)
    names = [] if inner.is_recursive else _outline(program).names_at(inner.line)
    for name in names:
        if (line := _adding_line(program, name, run)) and is_excess(line):
            return _filled(program, run, [*facts, why], name, line, inner.line)
    values = values_sentence(run, run.recording.last_step, names if run.is_cut else [])
    return finding(source, [*facts, why, values], inner.line)._replace(is_symptom=True)


def _filled(program: Program, run: Profile, facts: list[str], name: str, line: int, *others: int) -> Finding:
    """With the line that adds to a queue, and the `if` that tests the marks."""
    where = tr("Line {line} adds to {name}.", line=line, name=f"`{name}`")
    test = max(_outline(program).mark_tests(line, +run.runs), default=None)
    why = tr("The test at line {line} does not stop that.", line=test) if test else ""
    return finding(program.source, [*facts, where, why], line, test, *others)._replace(is_symptom=True)


def _grown_to(name: str, size: int) -> str:
    """Its size is looked at only now and then."""
    return tr("{name} has grown to {n:,} items or more.", name=f"`{name}`", n=size)


def _heavy(program: Program, run: Profile, line: int) -> Finding:
    what = tr(
        "Line {line} takes {share:.0%} of the time, since each run of it is slow.",
        line=line,
        share=run.late_ticks[line] / run.late_ticks.total(),
    )
    source, grown, outline = program.source, _grown(run), _outline(program)
    for name in outline.names_at(line):
        if grown.get(name, 0) > _CELLS[0]:
            return finding(source, [what, _grown_to(name, grown[name])], line)
    repeaters = [*outline.repeaters(line, run.runs)]
    is_a_move = outline.loop_of(line) in map(outline.loop_of, outline.spreading_lines())
    is_search = is_a_move or any(each.is_recursive for each in repeaters)
    outer = repeaters[0].line if repeaters and not is_search else line
    again = tr("Line {line} starts the work of line {inner} again and again.", line=outer, inner=line)
    return finding(source, [what, again if outer != line else ""], line, outer)


def _adding_line(program: Program, name: str, run: Profile) -> int | None:
    lines = [line for line in _outline(program).adding_lines(name) if run.runs[line]]
    return max(lines, key=run.runs.__getitem__, default=None)


def _grown(run: Profile) -> dict[str, int]:
    """The greatest length of each container or text that was also seen at half of it."""
    grown = {}
    for variable in run.recording.variables:
        lengths = [len(value) for value in variable.values if isinstance(value, list | str)]
        if lengths and 2 * min(lengths) <= max(lengths):
            grown[variable.name] = max(lengths)
    return grown


def _heavy_line(run: Profile) -> int | None:
    """The worst of the lines that hide a loop, such as a search of a list, if they take most of the time."""
    runs, ticks = run.late_runs, run.late_ticks
    usual = median([ticks[each] / runs[each] for each in runs] or [0])
    often = (line for line in runs if runs[line] >= _LEAST_HEAVY_RUNS)
    heavy = {line: ticks[line] for line in often if ticks[line] / runs[line] > _TIMES_A_LINE * usual}
    return max(heavy, key=heavy.__getitem__) if 2 * sum(heavy.values()) > ticks.total() else None


def _power(before: int, after: int, small: Sample, large: Sample) -> float:
    is_known = before and after and large.work > small.work
    return math.log(after / before, large.work / small.work) if is_known else 0.0


def _rate(power: float) -> str:
    return (
        tr("That grows about with the square, or faster.")
        if power > _SQUARE
        else tr("That grows faster than the maze.")
    )


def _size(value: Any) -> int:
    """Each number and each letter is one."""
    if isinstance(value, list | dict):
        return sum(map(_size, value.values() if isinstance(value, dict) else value))
    return len(value) if isinstance(value, str) else 1
