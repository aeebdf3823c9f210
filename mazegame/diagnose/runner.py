"""Runs a program on tests that are only texts, and records it on one of them. It needs no problem."""

import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from mazegame.check.options import NO_OPTIONS, CheckOptions
from mazegame.check.texts import TextResult, TextTest, judge_text
from mazegame.diagnose.crashes import explain_crash
from mazegame.diagnose.findings import Finding
from mazegame.diagnose.growth import explain_timeout
from mazegame.diagnose.report import unconfined_note, unfollowed_note
from mazegame.errors import MazeError
from mazegame.i18n import tr
from mazegame.programs.languages.toolchain import Function, Program
from mazegame.programs.submission import read_own_program
from mazegame.trace.profile import UNREADABLE
from mazegame.trace.recorded_run import SECONDS, RecordedRun, record
from mazegame.trace.rounds import Comparison, compare
from mazegame.trace.watching import Builds, NotFollowed
from mazegame.work import Checkpoint


@dataclass(frozen=True)
class RunReport:
    """Verdicts come from runs that are not watched. `recorded` is the run on the test that was asked for."""

    program: Program
    results: Sequence[TextResult]
    recorded: RecordedRun | None
    notes: Sequence[str]  # what cannot be shown, and why
    comparison: Comparison | None = None


class Runner:
    """Keeps what it has built until it is closed, so that another input runs at once."""

    def __init__(
        self, program: Path, function: Function | None = None, options: CheckOptions = NO_OPTIONS
    ) -> None:
        against, trust = options.against, options.trust
        own = read_own_program(program, [against], trust=trust)
        self._own, self._lock = Builds(own, function), threading.Lock()
        self._reference = Builds(read_own_program(against, trust=trust), function) if against else None
        self._results: dict[TextTest, TextResult] = {}

    def close(self) -> None:
        """Waits for a run that has been cancelled to end."""
        with self._lock:
            self._own.close()
            if self._reference:
                self._reference.close()

    def run(self, tests: Sequence[TextTest], shown: int, checkpoint: Checkpoint) -> RunReport:
        with self._lock, ThreadPoolExecutor(1) as pool:
            recording = pool.submit(record, self._own, tests[shown].input, checkpoint)
            results = [self._judge(test, checkpoint) for test in tests]
            program = self._own.plain(checkpoint)
            notes = [unconfined_note(program.unconfined)] if program.unconfined else []
            try:
                recorded = recording.result().unless_disturbed(results[shown].run)
            except NotFollowed as cause:
                return RunReport(program, results, None, [*notes, unfollowed_note(cause)])
            comparison = None
            if self._reference:
                with suppress(NotFollowed):
                    other = record(self._reference, tests[shown].input, checkpoint)
                    comparison = compare(recorded.boards, recorded.rounds, other.boards, other.rounds)
            return RunReport(program, results, recorded, notes + _notes_on(recorded), comparison)

    def _judge(self, test: TextTest, checkpoint: Checkpoint) -> TextResult:
        if test not in self._results:
            judged = test
            if self._reference and test.expected is None:
                answer = judge_text(self._reference.plain(checkpoint), test, checkpoint, SECONDS)
                if answer.verdict != "passed":
                    name = self._reference.submission.path.name
                    blame = tr("The reference {name} failed, so there is no verdict.", name=name)
                    raise MazeError(f"{blame}\n{answer.detail}")
                judged = test._replace(expected=answer.run.output)
            result = judge_text(self._own.plain(checkpoint), judged, checkpoint)
            if found := self._finding(result, checkpoint):
                result = result._replace(detail=f"{result.detail}\n{found.words}")
            self._results[test] = result
        return self._results[test]

    def _finding(self, result: TextResult, checkpoint: Checkpoint) -> Finding | None:
        if result.verdict == "crash":
            return explain_crash(self._own, result.test.input, result.detail, checkpoint)
        if result.verdict in ("time-limit", "memory-limit"):
            with suppress(*UNREADABLE):
                return explain_timeout(self._own.watched("counts", checkpoint), result.test.input, checkpoint)
        return None


def _notes_on(recorded: RecordedRun) -> list[str]:
    notes = []
    if recorded.unread:
        notes.append(
            tr("These grids cannot be shown: {names}", names=", ".join(dict.fromkeys(recorded.unread)))
        )
    if steps := recorded.recording.thinned_after:
        notes.append(tr("This run is long. After its first {n:,} lines, it goes round by round.", n=steps))
    if recorded.run.stop:
        notes.append(tr("The watched run was stopped before its end."))
    return notes
