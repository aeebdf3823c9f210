"""The line, the index and the values of a crash, in each language and with no problem."""

import sys
from contextlib import closing

import pytest

from mazegame.check.texts import TextTest
from mazegame.diagnose.crashes import explain_crash
from mazegame.diagnose.runner import Runner
from mazegame.programs.languages.toolchain import Function
from mazegame.programs.submission import read_submission
from mazegame.trace.watching import Builds
from mazegame.work import never_cancel
from tests.trace.simulations import need_tools

ONE_TOO_FAR = {
    ".py": """\
def total(n):
    rows = [[0] * 3 for _ in range(n)]
    for r in range(n):
        rows[r][r + 1] = n
total(int(input()))
""",
    ".java": """\
public class Main { public static void main(String[] words) { int n = System.getProperty("x", "abc").length();
    int[][] rows = new int[n][3];
    for (int r = 0; r < n; r++)
        rows[r][r + 1] = n;
} }
""",
    ".c": """\
int n = 3;
int rows[3][3];
int main() { for (int r = 0; r < n; r++)
    rows[r][r + 1] = n;
}
""",
    ".cpp": """\
#include <vector>
int n = 3; std::vector<std::vector<int>> rows(n, std::vector<int>(3));
int main() { for (int r = 0; r < n; r++)
    rows[r][r + 1] = n;
}
""",
}
DETAILS = {".py": "Main.py:4: rows\nIndexError", ".java": "Exception\n    at Main.main(Main.java:4)"}


def explained(folder, suffix, source, detail="Segmentation fault", function=None):
    need_tools(suffix)
    if "IndexError" in detail and sys.version_info < (3, 11):
        pytest.skip("Python tells which part of a line failed from 3.11 on")
    (path := folder / f"Main{suffix}").write_text(source)
    with Builds(read_submission(path), function) as builds:
        return explain_crash(builds, "3\n", detail, never_cancel)


@pytest.mark.parametrize("suffix", ONE_TOO_FAR)
def test_an_index_outside_is_told_with_the_size_and_the_values(tmp_path, suffix):
    found = explained(tmp_path, suffix, ONE_TOO_FAR[suffix], DETAILS.get(suffix, ""))
    assert [*found.code] == [4, 2]
    assert found.words == (
        "Line 4 uses the index 3 in `rows[r]`, which has 3 items. "
        "At that moment, r = 2, n = 3. Line 2 makes `rows`."
    )


def test_a_harmless_read_is_not_blamed_for_a_later_crash(tmp_path):
    source = (
        "int a[2][2], k = 2; volatile int zero;\nint main() {\n k = a[0][k];\n *(int *)(long)zero = k;\n}"
    )
    assert explained(tmp_path, ".c", source).words == "Line 4 crashes. At that moment, k = 0."
    assert explained(tmp_path, ".c", source, detail="") is None


def test_a_function_that_ends_without_its_value_is_named(tmp_path):
    source = "int n;\nint search() {\n n++;\n}\nint main() { search(); }"
    assert [*explained(tmp_path, ".cpp", source).code] == [2, 4]


def test_a_test_that_lets_the_index_through_is_the_second_suspect(tmp_path):
    source = "int a[3];\nint main() { for (int i = 0; ; i++) {\n if (i > 3) break;\n\n a[i] = 1;\n} }"
    assert [*explained(tmp_path, ".c", source).code] == [5, 3]


def test_a_size_that_is_written_out_is_suspected_before_a_bound_from_the_input(tmp_path):
    source = "int a[3], n = 3;\nint main() { for (int i = 0; ; i++) {\n if (i > n) break;\n\n a[i] = 1;\n} }"
    assert [*explained(tmp_path, ".c", source).code] == [5, 1, 3]


def test_a_name_that_was_never_set_shows_its_line(tmp_path):
    error = "Main.py:3: \nNameError: name 'n' is not defined"
    found = explained(tmp_path, ".py", "if input() == '4':\n    n = 1\nprint(n)", error)
    assert found.words == "Line 3 crashes. Line 2 would set `n`, but it has not run."


def test_a_parameter_is_not_made_by_a_global_of_its_name(tmp_path):
    source = "def f(a):\n    return a[1]\na = [1, 2]\nf([1])"
    assert [*explained(tmp_path, ".py", source, "Main.py:2: \nIndexError").code] == [2]


def test_a_function_that_a_site_calls_is_watched_too(tmp_path):
    source = "#include <queue>\nint solution(int n) {\n std::queue<int> todo;\n return todo.front();\n}"
    found = explained(tmp_path, ".cpp", source, function=Function("", "solution", 1))
    assert found.words == "Line 4 uses an item of `todo`, which is empty. Line 3 makes `todo`."


def test_a_row_that_is_read_too_short_shows_the_line_that_reads_it(tmp_path):
    source = "rows = []\nrows.append(input().split())\nc = 1\nif c < 3:\n    print(rows[0][c])"
    assert [*explained(tmp_path, ".py", source, "Main.py:5: \nIndexError").code] == [5, 4, 2]


def test_a_full_stack_is_blamed_on_the_call(tmp_path):
    source = "def f(n):\n    if n < 0: return\n    f(n + 1)\nf(0)"
    detail = "Main.py:3: f(n + 1)\nMain.py:2: if n < 0: return\nRecursionError"
    assert [*explained(tmp_path, ".py", source, detail).code] == [3]
    limited = explained(tmp_path, ".py", f"{source}\nsys.setrecursionlimit(99)", detail)
    assert [*limited.code] == [3, 5] and limited.words.endswith("Line 5 sets the limit.")


def test_a_full_stack_is_not_blamed_on_an_add(tmp_path):
    source = "def f(q):\n    while q:\n        q.append(q.pop())\n    f(q)\nf([])"
    assert [*explained(tmp_path, ".py", source, "Main.py:2: while q:\nRecursionError").code] == [4]


def test_a_run_with_no_problem_gets_the_sentence(tmp_path):
    (path := tmp_path / "a.py").write_text("n = int(input())\nprint(n + m)\n")
    with closing(Runner(path)) as runner:
        (result,) = runner.run([TextTest("", "7")], 0, never_cancel).results
    assert result.detail.endswith(
        "NameError: name 'm' is not defined\nLine 2 crashes. At that moment, n = 7."
    )


def test_a_crash_leads_the_report_of_a_maze(traced):
    report = traced("n, m = map(int, input().split())\nprint(rows)\n", "S.\n.E")
    assert (report.verdict, report.suspect_lines) == ("crash", [2])


@pytest.mark.parametrize(("other", "second"), [("", 3), ("; wide = [[0, 0]]", 1)])
def test_a_size_is_suspected_before_a_bound_if_another_table_is_larger(tmp_path, other, second):
    source = f"rows = [[0]]{other}\nc, m = 1, 2\nif c < m:\n    print(rows[0][c])"
    assert [*explained(tmp_path, ".py", source, "Main.py:4: \nIndexError").code][:2] == [4, second]


def test_a_bound_may_be_tested_in_a_helper(tmp_path):
    source = "def inside(k):\n    return k <= 1\nrow, c = [0], 1\nif inside(c):\n    print(row[c])"
    assert [*explained(tmp_path, ".py", source, "Main.py:5: \nIndexError").code] == [5, 2]


def test_an_item_of_the_wrong_shape_shows_the_line_that_added_it(tmp_path):
    source = "q = [(0, 0)]\nwhile q:\n    r, c = q.pop(0)\n    q.append(r)\n    q.append(c)"
    assert [*explained(tmp_path, ".py", source, "Main.py:3: \nTypeError").code] == [3, 5, 1]


def test_a_status_of_its_own_has_a_line(tmp_path):
    found = explained(tmp_path, ".py", "if input():\n    print(0)\n    exit(1)", "Status 1")
    assert found.words == "Line 3 ends the program with the status 1. The condition at line 1 led there."


HIDDEN = {
    ".py": "def get(x):\n    v = [0]\n\n    return v[x]\nx = 0\nget(x + 1)",
    ".cpp": "int v[1], x;\nvoid set(int x) {\n  v[x] = 1;\n}\nint main() { set(x + 1); }",
    ".java": """class Main {
  static int[] v = {0};
  static void set(int x) {
    v[x] = 1;
  }
  static int x;
  public static void main(String[] a) { set(x + 1); }
}""",
}


@pytest.mark.parametrize("suffix", HIDDEN)
def test_a_parameter_hides_a_global_of_its_name(tmp_path, suffix):
    assert "x = 1" in explained(tmp_path, suffix, HIDDEN[suffix], DETAILS.get(suffix, "")).words


def test_a_queue_is_not_called_empty_for_losing_the_item_that_crashed(tmp_path):
    found = explained(tmp_path, ".py", "q = []\nq.append((0,))\nr, c = q.pop()", "Main.py:3: \nValueError")
    assert found.words == "Line 3 crashes. Line 2 puts values into `q`."


def test_a_local_of_another_function_would_not_set_an_unknown_name(tmp_path):
    source = "def other():\n    a = 1\ndef own():\n    return a\nown()"
    detail = "Main.py:4: \nNameError: name 'a' is not defined"
    assert explained(tmp_path, ".py", source, detail).words == "Line 4 crashes."
    shared = explained(tmp_path, ".py", source.replace("a = 1", "global a; a = 1"), detail)
    assert shared.words == "Line 4 crashes. Line 2 would set `a`, but it has not run."


def test_the_bound_of_a_loop_that_has_ended_guards_no_index(tmp_path):
    source = "int a[3];\nint main() {\n for (int i = 0; i < 2; i++) a[i] = 1;\n int i = 3;\n a[i] = 1;\n}"
    assert [*explained(tmp_path, ".c", source, "").code] == [5, 1]


def test_a_line_that_appends_is_not_said_to_make_the_list(tmp_path):
    source = "rows = []\nfor r in range(2):\n    rows.append([r])\nprint(rows[r + 1])"
    found = explained(tmp_path, ".py", source, "Main.py:4: \nIndexError")
    assert found.words.endswith("Line 3 puts values into `rows`.")


def test_a_line_that_never_appends_is_said_not_to_have_run(tmp_path):
    source = "found = []\nfor r in range(2):\n    if r == 2:\n        found.append(r)\nprint(max(found))"
    found = explained(tmp_path, ".py", source, "Main.py:5: \nValueError")
    assert found.words.endswith("Line 4 would add to `found`, but it has not run.")
