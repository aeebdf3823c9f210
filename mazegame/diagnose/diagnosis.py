"""A whole check, or one run on a maze: build the program, judge it, and explain its failure."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path

from mazegame.check.answer_key import AnswerKey, ReferenceFailed
from mazegame.check.cases import Cases, function_of, in_cases
from mazegame.check.checker import first_failure, simplest_failure
from mazegame.check.clock import Clock
from mazegame.check.given import NO_TESTS, GivenFailure, GivenTests, named, open_tests, private_files
from mazegame.check.judge import Judge, Trial
from mazegame.check.options import NO_OPTIONS, CheckOptions
from mazegame.check.suite import SMALL_COUNT, affordable, all_tests, as_input
from mazegame.check.texts import TextTest
from mazegame.diagnose.bugs.catalog import Bug
from mazegame.diagnose.bugs.naming import fails_only_together, name_bugs
from mazegame.diagnose.crashes import explain_crash
from mazegame.diagnose.findings import Finding
from mazegame.diagnose.growth import Growth, explain_timeout
from mazegame.diagnose.report import Report
from mazegame.diagnose.tracer import Tracer
from mazegame.i18n import tr, tr_count
from mazegame.model.maze import Maze
from mazegame.problems import adopt
from mazegame.programs.languages.toolchain import Program
from mazegame.programs.process import Stop
from mazegame.programs.submission import Submission, read_own_program
from mazegame.programs.workers import count_workers, worker_pool
from mazegame.trace.profile import UNREADABLE
from mazegame.trace.recorded_run import record
from mazegame.trace.watching import Builds, NotFollowed
from mazegame.work import Checkpoint, Progress, never_cancel, no_progress

_TESTING_SHARE = 0.8
_SHOWN_AT_ONCE = 150  # cells
_ONE_RUN_SECONDS = 5.0
_SLOW_SHARE = 0.25  # of the time limit


def check_program(
    program: Path,
    problem: str | None,
    options: CheckOptions = NO_OPTIONS,
    *,
    first: Maze | None = None,
    progress: Progress = no_progress,
    found: Callable[[Report], None] | None = None,
    checkpoint: Checkpoint = never_cancel,
) -> Report:
    """Test the user's own `program`, on `first` before the rest if that is a legal input.

    `found` gets a failure as soon as it is known, and again if its explanation comes before the smaller maze.
    """
    with _diagnosing_own(program, problem, options, progress, checkpoint) as diagnosis:
        return diagnosis.report(first, progress, found)


def run_program(
    program: Path,
    problem: str,
    maze: Maze,
    options: CheckOptions = NO_OPTIONS,
    *,
    with_grids: bool = False,
    progress: Progress = no_progress,
    checkpoint: Checkpoint = never_cancel,
) -> Report:
    """The report has the maze and the texts even for a pass."""
    options = options._replace(tests=None, generator=None, time_limit=_ONE_RUN_SECONDS)
    with _diagnosing_own(program, problem, options, progress, checkpoint) as diagnosis:
        return diagnosis.run_on(adopt(maze, problem), progress, with_grids=with_grids)


@contextmanager
def _diagnosing_own(
    program: Path, problem: str | None, options: CheckOptions, progress: Progress, checkpoint: Checkpoint
) -> Iterator["Diagnosis"]:
    progress(tr("Preparing {name}…", name=program.name), 0.0)
    submission = read_own_program(
        program, private_files(options, checkpoint), options.run, trust=options.trust
    )
    with (
        open_tests(problem, options, progress, checkpoint) as judged_by,
        diagnosing(submission, *judged_by, options.time_limit, checkpoint, count_workers()) as diagnosis,
    ):
        yield diagnosis


@contextmanager
def diagnosing(
    submission: Submission,
    answer_key: AnswerKey | None,
    given: GivenTests = NO_TESTS,
    time_limit: float | None = None,
    checkpoint: Checkpoint = never_cancel,
    workers: int = 1,
) -> Iterator["Diagnosis"]:
    """Any number of checks and threads may share `answer_key` and `given`."""
    function = function_of(answer_key.problem) if answer_key else None
    with Builds(submission, function) as builds, worker_pool(2, checkpoint) as (aside, go_on):
        yield Diagnosis(builds, answer_key, given, time_limit, go_on, workers, aside)


@dataclass(frozen=True)
class Diagnosis:
    """The check of one program. With no `answer_key`, the given tests are all that it gets."""

    builds: Builds
    answer_key: AnswerKey | None
    given: GivenTests
    time_limit: float | None
    checkpoint: Checkpoint
    workers: int
    aside: ThreadPoolExecutor

    @property
    def program(self) -> Program:
        return self.builds.plain(self.checkpoint)

    @cached_property
    def judge(self) -> Judge:
        assert self.answer_key
        clock = Clock(self.answer_key.problem, self.program.language, self.time_limit)
        return Judge(self.program, self.answer_key, clock, self.checkpoint, self.workers)

    def tests(self) -> list[Cases]:
        """The problem's own, which follow the given ones."""
        if not (key := self.answer_key):
            return []
        return in_cases([*affordable(self._mazes(key), self.program.language)], key.problem)

    def given_failure(self, tests: Sequence[TextTest], progress: Progress) -> GivenFailure | None:
        given = replace(self.given, tests=tuple(tests))
        return given.first_failure(self.program, self.time_limit, progress, self.checkpoint)

    def run_on(self, maze: Maze, progress: Progress, *, with_grids: bool) -> Report:
        self._start_watched_build()
        trial = self.judge.attempt(maze)
        text = trial.solved.text
        recording = self.aside.submit(record, self.builds, text, self.checkpoint) if with_grids else None
        report = self._completed(self._explained(replace(_report_of(trial, 1), cases=()), progress))
        with suppress(NotFollowed):
            if recording:
                return replace(report, recorded=recording.result().unless_disturbed(trial.run))
        return report

    def report(
        self,
        first: Maze | None = None,
        progress: Progress = no_progress,
        found: Callable[[Report], None] | None = None,
    ) -> Report:
        is_shown = bool(found and first and first.tiles.size <= _SHOWN_AT_ONCE)
        if is_shown:
            self._start_watched_build()
        count = len(self.given.tests)
        if self.answer_key and not (first or count):  # the small tests are made while the program is built
            building = self.aside.submit(self.builds.plain, self.checkpoint)
            next(iter(all_tests(self.answer_key.problem, self.checkpoint)), None)
            building.result()
        given_failure = self.given_failure(self.given.tests, _part_of(progress, 0 if self.answer_key else 1))
        if given_failure or not self.answer_key:
            report = _given_report(given_failure, count)
            if found and given_failure:
                found(self._completed(report))
            return self._completed(self._explained(report, progress))
        first = first and as_input(first, self.answer_key.problem)
        failure, tests = self._first_failure(self.answer_key, first, _part_of(progress, _TESTING_SHARE))
        if not failure:
            return self._completed(_passed(tests, count + len(tests)))
        self._start_watched_build()
        count, explained = count + len(tests), None
        if found:
            found(self._completed(early := _report_of(failure, count)))
            # Last time's counter-example is on the screen, and seldom gets any smaller.
            if is_shown and failure.cases == (first,):
                found(self._completed(explained := self._explained(early, _part_of(progress, 0))))
        report = investigate(self.judge, failure, count, progress)
        if explained and report.input == explained.input:
            return self._completed(replace(explained, detail=report.detail, behaves_like=report.behaves_like))
        return self._completed(self._explained(report, progress))

    def _mazes(self, key: AnswerKey) -> list[Maze]:
        return key.once("tests", lambda: [*all_tests(key.problem, self.checkpoint)], self.checkpoint)

    def _first_failure(
        self, key: AnswerKey, first: Maze | None, progress: Progress
    ) -> tuple[Trial | None, list[Cases]]:
        """With the tests up to it. Each stage is made only once the one before it has passed."""
        tests: list[Cases] = [(first,)] if first else []
        failure, count = first_failure(self.judge, tests, no_progress)
        if not (failure or key.problem.cases):  # with cases, the inputs depend on all the mazes
            small = islice(all_tests(key.problem, self.checkpoint), SMALL_COUNT)
            tests = [*dict.fromkeys([*tests, *in_cases([*small], key.problem)])]
            failure, count = first_failure(self.judge, tests, _part_of(progress, 0))
        if not failure:
            tests = [*dict.fromkeys([*tests, *self.tests()])]
            failure, count = first_failure(self.judge, tests, progress)
        if not failure and self._may_be_slow(self._mazes(key)):
            failure, more = first_failure(self.judge, hardest := self._hardest_inputs(), no_progress)
            return failure, tests + hardest[:more] if failure else tests
        return failure, tests[:count]

    def _may_be_slow(self, mazes: list[Maze]) -> bool:
        """Whether it skipped large mazes, as a slow language does, or took long over one."""
        limit, trials = self.judge.clock.limit, self.judge.trials.values()
        took_long = any(each.run.charged > _SLOW_SHARE * limit(*each.cases) for each in trials)
        return took_long or [*affordable(mazes, self.program.language)] != mazes

    def _hardest_inputs(self) -> list[Cases]:
        """Counts on small mazes tell which of the largest it must still be given."""
        with suppress(*UNREADABLE):
            return [(maze,) for maze in self._growth().hardest_inputs()]
        return []

    def _growth(self) -> Growth:
        return Growth(self.builds.watched("counts", self.checkpoint), self.judge.problem, self.checkpoint)

    def _start_watched_build(self) -> None:
        """On another core, so that it is there when the explanation needs it."""
        if self.workers > 1:
            self.aside.submit(self.builds.watched, "events", self.checkpoint)

    def _explained(self, report: Report, progress: Progress) -> Report:
        finding = self.aside.submit(self._finding, report) if self.workers > 1 else None
        if self.answer_key:
            report = Tracer(self.builds, self.answer_key, self.judge).with_trace(report, progress)
        found, trace = finding.result() if finding else self._finding(report), report.trace
        if found and trace and trace.crash:
            line = trace.crash.line or next(iter(found.code), None)
            trace = replace(trace, crash=trace.crash._replace(line=line))
        if found and trace and trace.wrong and not trace.wrong.is_in_search:
            trace = replace(trace, wrong=None)  # a write outside an array may spoil any answer
        if found and found.is_symptom and report.wrong_step and report.wrong_step.kind == "added-again":
            found = None  # its loops and calls only go on for as long as cells are added
        return replace(report, finding=found or report.finding, trace=trace)

    def _finding(self, report: Report) -> Finding | None:
        """The line of a crash, or of too much time or memory."""
        if report.verdict == "passed" or report.input is None:
            return None
        if report.verdict in ("crash", "wrong-answer"):
            detail = report.detail if report.verdict == "crash" else ""
            return explain_crash(self.builds, report.input, detail, self.checkpoint)
        with suppress(*UNREADABLE):
            if report.maze:
                return self._growth().explain(report.cases or (report.maze,))
            return explain_timeout(
                self.builds.watched("counts", self.checkpoint), report.input, self.checkpoint
            )
        return None

    def _completed(self, report: Report) -> Report:
        """Add what is known of the program, whichever test the report is about."""
        unconfined, notes = self.program.unconfined, self.given.notes
        warnings = self.program.warnings + (self.judge.layout_warnings() if self.answer_key else ())
        if self.builds.submission.command and report.verdict == "crash" and not unconfined:
            hint = tr("The command ran confined. If it needs other files of yours, add --trust.")
            report = replace(report, detail=f"{report.detail}\n{hint}")
        return replace(report, warnings=warnings, unconfined=unconfined, notes_on_tests=notes)


def _part_of(progress: Progress, part: float) -> Progress:
    return lambda text, share: progress(text, part * share)


def _given_report(failure: GivenFailure | None, total: int) -> Report:
    """A given test is shown as it was given, and is not shrunk."""
    if failure is None:
        return Report("passed", total, tr_count("Right on {n} test.", "Right on all {n} tests.", total))
    test, run, verdict, detail = failure.result
    detail = "\n".join(filter(None, [detail, named(test.name)]))
    texts = test.input, (test.expected or "").rstrip(), run.output.rstrip()
    return Report(verdict, failure.number, detail, failure.maze, *texts, cases=failure.cases)


def _passed(tests: Sequence[Cases], count: int) -> Report:
    detail = tr_count(
        "Right on {n} maze. That is no proof: the judge may hold a maze that these tests lack.",
        "Right on all {n} mazes. That is no proof: the judge may hold a maze that these tests lack.",
        len({maze for cases in tests for maze in cases}),
    )
    return Report("passed", count, detail)


def _report_of(trial: Trial, tests: int) -> Report:
    texts = trial.solved.text, trial.expected, trial.got
    return Report(trial.verdict, tests, trial.detail, trial.maze, *texts, cases=trial.solved.given)


def investigate(judge: Judge, failure: Trial, tests: int, progress: Progress) -> Report:
    """Shrink a failure, and name its bug."""
    progress(tr("Found a fault. Looking for a smaller maze…"), _TESTING_SHARE)
    bugs: tuple[Bug, ...] = ()
    with suppress(ReferenceFailed):  # on an input that is no test; the fault that was found stands
        if failure.run.stop not in (Stop.DISK, Stop.TASKS):  # no bug of a search, and costly to repeat
            failure = simplest_failure(failure, judge)
            progress(tr("Comparing with known bugs…"), 0.95)
            bugs = name_bugs(judge, failure)
    details = [failure.detail]
    if judge.problem.has_output and not failure.solved.searches:
        details.append(
            tr("The reference's answer to this input is not the one that the problem's rules give.")
        )
    if fails_only_together(judge, failure):
        details.append(tr("Each of these cases is answered rightly alone."))
    return replace(_report_of(failure, tests), detail="\n".join(filter(None, details)), behaves_like=bugs)
