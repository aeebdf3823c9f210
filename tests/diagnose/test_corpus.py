"""Traces the programs in `tests/learners`, and compares each result with the table in its README."""

from dataclasses import replace
from pathlib import Path

import pytest

import mazegame
from mazegame.explain.trace import place_name
from mazegame.solver import Search
from tests.learners import PROGRAMS
from tests.learners.corpus import ROWS, Result, seeded_part, source
from tests.mazes import sketch

CASES = {f"{row.program} on {row.input_name}": row for row in ROWS}
#: Each shows another kind of fault or of advice, so all of them always run.
PYTHON_FAULTS = {
    name: row for name, row in CASES.items() if row.program.startswith("faults/") and ".py" in name
}
OTHERS = {name: row for name, row in CASES.items() if name not in PYTHON_FAULTS}
WINDING_ORDER = Search(sketch("...#.. .#.... ...##. #..##.", goal="distances")).order


def result_of(report):
    if report.trace is None:
        return Result(report.verdict, "not followed", "", "")
    lines = " and ".join(map(str, sorted({act.line for act in report.trace.takes})))
    takes = f"{report.trace.steps} at line {lines}" if lines else "none"
    if (wrong := report.wrong_step) is None:
        return Result(report.verdict, takes, "", "")
    from_1 = replace(report.conventions, coordinates_from=1, bottom_row=0)
    where = [wrong.line and f"line {wrong.line}", wrong.place and place_name(wrong.place, from_1)]
    wrong_step = ", ".join(filter(None, [wrong.kind, *where]))
    return Result(report.verdict, takes, wrong_step, wrong.words(report.conventions))


@pytest.mark.parametrize(
    "row",
    [
        *(pytest.param(row, id=name) for name, row in PYTHON_FAULTS.items()),
        *seeded_part(OTHERS, {".py": 8, ".java": 1, ".cpp": 1, ".c": 1}),
    ],
)
def test_a_program_gets_the_result_in_the_table(traced, row):
    maze = mazegame.parse(row.input, problem=row.problem)
    report = traced(source(row.program), maze, row.problem, Path(row.program).suffix)
    assert result_of(report)._asdict() == row.expected._asdict()
    if row.program.startswith("styles/"):
        assert [act.cell for act in report.trace.takes] == WINDING_ORDER


def test_every_program_has_a_row():
    programs = {path.relative_to(PROGRAMS).with_suffix("").as_posix() for path in PROGRAMS.rglob("*.txt")}
    assert {name for name in programs if not name.startswith("events/")} == {row.program for row in ROWS}
