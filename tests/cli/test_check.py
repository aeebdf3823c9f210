import json

import pytest

from mazegame import load
from mazegame.cli import main
from tests.learners import program
from tests.programs.running import UNCONFINED

CHECKED_AS = "Checked as boj-2178: Maze Search (BOJ 2178)"
COUNTS_MOVES = {"(0, 0, 1)": "(0, 0, 0)"}


def check(path, *flags):
    return main(["check", str(path), "--problem", "boj-2178", *map(str, flags)])


def generate(folder, count, problem="boj-2178"):
    return main(["generate", str(folder), "--tests", str(count), "--to", problem])


@pytest.mark.usefixtures("few_tests")
def test_a_pass_has_status_0_and_saves_nothing(tmp_path, capsys):
    assert check(program(tmp_path, "boj-2178.py"), "--json", "--save", tmp_path / "bad.maze") == 0
    result = json.loads(capsys.readouterr().out)
    assert result.pop("tests") > 10
    assert result == {
        "verdict": "passed",
        "input": None,
        "expected": None,
        "got": None,
        "behaves_like": [],
        "warnings": [],
        "first_wrong_step": None,
        "suspect_lines": [],
        "confined": not UNCONFINED,
    }
    assert not (tmp_path / "bad.maze").exists()


@pytest.mark.usefixtures("small_mazes_only")
def test_a_fault_has_status_1_and_is_saved_as_a_maze(tmp_path, capsys):
    assert (
        check(program(tmp_path, "boj-2178.py", COUNTS_MOVES), "--json", "--save", tmp_path / "bad.maze") == 1
    )
    assert json.loads(capsys.readouterr().out) == {
        "verdict": "wrong-answer",
        "tests": 1,
        "input": "2 2\n11\n11\n",
        "expected": "3",
        "got": "2",
        "behaves_like": ["counts-moves"],
        "warnings": [],
        "first_wrong_step": {"kind": "after-search", "line": None, "cell": None},
        "suspect_lines": [11, 18],
        "confined": not UNCONFINED,
    }
    saved = load(tmp_path / "bad.maze")
    assert (saved.shape, saved.problem) == ((2, 2), "boj-2178")


@pytest.mark.usefixtures("small_mazes_only")
def test_a_fault_is_described_and_saved_as_input(tmp_path, capsys):
    assert check(program(tmp_path, "boj-2178.py", COUNTS_MOVES), "--save", tmp_path / "bad.txt") == 1
    report, wrong_step, likeness = capsys.readouterr().out.rsplit("\n\n", 2)
    assert report == f"Wrong answer\n{CHECKED_AS}\n\nInput:\n2 2\n11\n11\n\nExpected:\n3\n\nGot:\n2"
    assert wrong_step.startswith("No wrong step was found in its search. Line 11 counts the start as 0")
    assert likeness.startswith("Behaves like: counting moves")
    assert (tmp_path / "bad.txt").read_bytes() == b"2 2\n11\n11\n"


def test_a_compile_error_has_status_2_and_no_verdict(tmp_path, capsys):
    assert check(program(tmp_path, "boj-2178.py", {"while q:": "while q"}), "--json") == 2
    out, err = capsys.readouterr()
    assert (out, "does not compile" in err) == ("", True)


def test_the_program_is_never_saved_over(tmp_path, capsys):
    path = program(tmp_path, "boj-2178.py", COUNTS_MOVES)
    assert check(path, "--save", path) == 2
    assert "is a program" in capsys.readouterr().err


@pytest.mark.parametrize("problem", ["boj-2178", "leetcode-1926", "inflearn-7x7"])
def test_a_test_set_is_numbered_pairs_with_the_judges_answers(tmp_path, capsys, problem):
    assert generate(tmp_path / "set", 12, problem) == 0
    out, err = capsys.readouterr()
    assert "missing-direction" in out and "also catch" not in err
    inputs = sorted((tmp_path / "set").glob("*.in"))
    assert [path.stem for path in inputs] == [f"{number:02}" for number in range(1, 13)]
    for path in inputs:
        main(["solve", str(path), "--problem", problem])
        assert capsys.readouterr().out == path.with_suffix(".out").read_text()


def test_a_small_set_says_what_it_misses(tmp_path, capsys):
    assert generate(tmp_path, 1) == 0
    out, err = capsys.readouterr()
    assert "counts-moves" in out and "marks-at-pop" not in out
    assert "marks-at-pop" in err


def test_a_large_set_has_no_test_twice(tmp_path):
    assert generate(tmp_path, 100, "inflearn-7x7") == 0
    assert len({path.read_text() for path in tmp_path.glob("???.in")}) == 100


def test_a_set_replaces_no_other_file(tmp_path, capsys):
    (tmp_path / "02.out").write_text("mine")
    assert generate(tmp_path, 3) == 2
    assert "02.out" in capsys.readouterr().err
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("02.out", "mine")]
