"""The result of checking or running a program."""

from collections.abc import Iterator
from dataclasses import dataclass

from mazegame.check.cases import Cases
from mazegame.diagnose.bugs.catalog import Bug
from mazegame.diagnose.findings import Finding, finding
from mazegame.explain.trace import Place, Trace, WrongStep
from mazegame.i18n import tr, translatable
from mazegame.model.conventions import Conventions
from mazegame.model.maze import Maze
from mazegame.problems.limits import outside_limits
from mazegame.programs.verdicts import Verdict
from mazegame.trace.recorded_run import RecordedRun

HEADLINES: dict[Verdict, str] = {
    "passed": translatable("Passed"),
    "wrong-answer": translatable("Wrong answer"),
    "crash": translatable("Runtime error"),
    "time-limit": translatable("Time limit exceeded"),
    "memory-limit": translatable("Memory limit exceeded"),
    "not-run": translatable("Not run"),
}


@dataclass(frozen=True)
class Report:
    """`tests` counts the tests up to the first failure. The maze and the three texts are None for a pass.

    Of an input with several cases, `maze` is the one that went wrong, and `cases` holds all, as `input` does.
    A given test that is no maze fails with the three texts alone.
    Only in a class is there the verdict `not-run`. Its `detail` says what kept the program from running.
    """

    verdict: Verdict
    tests: int
    detail: str
    maze: Maze | None = None
    input: str | None = None
    expected: str | None = None
    got: str | None = None
    behaves_like: tuple[Bug, ...] = ()
    warnings: tuple[str, ...] = ()
    cases: Cases = ()
    trace: Trace | None = None  # the program's own run on `maze`
    unfollowed: str = ""  # or why there is none
    recorded: RecordedRun | None = None  # its grids on `maze`, if they were asked for
    unconfined: str = ""  # why the program ran with the user's own rights, if it did
    notes_on_tests: tuple[str, ...] = ()
    finding: Finding | None = None  # of a crash, too much time or memory, or an answer with no wrong step

    @property
    def is_unfit(self) -> bool:
        """Whether the answers are right, and the judge would still refuse the program."""
        return self.verdict == "passed" and bool(self.warnings)

    @property
    def headline(self) -> str:
        if self.is_unfit and self.expected != "":
            return tr("Right, but not yet fit to submit")
        if self.verdict == "passed" and self.maze:
            return tr("Right on this maze") if self.expected else tr("There is no right answer for this maze")
        return tr(HEADLINES[self.verdict])

    @property
    def wrong_step(self) -> WrongStep | None:
        return self.trace.wrong if self.trace else None

    @property
    def conventions(self) -> Conventions:
        """As the program counts, or else the command line."""
        usual = Conventions(floor_rows=self.maze.floor_rows if self.maze and self.maze.floors > 1 else 0)
        return self.trace.counting(usual) if self.trace else usual

    @property
    def wrong_step_words(self) -> str:
        return self.wrong_step.words(self.conventions) if self.wrong_step else ""

    @property
    def likely_bugs(self) -> tuple[Bug, ...]:
        """Known bugs are shown only where the program's own run does not show the fault."""
        return () if self.wrong_step and self.wrong_step.is_in_search else self.behaves_like

    @property
    def texts(self) -> dict[str, str]:
        """The input and the two outputs, by their labels."""
        texts = {tr("Input:"): self.input, tr("Expected:"): self.expected, tr("Got:"): self.got}
        return {label: text or tr("(nothing)") for label, text in texts.items() if text is not None}

    @property
    def explanations(self) -> Iterator[Finding]:
        """All that is said of the fault, for a reader who cannot step through the run."""
        if self.finding:
            yield self.finding
        if self.trace and (wrong := self.trace.wrong):
            heading = tr("Wrong step ({kind}):", kind=wrong.kind) + "\n" if wrong.is_in_search else ""
            yield finding(self.trace.source, [heading + self.wrong_step_words], *wrong.lines)
        for bug in self.likely_bugs:
            heading = tr("Behaves like: {bug} ({id})", bug=tr(bug.title), id=bug.id)
            yield Finding(f"{heading}\n{tr(bug.fix)}", {})

    @property
    def suspect_lines(self) -> list[int]:
        """The lines that the report points at, the likeliest first."""
        if self.verdict == "passed":
            return []
        found = [*self.finding.code] if self.finding else []
        stepped = self.wrong_step.lines if self.wrong_step else []
        is_symptom = self.finding and self.finding.is_symptom
        return [*dict.fromkeys(stepped + found if is_symptom else found + stepped)][:2]

    @property
    def notes(self) -> list[str]:
        """What the user should know of the run, and is no fault of the program."""
        notes = [*self.notes_on_tests]
        if self.maze and not self.cases and (reason := outside_limits(self.maze)):
            notes.append(f"{tr('The judge never gives such a maze.')} {reason}")
        if self.unconfined:
            notes.append(unconfined_note(self.unconfined))
        return notes

    @property
    def why_unfollowed(self) -> str:
        return self.unfollowed and unfollowed_note(self.unfollowed)


def unfollowed_note(reason: object) -> str:
    return tr("The program's own run cannot be shown. {reason}", reason=reason)


def unconfined_note(reason: str) -> str:
    return tr("The program was not confined, and ran with your own rights. {reason}", reason=reason)


def report_fields(report: Report) -> dict[str, object]:
    """The report's fields in JSON output."""
    fields = {
        name: getattr(report, name) for name in ("verdict", "tests", "input", "expected", "got", "warnings")
    }
    bugs = [bug.id for bug in report.behaves_like]
    return fields | {
        "behaves_like": bugs,
        "first_wrong_step": wrong_step_fields(report),
        "suspect_lines": report.suspect_lines,
        "confined": not report.unconfined,
    }


def wrong_step_fields(report: Report) -> dict[str, object] | None:
    wrong = report.wrong_step
    if wrong is None:
        return None
    return {"kind": wrong.kind, "line": wrong.line, "cell": wrong.place and cell_field(wrong.place, report)}


def cell_field(place: Place, report: Report) -> list[int]:
    return [each + 1 for each in place[not report.conventions.floor_rows :]]
