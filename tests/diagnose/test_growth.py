"""The line that makes a program too slow or too large."""

from collections import Counter
from contextlib import closing, contextmanager
from functools import partial
from types import SimpleNamespace

import pytest

from mazegame.check.large_inputs import shaped_input
from mazegame.check.texts import TextTest, judge_text
from mazegame.diagnose import growth, runner
from mazegame.problems import PROBLEMS
from mazegame.programs.submission import read_submission
from mazegame.trace import recorded_run
from mazegame.trace.watching import Builds
from mazegame.work import never_cancel

PROBLEM = PROBLEMS["boj-2178"]
SEARCH = """\
from collections import deque
n, m = map(int, input().split())
rows = [input() for _ in range(n)]
def search():
    far, todo = {(0, 0): 1}, deque([(0, 0)])
    while todo:
        r, c = todo.popleft()
        for a, b in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
            if 0 <= a < n and 0 <= b < m and rows[a][b] == "1" and (a, b) not in far:
                far[a, b] = far[r, c] + 1
                todo.append((a, b))
    return far
for _ in range(1):
    found = search()
"""


@contextmanager
def counted(folder, source):
    (path := folder / "a.py").write_text(source)
    with Builds(read_submission(path), None) as builds:
        yield growth.Growth(builds.watched("counts", never_cancel), PROBLEM, never_cancel)


@pytest.fixture(autouse=True)
def small_runs(monkeypatch):
    monkeypatch.setattr(growth, "_CELLS", (400, 100, 25))
    monkeypatch.setattr(growth, "_PYTHON_STEPS", 100_000)


@pytest.mark.parametrize(
    ("old", "new", "lines", "words"),
    [
        ("range(1)", "range(n * m // 4)", [14, 6], "Line 14 starts the work of line 6 again and again."),
        ("todo.popleft()", "todo[0]", [6], "The loop at line 6 turns too often."),
        (
            " and (a, b) not in far",
            "",
            [11, 9],
            "Line 11 adds to `todo`. The test at line 9 does not stop that.",
        ),
        (
            "far[r, c] + 1",
            "[0] * len(far)",
            [10],
            "square, or faster. Line 10 adds to `far`.",
        ),
    ],
)
def test_the_line_that_repeats_or_hoards_is_found(tmp_path, old, new, lines, words):
    with counted(tmp_path, SEARCH.replace(old, new)) as counts:
        found = counts.explain((shaped_input(PROBLEM, "winding", 9, 9),))
    assert [*found.code] == lines
    assert words in found.words


def test_a_right_search_gets_no_more_mazes(tmp_path):
    with counted(tmp_path, SEARCH) as counts:
        assert [*counts.hardest_inputs()] == []


def test_a_search_that_is_repeated_gets_the_largest_maze(tmp_path):
    with counted(tmp_path, SEARCH.replace("range(1)", "range(n)")) as counts:
        assert next(counts.hardest_inputs()).shape == (100, 100)


def test_a_timeout_with_no_problem_names_its_loop(tmp_path, monkeypatch):
    monkeypatch.setattr(runner, "judge_text", partial(judge_text, seconds=0.5))
    monkeypatch.setattr(recorded_run, "SECONDS", 0.5)
    (path := tmp_path / "a.py").write_text("n = int(input())\nwhile n != 0:\n    n -= 2\n")
    with closing(runner.Runner(path)) as plain:
        (result,) = plain.run([TextTest("", "3\n")], 0, never_cancel).results
    assert result.verdict == "time-limit" and "The loop at line 2 turns too often." in result.detail


def test_two_lines_that_share_the_time_still_give_the_slower_one():
    runs = Counter(dict.fromkeys(range(1, 8), 100))
    run = SimpleNamespace(late_runs=runs, late_ticks=runs + Counter({5: 30_000, 6: 40_000, 7: 30_000}))
    assert growth._heavy_line(run) == 6


def test_a_slow_line_is_looked_for_on_a_smaller_maze_if_reading_uses_up_the_count(tmp_path, monkeypatch):
    monkeypatch.setattr(growth, "_STEPS_FOR_WORK", 0)
    monkeypatch.setattr(growth, "_PYTHON_STEPS", 15_000)
    monkeypatch.setattr(growth, "_MOST_SMALL_STATES", 900)
    monkeypatch.setattr(growth, "_heavy_line", lambda run: 9 if run.runs[9] else None)  # in place of a clock
    with counted(
        tmp_path, SEARCH.replace("def search", "for _ in range(n * m * 2): pass\ndef search")
    ) as counts:
        assert 9 in counts.explain((shaped_input(PROBLEM, "winding", 10_000, 10_000),)).code
