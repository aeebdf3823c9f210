"""Traces a program: watches it run, finds its search in the events, and looks for the first wrong step.

Beside the maze to be shown, it runs on calibration mazes. These are not symmetric, so they show which of its
numbers are the row and the column.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import takewhile
from random import Random

import numpy as np

from mazegame.check.answer_key import AnswerKey
from mazegame.check.cases import Cases, as_given, function_of, in_cases
from mazegame.check.judge import Judge, Trial, judge_run
from mazegame.check.random_inputs import legal_size, near_its_limit, random_input
from mazegame.check.suite import small_tests
from mazegame.diagnose.cells.following import WatchedRun, follow, numbers_in
from mazegame.diagnose.cells.solved_maze import SolvedMaze
from mazegame.diagnose.findings import finding
from mazegame.diagnose.recording import trace_of
from mazegame.diagnose.report import Report
from mazegame.diagnose.steps.advice import Fault
from mazegame.diagnose.steps.answers import (
    after_search,
    first_difference,
    left_over,
    origin_of_answer,
    without_search,
)
from mazegame.diagnose.steps.faults import first_fault
from mazegame.diagnose.steps.output import Output
from mazegame.diagnose.steps.searches import RunAnalysis, SearchStyle
from mazegame.diagnose.steps.values import Values
from mazegame.errors import MazeError
from mazegame.explain.trace import Phrase, lines_in
from mazegame.i18n import tr, translatable
from mazegame.model.grid import WALL
from mazegame.model.maze import Maze
from mazegame.problems import Problem
from mazegame.problems.generating import with_numbers
from mazegame.problems.limits import outside_limits
from mazegame.programs.languages.toolchain import Program
from mazegame.programs.verdicts import crash_line
from mazegame.solver import Search
from mazegame.trace.events import MOST_EVENTS, Event, run_for_events
from mazegame.trace.recorded_run import record
from mazegame.trace.recording import Recording
from mazegame.trace.watching import Builds, NotFollowed
from mazegame.work import Progress

_CALIBRATION_EVENTS, _SLOW_EVENTS = 20_000, 50_000
_SECONDS, _CALIBRATION_SECONDS = 10.0, 3.0
_MAZES_TRIED, _MAZES_KEPT = 10, 3


@dataclass(frozen=True)
class Tracer:
    """`judge` runs the program unwatched, and its verdict stands."""

    builds: Builds
    answer_key: AnswerKey
    judge: Judge

    @property
    def _problem(self) -> Problem:
        return self.answer_key.problem

    def with_trace(self, report: Report, progress: Progress) -> Report:
        """Add the program's run on its maze to `report`, or else the reason why there is none."""
        if report.maze is None:
            return report
        progress(tr("Following its search…"), 0.97)
        try:
            program = self.builds.watched("events", self.judge.checkpoint)
            report, origin = self._traced(report, program, self._failing(report, report.maze))
        except MazeError as reason:
            return replace(report, unfollowed=str(reason))
        except (ArithmeticError, LookupError, TypeError, ValueError) as error:  # events may hold anything
            return replace(report, unfollowed=tr("Its events make no sense: {error}", error=repr(error)))
        if not origin:
            return report
        sentences = (each.words(report.conventions) for each in origin)
        return replace(
            report, finding=finding(self.builds.submission.source.text, sentences, *lines_in(origin))
        )

    def _failing(self, report: Report, maze: Maze) -> Trial:
        """The trial on `maze` alone, or with the cases before it if it fails only after them."""
        alone = self.judge.attempt(maze)
        if alone.failed or report.verdict != "wrong-answer" or not isinstance(self._problem.cases, str):
            return alone
        ends = (end for end, case in enumerate(report.cases, 1) if case == maze)
        return next(
            (trial for end in ends if (trial := self.judge.attempt(*report.cases[:end])).failed), alone
        )

    def _traced(self, report: Report, program: Program, trial: Trial) -> tuple[Report, list[Phrase]]:
        """With what can be said of a wrong answer beside a wrong step."""
        runs, is_followed = self._followed(program, self._shown(program, trial))
        if is_followed and runs[-1].is_cut and not runs[-1].taken:  # reading a large maze used up its events
            runs, is_followed = self._followed(program, self._shown(program, trial, _setup_lines(runs[:-1])))
        values = Values(self.builds.submission.source, partial(self._recording, trial))
        output = Output(runs[-1], values, is_returned=bool(function_of(self._problem)))
        is_wrong = trial.verdict == "wrong-answer" and bool(trial.solved.searches)
        cause = (self._twin(program, runs[-1], trial, values) or output.cap()) if is_wrong else []
        if not is_followed:
            reason = tr("Its search, if it has one, could not be followed with certainty.")
            origin = cause or (without_search(runs, values, output) if is_wrong else [])
            return replace(report, unfollowed=reason), origin
        if runs[-1].is_cut and not runs[-1].items:
            reason = tr("Its run was cut before the search began. Try a smaller maze.")
            return replace(report, unfollowed=reason), cause
        style = self._style(runs, trial, values)
        fault = self._fault(style, trial, output)
        if cause and fault and fault.kind == "after-search":
            fault = None  # that cause may well lie within the search
        trace = trace_of(style, fault, self.builds.submission.path.name, program.source)
        origin = cause or (origin_of_answer(style, output) if is_wrong and not trace.wrong else [])
        return replace(report, trace=trace), origin

    def _shown(self, program: Program, trial: Trial, muted: Collection[int] = ()) -> WatchedRun:
        """Run `trial` again, watched."""
        most_events = _SLOW_EVENTS if trial.slow or trial.verdict == "crash" else MOST_EVENTS
        shown = self._run(program, trial.cases, most_events, _SECONDS, muted)
        if earlier := trial.cases[:-1]:
            without_last = self._run(program, earlier, most_events, _SECONDS, muted)
            shown.events = _last_case(shown.events, without_last.events)
        if shown.is_cut or trial.slow:
            shown.verdict, shown.got = trial.verdict, trial.got
        elif shown.verdict != trial.verdict or (trial.verdict == "wrong-answer" and shown.got != trial.got):
            raise NotFollowed(tr("It behaves differently when it is watched."))
        shown.crash_line = crash_line(trial.detail)
        return shown

    def _twin(self, program: Program, shown: WatchedRun, trial: Trial, values: Values) -> list[Phrase]:
        """Compare with almost the same input, on which the program gives the output that was wanted."""
        maze, names = trial.cases[-1], self._problem.move_limits
        if len(trial.cases) > 1:
            event = first_difference(shown.events, self._run(program, (maze,), MOST_EVENTS, _SECONDS).events)
            return left_over(event, values.outline) if event else []
        numbers = numbers_in(f"{trial.got} {trial.expected}")
        is_close = (
            names and maze.rules.limit > 1 and any(0 <= each - maze.rules.limit <= 1 for each in numbers)
        )
        for limit in (maze.rules.limit - 1, maze.rules.limit + 1) if is_close else ():
            other = with_numbers(maze, self._problem, **dict.fromkeys(names, limit))
            twin = self._run(program, (other,), MOST_EVENTS, _SECONDS)
            if twin.got == trial.expected and (event := first_difference(shown.events, twin.events)):
                text = translatable(
                    "If the input's limit on moves were {limit}, it would give the expected answer. "
                    "That run first differs at line {line}."
                )
                why = values.of_condition(event, shown.events) if event.kind == "test" else ()
                return [Phrase(text, limit=limit, line=event.line), *why]
        return []

    def _followed(self, program: Program, shown: WatchedRun) -> tuple[list[WatchedRun], bool]:
        """Add runs on calibration mazes before `shown`, until the program can be followed, if it can."""
        runs, is_followed = [shown], False
        for maze in _calibration_mazes(self._problem):
            runs.insert(-1, self._run(program, (maze,), _CALIBRATION_EVENTS, _CALIBRATION_SECONDS))
            is_followed = follow(runs)
            if (
                self._problem.rules.counts_regions
            ):  # a region may begin anywhere, so only moves show its cells
                is_followed = is_followed and any(item.parent for run in runs for item in run.items)
            if is_followed and shown.is_well_read:
                break
        return runs, is_followed

    def _run(
        self, program: Program, cases: Cases, most_events: int, seconds: float, muted: Collection[int] = ()
    ) -> WatchedRun:
        """The run's maze is the last of the cases."""
        checkpoint = self.judge.checkpoint
        solved = self.answer_key.solved(cases, checkpoint)
        run, events = run_for_events(program, solved.text, most_events, seconds, checkpoint, muted)
        if len(events) >= most_events and not (filling := _filling_lines(events)) <= {*muted}:
            return self._run(program, cases, most_events, seconds, {*muted, *filling})
        trial = judge_run(cases, solved, run, seconds)
        search = solved.searches[-1] if solved.searches else Search(cases[-1], checkpoint)
        maze = SolvedMaze(search, self._problem, wraps_round=program.language == "python")
        is_cut = len(events) >= most_events or trial.slow
        verdict = "time-limit" if is_cut else trial.verdict
        return WatchedRun(maze, events, verdict, trial.got, trial.expected, is_cut)

    def _style(self, runs: list[WatchedRun], trial: Trial, values: Values) -> SearchStyle:
        for run in runs:
            if len(as_given((run.solved.maze,), self._problem)) > 1:
                _keep_first_case(run)
        fault = trial.solved.fault_in(trial.got) if trial.verdict == "wrong-answer" else None
        if fault and fault[0] >= len(trial.cases):
            runs[-1].verdict = "passed"  # as the first case did
        self.judge.checkpoint()
        return SearchStyle([*map(RunAnalysis, runs)], values)

    def _recording(self, trial: Trial) -> Recording:
        """Every line and variable of `trial`, or none if the program then behaves differently."""
        if not trial.slow:
            with suppress(NotFollowed):
                recorded = record(self.builds, trial.solved.text, self.judge.checkpoint)
                if recorded.run.output.rstrip() == trial.got:
                    return recorded.recording
        return Recording("")

    def _fault(self, style: SearchStyle, trial: Trial, output: Output) -> Fault | None:
        """Our idea of a right search may be too narrow, so only a program that fails somewhere is blamed."""
        if not trial.solved.searches:
            return None
        is_misprint = trial.verdict == "wrong-answer" and output.is_only_misprinted
        if not (fault := (None if is_misprint else first_fault(style)) or after_search(style, output)):
            return None
        has_failed = trial.failed and not outside_limits(trial.maze)
        return fault if has_failed or self._fails_a_small_test() else None

    def _fails_a_small_test(self) -> bool:
        tests = in_cases(small_tests(self._problem), self._problem)
        return any(self.judge.decide(*cases).failed for cases in tests)


def _last_case(events: list[Event], earlier: list[Event]) -> list[Event]:
    """The events of the last case, given those of a run that lacks it."""
    pairs = zip(earlier, events, strict=False)
    shared = sum(1 for _ in takewhile(lambda pair: pair[0].line == pair[1].line, pairs))
    if any(event.kind in ("add", "call") for event in earlier[shared:]):
        raise NotFollowed(tr("It fails only after another case, and its cases cannot be told apart."))
    return [event._replace(time=time) for time, event in enumerate(events[shared:])]


def _keep_first_case(run: WatchedRun) -> None:
    """Where the judge gives a fixed number of cases, the maze was given as each of them."""
    roots = [item for item in run.items if not item.parent]
    if again := [root for root in roots[1:] if root.place == roots[0].place]:
        end = again[0].add.time
        run.items = [item for item in run.items if item.add.time < end]
        kept = {None, *run.items}
        run.stores = [store for store in run.stores if store.event.time < end and store.item in kept]
        run.events, run.is_cut = run.events[:end], False


def _filling_lines(events: list[Event]) -> set[int]:
    """The lines that use up a run's events by clearing tables of the largest size."""
    late = events[len(events) // 4 :]
    return {event.line for event in late} if all(event.kind in ("write", "bind") for event in late) else set()


def _setup_lines(runs: Sequence[WatchedRun]) -> set[int]:
    """The lines that run only before the first cell is taken, and neither add nor mark one."""
    early, needed = set[int](), set[int]()
    for run in runs:
        began = min((item.take.time for item in run.items if item.take), default=0)
        early |= {event.line for event in run.events[:began]}
        needed |= {event.line for event in run.events[began:]}
        needed |= {item.add.line for item in run.items} | {store.event.line for store in run.stores}
    return early - needed


@lru_cache(maxsize=8)
def _calibration_mazes(problem: Problem) -> list[Maze]:
    """The most useful first."""
    dice, size = Random(problem.id), legal_size(problem, 3, 7, 11)
    if size[0] > 1:  # with several floors, each can be smaller
        size = legal_size(problem, 3, 4, 6)
    drawn = (random_input(problem, size, dice, needs_answer=True) for _ in range(_MAZES_TRIED))
    mazes = (near_its_limit(maze, problem, 50) for maze in drawn if maze)
    return sorted(mazes, key=_usefulness, reverse=True)[:_MAZES_KEPT]


def _usefulness(maze: Maze) -> float:
    """High if many cells are reached among many walls, by a route that needs the problem's own rule."""
    search = Search(maze)
    reached = len(set(search.order)) / len(search.regions or [0]) ** 0.5
    walls = np.count_nonzero(maze.tiles == WALL)
    has_fire = any(spread.sources.any() for spread in search.space.spreads)  # it may have a queue of its own
    rules = (1 + bool(search.events)) * (1 + 9 * has_fire)
    return float(reached * (1 + walls) ** 0.5 * rules * (1 + search.reachable))
