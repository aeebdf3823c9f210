import csv
import json
from pathlib import Path

import pytest

from tests.classroom.test_class import write
from tests.classroom.test_downloads import download, notebook
from tests.learners import PROGRAMS
from tests.programs.running import needs_confinement

pytestmark = [pytest.mark.usefixtures("small_mazes_only"), needs_confinement]

RIGHT = (PROGRAMS / "boj-2178.py.txt").read_text("utf-8")
COUNTS_MOVES = RIGHT.replace("(0, 0, 1)", "(0, 0, 0)")
ONLY_AN_INPUT = """
title.en = "Count the walls"
[input]
header = "{rows} {cols}"
layout = "bare"
[symbols]
"1" = "floor"
"0" = "wall"
[limits]
side = [2, 4]
"""
COUNTS = "import sys\nprint(''.join(sys.stdin.read().split()[2:]).count({!r}))"
PROBLEM = ("--problem", "boj-2178")


def test_a_folder_gives_a_grouped_table_and_a_spreadsheet(run, tmp_path):
    files = {"가온/a.py": COUNTS_MOVES, "=b.py": COUNTS_MOVES, "c.py": "print(", "d.py": RIGHT, "e.zip": ""}
    files["marks.csv"] = ""
    status, out, err = run("check", write(tmp_path / "반", files), *PROBLEM, "--csv", tmp_path / "out.csv")
    alike, unbuilt, passed, tally = (part.splitlines() for part in out.split("\n\n"))
    assert alike[0].startswith("Wrong answer · has a fault outside its search · counting moves")
    assert alike[0].endswith("(2)")
    assert [line.split()[0] for line in alike[1:]] == ["=b", "가온"]
    assert all(line.endswith("Expected 3, got 2") for line in alike[1:])
    assert unbuilt[0] == "Not run (2)" and "SyntaxError" in unbuilt[1] and "whole zip" in unbuilt[2]
    assert (status, passed) == (1, ["Passed (1)", "  d     100"])
    assert tally == ["Checked as boj-2178: Maze Search (BOJ 2178)", "1 of 5 passed"]
    assert "marks.csv" in err
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [(row["file"], row["verdict"], row["behaves_like"]) for row in csv.DictReader(file)] == [
            ("'=b.py", "wrong-answer", "counts-moves"),
            ("c.py", "not-run", ""),
            ("d.py", "passed", ""),
            ("e.zip", "not-run", ""),
            ("가온/a.py", "wrong-answer", "counts-moves"),
        ]


@pytest.mark.usefixtures("quick_checks")
def test_several_programs_give_a_list_whose_objects_have_the_same_fields(run, tmp_path):
    paths = [tmp_path / "gone.py", write(tmp_path, {"a.py": "print(1 / 0)"}) / "a.py"]
    status, out, _ = run("check", *paths, *PROBLEM, "--json")
    gone, crashed = json.loads(out)
    assert (status, gone["verdict"], crashed["verdict"]) == (1, "not-run", "crash")
    assert [gone["file"], crashed["file"]] == [*map(str, paths)] and gone.keys() == crashed.keys()
    assert "Could not read" in gone["detail"]


@pytest.mark.parametrize("given", ["", "*.py"])
def test_a_folder_or_a_pattern_gives_a_list_even_of_one(run, tmp_path, given):
    (only,) = json.loads(run("check", write(tmp_path, {"a.py": "("}) / given, *PROBLEM, "--json").out)
    assert Path(only["file"]) == tmp_path / "a.py"


@pytest.mark.usefixtures("quick_checks")
def test_a_reference_answers_a_problem_of_ones_own(run, tmp_path):
    folder = write(
        tmp_path, {"walls.toml": ONLY_AN_INPUT, "ref.py": COUNTS.format("0"), "a.py": COUNTS.format("0")}
    )
    flags = "--problem", folder / "walls.toml", "--against", folder / "ref.py", "--json"
    status, out, _ = run("check", folder, *flags)
    assert (status, [(Path(each["file"]).name, each["verdict"]) for each in json.loads(out)]) == (
        0,
        [("a.py", "passed")],
    )
    status, out, _ = run("check", write(folder, {"b.py": COUNTS.format("1")}) / "b.py", *flags)
    report = json.loads(out)
    assert (status, report["expected"]) == (1, str("".join(report["input"].split()[2:]).count("0")))


def test_a_reference_that_fails_accuses_nobody(run, tmp_path):
    folder = write(tmp_path, {"ref.py": "1 / 0", "a.py": RIGHT, "b.py": RIGHT})
    status, out, err = run("check", folder, *PROBLEM, "--against", folder / "ref.py")
    assert (status, out) == (2, "") and "The reference ref.py failed" in err


def test_a_reference_that_contradicts_the_sample_passes_nobody(run, tmp_path):
    folder = write(tmp_path, {"ref.py": COUNTS_MOVES, "a.py": COUNTS_MOVES, "b.py": RIGHT})
    status, out, err = run("check", folder, *PROBLEM, "--against", folder / "ref.py")
    assert (status, out) == (2, "") and "ref.py does not give the answer to the sample" in err


@pytest.mark.parametrize(
    ("flag", "value", "words"),
    [
        ("--csv", "a.py", "is a program"),
        ("--save", "x.maze", "one program"),
        *(("--time-limit", limit, "above 0") for limit in (0, "nan", "inf")),
    ],
)
def test_bad_flags_are_refused_before_anything_runs(run, tmp_path, monkeypatch, started, flag, value, words):
    monkeypatch.chdir(write(tmp_path, {"a.py": RIGHT}))
    status, out, err = run("check", ".", *PROBLEM, flag, value)
    assert (status, out, (tmp_path / "a.py").read_text("utf-8")) == (2, "", RIGHT) and words in err
    assert not started


def test_rules_that_contradict_their_own_sample_judge_nobody(run, tmp_path):
    sample = '[output]\nfound = "{moves}"\nnone = "-1"\n[sample]\ninput = "2 2\\n11\\n11"\noutput = "3"\n'
    write(tmp_path, {"own.toml": ONLY_AN_INPUT + sample, "a.py": RIGHT})
    status, out, err = run("check", tmp_path / "a.py", "--problem", tmp_path / "own.toml")
    assert (status, out) == (2, "")
    assert 'gives "2", where sample.output is "3"' in err


@pytest.mark.usefixtures("no_shrinking")
def test_a_download_gives_marks_and_a_page_of_each_students_own(run, tmp_path):
    files = {
        "가온_11_assignsubmission_file/a.ipynb": notebook(COUNTS_MOVES + "\n# </script><img src=x>"),
        "A&B_12_assignsubmission_file/b.py": "print(<img src=x>",
    }
    flags = "--json", "--feedback", tmp_path / "pages", "--csv", tmp_path / "marks.csv"
    rows = json.loads(run("check", download(tmp_path, files), *PROBLEM, *flags).out)
    assert [(row["student"], row["id"], row["score"]) for row in rows] == [("A&B", 12, 0), ("가온", 11, 0)]
    assert '"warnings","student","id","score"' in (tmp_path / "marks.csv").read_text("utf-8-sig")
    unbuilt, wrong = (
        (tmp_path / "pages" / name).read_text("utf-8") for name in ("A&B_12.html", "가온_11.html")
    )
    assert "print(&lt;img" in unbuilt and "A&amp;B" in unbuilt and "가온" not in unbuilt
    assert rows[1]["input"] in wrong and "data-steps" in wrong and "A&amp;B" not in wrong
    assert "<img" not in unbuilt + wrong
    assert "a.ipynb" in wrong and ".ipynb.py" not in wrong
