"""A report names a line only for what that line was seen to do."""

from textwrap import dedent

import pytest

import mazegame
from mazegame.diagnose import diagnosis
from mazegame.diagnose.steps.conditions import Conditions
from mazegame.draw.trace_replay import TraceReplay
from mazegame.model.conventions import Conventions
from tests.learners.corpus import TEXTBOOK, edited, line_of, source

ROOM = "... ... ..."
MOVES = "a, b = r + dr, c + dc"
BREAKER = dedent("""\
    n, m, most = map(int, input().split())
    grid, q, far = [input() for _ in range(n)], [(0, 0, 0)], {(0, 0, 0): 1}
    DR, DC = [1, -1, 0, 0], [0, 0, 1, -1]
    while q:
        k, r, c = q.pop(0)
        for way in range(4):
            a, b = r + DR[way], c + DR[way]
            if 0 <= a < n and 0 <= b < m:
                broken = k + int(grid[a][b])
                if broken <= most and (broken, a, b) not in far:
                    far[broken, a, b] = far[k, r, c] + 1
                    q.append((broken, a, b))
    print(min((d for (k, r, c), d in far.items() if (r, c) == (n - 1, m - 1)), default=-1))
""")
MONKEY = dedent("""\
    most, (m, n) = int(input()), map(int, input().split())
    grid, q, far = [input().split() for _ in range(n)], [(0, 0, 0)], {(0, 0, 0): 0}
    STEPS = (-1, 0), (1, 0), (0, -1), (0, 1)
    JUMPS = (-2, 1), (-1, 2), (1, 2), (2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)
    while q:
        r, c, k = q.pop(0)
        if k < most:
            for dr, dc in JUMPS:
                a, b = r + dr, c + dc
                if 0 <= a < n and 0 <= b < m and grid[a][b] == "0" and (a, b, k + 1) not in far:
                    far[a, b, k + 1] = far[r, c, k] + 1
                    q.append((a, b, k + 1))
        if True:
            for dr, dc in STEPS:
                a, b = r + dr, c + dc
                if 0 <= a < n and 0 <= b < m and grid[a][b] == "0" and (a, b, k) not in far:
                    far[a, b, k] = far[r, c, k] + 1
                    q.append((a, b, k))
    print(min((d for (r, c, k), d in far.items() if (r, c) == (n - 1, m - 1)), default=-1))
""")


def on(traced, text, problem, given):
    return traced(text, mazegame.parse(given, problem=problem), problem)


def test_a_count_of_breaks_is_not_read_as_the_column(traced):
    report = on(traced, BREAKER, "boj-14442", "1 2 1\n00\n")
    assert "turns it away" not in report.wrong_step_words
    assert report.suspect_lines == [line_of(BREAKER, "a, b =")]


def test_a_missing_jump_is_blamed_on_the_list_of_the_jumps(traced):
    report = on(traced, edited(MONKEY, {" (-1, 2),": ""}), "boj-1600", "1\n4 2\n0 1 0 0\n0 1 1 0\n")
    assert report.suspect_lines == [line_of(MONKEY, "JUMPS =")]


def test_the_second_loop_over_moves_has_its_own_neighbours(traced):
    lines = edited(MONKEY, {", (-2, -1), (-1, -2), (1, -2), (2, -1)": ""}).splitlines(keepends=True)
    text = "".join([*lines[:6], *lines[12:18], *lines[6:12], *lines[18:]])  # steps, and then jumps
    report = on(traced, text, "boj-1600", "1\n2 4\n0 0\n1 0\n0 1\n0 0\n")
    assert report.suspect_lines == [line_of(text, "JUMPS =")]


def test_jumps_are_not_blamed_for_steps_that_never_run(traced):
    report = on(traced, edited(MONKEY, {"if True:": "if k > most:"}), "boj-1600", "1\n2 1\n0 0\n")
    assert report.suspect_lines == [18, 13]


def test_a_neighbour_that_is_worked_out_from_the_wrong_variable_has_that_line(traced):
    report = traced(text := edited(TEXTBOOK, {MOVES: "a, b = r + dr, r + dc"}), "..... ..... .....")
    assert line_of(text, "a, b =") in report.suspect_lines
    assert "turns it away" not in report.wrong_step_words


def test_a_cell_that_passes_its_test_and_is_not_added_has_that_test(traced):
    report = traced(text := edited(TEXTBOOK, {"q.append((a, b))": "pass"}), ROOM)
    assert report.wrong_step_words.endswith(f"line {line_of(text, 'if is_new')}, and no add follows.")


def test_a_break_is_named_and_not_the_loop_that_runs_until_its_queue_is_empty(traced):
    edits = {
        "            q.append((a, b))\n": "            q.append((a, b))\n    if len(q) == 2:\n        break\n"
    }
    report = traced(text := edited(TEXTBOOK, edits), ROOM)
    assert report.suspect_lines == [line_of(text, "len(q)")]


def test_a_slide_that_ends_too_soon_has_its_loop(traced):
    text = dedent("""\
        def solution(board):
            q = [(r, c) for r, row in enumerate(board) for c, tile in enumerate(row) if tile == "R"]
            far, n, m = {q[0]: 0}, len(board), len(board[0])
            while q:
                r, c = q.pop(0)
                if board[r][c] == "G":
                    return far[r, c]
                for dr, dc in (1, 0), (0, 1), (-1, 0), (0, -1):
                    a, b = r, c
                    while 0 < a + dr < n and 0 < b + dc < m and board[a + dr][b + dc] != "D":
                        a, b = a + dr, b + dc
                    if (a, b) not in far:
                        far[a, b] = far[r, c] + 1
                        q.append((a, b))
            return -1
    """)
    report = on(traced, text, "programmers-169199", '["R..","...","..G"]')
    assert report.suspect_lines == [line_of(text, "while 0 <")]


def test_a_min_that_had_no_better_value_hands_the_answer_on(traced):
    ending = "found = dist[-1][-1] * 2\nbest = 999\nbest = min(best, found)\nprint(best)"
    report = traced(text := edited(TEXTBOOK, {"print(dist[-1][-1])": ending}), ROOM)
    assert report.suspect_lines[0] == line_of(text, "found =")


def test_a_max_that_had_the_right_value_is_at_fault(traced):
    ending = "found = dist[-1][-1]\nbest = 999\nbest = max(best, found)\nprint(best)"
    report = traced(text := edited(TEXTBOOK, {"print(dist[-1][-1])": ending}), ROOM)
    assert report.suspect_lines[0] == line_of(text, "max(")


def test_a_runner_is_not_blamed_for_water_that_never_spreads(traced):
    text = dedent("""\
        n, m = map(int, input().split())
        grid = [input() for _ in range(n)]
        q = [(r, c, 0) for r in range(n) for c in range(m) if grid[r][c] == "S"]
        seen, answer = {q[0][:2]}, "KAKTUS"
        while q:
            r, c, far = q.pop(0)
            if grid[r][c] == "D":
                answer = far
            for a, b in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
                if 0 <= a < n and 0 <= b < m and grid[a][b] in ".D" and (a, b) not in seen:
                    seen.add((a, b))
                    q.append((a, b, far + 1))
        print(answer)
    """)
    words = on(traced, text, "boj-3055", "2 3\nS.D\n.*.\n").wrong_step_words
    assert words.endswith("the danger is not seen to have spread there by then.")


@pytest.mark.parametrize(
    ("edits", "given"),
    [
        ({MOVES: "a, b = r + STEPS[0][0], col + dc"}, "a, b ="),
        (
            {"grid = [input() for _ in range(n)]": "grid = [0] * 9\nfor k in range(9): grid[k] = input()"},
            "grid[k] =",
        ),
    ],
)
def test_a_list_is_not_named_for_an_unknown_name_or_for_input_that_has_ended(traced, edits, given):
    text = edited(TEXTBOOK, edits)
    assert traced(text, ROOM).suspect_lines == [line_of(text, given)]


def test_too_many_words_are_called_a_prompt_only_beside_the_answer(traced):
    assert "Print the answer alone" not in traced("print(1, 2)", ROOM).detail
    assert "Print the answer alone" in traced("print(1, 5)", ROOM).detail


def test_neighbours_are_not_blamed_where_their_loop_is_left_early(traced):
    text = dedent("""\
        n, m = map(int, input().split())
        grid = [list(input()) for _ in range(n)]
        def fill(r, c):
            grid[r][c] = "1"
            for dr, dc in (1, 0), (-1, 0), (0, 1), (0, -1):
                a, b = r + dr, c + dc
                if 0 <= a < n and 0 <= b < m:
                    if grid[a][b] == "0":
                        return fill(a, b)
        print(sum(not fill(r, c) for r in range(n) for c in range(m) if grid[r][c] == "0"))
    """)
    words = on(traced, text, "icote-ice", "2 2\n00\n01\n").wrong_step_words
    assert words.startswith("It moves on from (0, 0) without adding (0, 1).") and "works out" not in words


def test_calls_that_only_probe_each_cell_are_no_queue(traced):
    text = dedent("""\
        def fill(r, c):
            if not (0 <= r < n and 0 <= c < m):
                return False
            if grid[r][c] == 0:
                grid[r][c] = 1
                fill(r + 1, c), fill(r - 1, c), fill(r, c + 1), fill(r, c - 1)
                return True
        n, m = map(int, input().split())
        grid, count = [list(input()) for _ in range(n)], 0
        for r in range(n):
            for c in range(m):
                if fill(r, c):
                    count += 1
        print(count)
    """)
    report = on(traced, text, "icote-ice", "1 1\n0\n")
    assert "`grid[0][0]` is the text '0', and is compared with a number." in report.finding.words


def test_a_repeat_has_its_test_where_conditions_are_not_recorded(traced, monkeypatch):
    monkeypatch.setattr(Conditions, "tests", lambda *_: [])  # as late in a long run of Java or C++
    monkeypatch.setattr(diagnosis, "_ONE_RUN_SECONDS", 0.5)
    report = traced(text := edited(TEXTBOOK, {" and not dist[r][c]": ""}), ROOM)
    assert report.suspect_lines == [line_of(text, "q.append"), line_of(text, "if is_new")]


def test_a_loop_with_a_condition_of_its_own_is_named_when_it_ends_too_soon(traced):
    report = traced(text := edited(TEXTBOOK, {"while q:": "while len(q) == 1:"}), ROOM)
    assert f"The loop at line {line_of(text, 'while')} ends before" in report.wrong_step_words


FLOOD = dedent("""\
    n, m = map(int, input().split())
    grid, count = [[*map(int, input())] for _ in range(n)], 0
    def fill(r, c):
        grid[r][c] = 1
        for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if 0 <= a < n and 0 <= b < m and grid[a][b] == 0:
                fill(a, b)
    for r in range(n):
        for c in range(m):
            if grid[r][c] == 0:
                fill(r, c)
                count += 1
    print(count)
""")


def test_a_return_in_the_loop_over_moves_is_named(traced):
    report = on(traced, edited(FLOOD, {"fill(a, b)": "return fill(a, b)"}), "icote-ice", "2 2\n00\n01\n")
    assert report.wrong_step_words.endswith("Line 7 returns, and so skips the other neighbours.")


def test_a_first_cell_that_is_marked_by_hand_is_not_missed(traced):
    by_hand = (
        "grid[r][c] = 1\n"
        "            for a, b in (r + 1, c), (r, c + 1), (r, c - 1):\n"
        "                if 0 <= a < n and 0 <= b < m and grid[a][b] == 0:\n"
        "                    fill(a, b)\n"
    )
    text = edited(FLOOD, {"fill(r, c)\n": by_hand, "count += 1": "count += 2"})
    assert on(traced, text, "icote-ice", "2 2\n00\n00\n").wrong_step is None


def test_a_word_before_a_count_of_regions_is_not_taken_for_the_answer(traced):
    text = edited(FLOOD, {"print(count)": 'print("Count:", count + 1)'})
    report = on(traced, text, "icote-ice", "2 2\n00\n01\n")
    assert report.wrong_step_words == "Line 13 gives `Count:`, where the right output has `1`."


def test_a_depth_is_not_read_as_a_packed_cell(traced, monkeypatch):
    monkeypatch.setattr(diagnosis, "_ONE_RUN_SECONDS", 0.5)
    text = dedent("""\
        n, m = map(int, input().split())
        grid = [input() for _ in range(n)]
        def walk(r, c, depth):
            if 0 <= r < n and 0 <= c < m and grid[r][c] == "1":
                for a, b in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
                    walk(a, b, depth + 1)
        walk(0, 0, 0)
    """)
    step = traced(text, "... ##. ... .## ...").wrong_step
    assert step is None or step.kind == "added-again"


def test_a_print_straight_after_the_answer_is_named_and_not_the_answers_own(traced):
    report = traced(
        edited(TEXTBOOK, {"print(dist[-1][-1])": 'print(dist[-1][-1], end="")\nprint(dist)'}), ROOM
    )
    assert report.wrong_step_words == "Line 18 prints more straight after `5`."


def test_a_print_of_another_constant_is_right_not_to_run(traced):
    report = traced(edited(TEXTBOOK, {"print(dist[-1][-1])": "if n == 1:\n    print(1)"}), ROOM)
    assert report.wrong_step_words == "It ends after line 17, and has printed nothing."


def test_an_assignment_behind_a_false_test_on_its_line_did_not_make_the_answer(traced):
    ending = "best = dist[-1][-1] + 1\nif best == 1: best = -1\nprint(best)"
    assert traced(edited(TEXTBOOK, {"print(dist[-1][-1])": ending}), ROOM).suspect_lines[0] == 17


def test_a_right_list_of_moves_is_not_named(traced):
    report = traced(edited(TEXTBOOK, {"in STEPS:": "in STEPS[::2]:"}), ROOM)
    assert report.wrong_step.kind == "missed-neighbour" and report.suspect_lines == [12]


def test_a_test_that_skips_the_goal_has_not_found_it(traced):
    skip = "if (a, b) == (n - 1, m - 1):\n            continue\n        if is_new"
    report = traced(edited(TEXTBOOK, {"if is_new": skip}), "..")
    assert report.wrong_step.kind == "missed-neighbour" and report.suspect_lines == [14]


def test_a_repeat_is_not_blamed_on_the_test_of_a_table_that_was_never_written(traced, monkeypatch):
    monkeypatch.setattr(diagnosis, "_ONE_RUN_SECONDS", 0.5)
    edits = {
        " and not dist[r][c]": "",
        "if is_new(a, b):": "if not is_new(a, b):\n            continue\n        if grid[a]:",
        "q.append((a, b))": "q.append((a, b))\n        else:\n            grid[a] = ''",
    }
    report = traced(edited(TEXTBOOK, edits), ROOM)
    assert report.wrong_step.kind == "added-again" and "Line 16 lets" not in report.wrong_step_words


def test_answers_that_run_together_are_not_taken_for_one_number(tmp_path):
    (path := tmp_path / "a.py").write_text(
        dedent("""\
            def fill(x, y):
                for cell in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
                    if cell in field:
                        field.remove(cell)
                        fill(*cell)
            for _ in range(int(input())):
                field, count = {tuple(map(int, input().split())) for _ in range(int(input().split()[2]))}, 0
                while field:
                    fill(*field.pop())
                    count += 1
                print(count, end="")
        """)
    )
    report = diagnosis.check_program(path, "boj-1012")
    assert "Line 11 prints more straight after `1`." in " ".join(each.words for each in report.explanations)


def test_a_goal_that_is_only_marked_is_missed_if_no_way_is_found(traced):
    edits = {"            q.append": "            if a + b < n + m - 2:\n                q.append"}
    edits |= {"    for dr": "    if r + c == n + m - 2:\n        exit(print(dist[r][c]))\n    for dr"}
    report = traced(edited(TEXTBOOK, edits | {"print(dist[-1][-1])": "print(-1)"}), ROOM)
    assert report.wrong_step.kind == "missed-neighbour"


def test_the_test_that_finds_the_goal_is_not_blamed_for_an_answer_of_0(traced):
    found = "q.append((a, b))\n            if a + b == n + m - 2:\n                exit(print(0))"
    report = traced(edited(TEXTBOOK, {"q.append((a, b))": found}), ROOM)
    assert report.suspect_lines[0] == 18


def test_a_loop_over_half_of_a_knights_moves_is_named(traced):
    text = edited(MONKEY, {"dr, dc in JUMPS": "dr, dc in JUMPS[:4]"})
    assert on(traced, text, "boj-1600", "1\n2 4\n0 0\n1 0\n0 1\n0 0\n").suspect_lines == [8]


def test_a_direction_is_not_read_as_a_packed_cell(traced):
    text = dedent("""\
        n, m = map(int, input().split())
        tried = {0}
        def turn(way):
            for other in way + 1, way - 1, way + 2:
                if 0 <= other < 4 and other not in tried:
                    turn(tried.add(other) or other)
        turn(0)
        print(0)
    """)
    assert traced(text, "..... .....").trace is None


def test_no_line_is_blamed_for_the_answer_after_a_write_outside_an_array(traced):
    text = dedent("""\
        #include <cstdio>
        int n, m, spare[1], count; char grid[1001][1002];
        void fill(int r, int c) {
            if (r < 0 || c < 0 || r >= n || c >= m || grid[r][c] != '0') return;
            grid[r][c] = '1';
            fill(r + 1, c); fill(r - 1, c); fill(r, c + 1); fill(r, c - 1);
        }
        int main() {
            scanf("%d %d", &n, &m);
            for (int r = 0; r < n; r++) scanf("%s", grid[r]);
            for (int r = 0; r < n; r++) for (int c = 0; c < m; c++) if (grid[r][c] == '0') {
                fill(r, c);
                count++;
            }
            spare[n - 1] = count;
            printf("%d", count + 1);
        }
    """)
    report = traced(text, mazegame.parse("2 2\n00\n01\n", problem="icote-ice"), "icote-ice", ".cpp")
    assert report.trace and report.wrong_step is None and report.suspect_lines[0] == 15


def test_a_size_that_is_read_wrongly_has_its_line(traced):
    reads = "n, m = map(int, line := input().split()); width = int(line[0])"
    edits = {"n, m = map(int, input().split())": reads, "if is_new": "if b < width and is_new"}
    assert traced(edited(TEXTBOOK, edits), "...").suspect_lines == [14, 2]


def test_a_cell_of_a_region_has_no_distance(traced):
    text = dedent("""\
        n, m = map(int, input().split())
        grid, count, q = [[*map(int, input())] for _ in range(n)], 0, []
        for r in range(n):
            for c in range(m):
                if grid[r][c] == 0:
                    grid[r][c], count = 1, count + 1
                    q.append((r, c))
                while q:
                    y, x = q.pop(0)
                    for a, b in (y + 1, x), (y - 1, x), (y, x + 1):
                        if 0 <= a < n and 0 <= b < m and grid[a][b] == 0:
                            grid[a][b] = 1
                            q.append((a, b))
        print(count)
    """)
    words = on(traced, text, "icote-ice", "2 2\n10\n00\n").wrong_step_words
    assert words.startswith("It moves on from (1, 1) without adding (1, 0).")


def test_an_entry_of_a_c_array_that_was_never_written_has_the_arrays_own_line(traced):
    text = dedent("""\
        #include <cstdio>
        int n, m, open[9][9], count;
        void fill(int r, int c) {
            open[r][c] = 0;
            if (open[r + 1][c]) fill(r + 1, c);
        }
        int main() {
            scanf("%d %d", &n, &m);
            open[8][8] = 1;
            if (open[0][0])
                fill(0, 0);
            printf("%d", count);
        }
    """)
    report = traced(text, mazegame.parse("1 1\n0\n", problem="icote-ice"), "icote-ice", ".cpp")
    assert "`open[0][0]` has had that value since line 2." in report.finding.words


def test_the_order_is_not_blamed_for_a_visit_that_gives_way_to_a_cheaper_one(traced):
    text = dedent("""\
        def solution(board):
            n, best, q = len(board), {(0, 0): 0}, [(0, 0, 0, None)]
            while q:
                r, c, cost, way = q.pop(0)
                if best[r, c] != cost:
                    continue
                for step in (-1, 0), (0, -1), (1, 0), (0, 1):
                    a, b = r + step[0], c + step[1]
                    if 0 <= a < n and 0 <= b < n and not board[a][b]:
                        total = cost + (100 if way in (None, step) else 600)
                        q.append((a, b, total, step))
                        best[a, b] = min(total, best.get((a, b), total))
            return best[n - 1, n - 1]
    """)
    board = "[[0,0,0,0,0],[0,1,0,1,0],[0,0,1,0,0],[1,0,0,0,1],[0,0,1,0,0]]"
    report = on(traced, text, "programmers-67259", board)
    assert report.wrong_step.kind == "missed-neighbour" and report.suspect_lines[0] == 5


def test_a_list_of_moves_that_has_lost_its_only_minus_is_named(traced):
    lists = "DR = [-1, 1, 0, 0]\nDC = [0, 0, 1, 1]"
    edits = {"STEPS = (-1, 0), (1, 0), (0, -1), (0, 1)": lists, "in STEPS": "in zip(DR, DC)"}
    report = traced(edited(TEXTBOOK, edits), "... ##. ... .## ...")
    assert report.wrong_step_words.endswith("Lines 4 to 5 list its moves.")


def test_a_start_with_row_and_column_swapped_is_told_from_a_search_that_has_them_swapped(traced):
    text = dedent("""\
        n, m = map(int, input().split())
        (sr, sc), (gr, gc) = ([int(each) - 1 for each in input().split()] for _ in range(2))
        grid, far = [input() for _ in range(n)], {(sc, sr): 0}
        q = [(sc, sr)]
        while q:
            r, c = q.pop(0)
            for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
                if 0 <= a < n and 0 <= b < m and grid[a][b] == "." and (a, b) not in far:
                    far[a, b] = far[r, c] + 1
                    q.append((a, b))
        print(far.get((gr, gc), -1))
    """)
    report = on(traced, text, "atcoder-abc007c", "4 5\n2 3\n2 4\n#####\n#...#\n#...#\n#####\n")
    assert report.wrong_step_words == "Line 4 begins at (2, 1), but the start is (1, 2)."


def test_a_cell_that_enters_a_branch_of_its_own_is_not_turned_away_by_the_other(traced):
    branches = """\
        if 0 <= a < n and 0 <= b < m:
            if grid[a][b] == "0":
                if n < 0:
                    q.append((a, b))
            elif not dist[a][b]:
                dist[a][b] = dist[r][c] + 1
"""
    text = TEXTBOOK[: TEXTBOOK.index("        if is_new")] + branches + "print(dist[-1][-1])"
    assert traced(text, ROOM).wrong_step_words.endswith("It tests that cell at line 18, and no add follows.")


def test_an_answer_is_not_followed_to_a_line_that_never_ran(traced):
    ending = "if n < 0:\n    best = 0\nelse:\n    best = min(min(dist))\nprint(best)"
    text = edited(TEXTBOOK, {"print(dist[-1][-1])": ending})
    assert traced(text, ROOM).suspect_lines == [line_of(text, "min(min"), line_of(text, "print")]


def test_an_answer_is_not_followed_to_a_variable_that_equals_it_by_chance(traced):
    text = edited(TEXTBOOK, {"print(dist[-1][-1])": "last = dist[0][2]\nprint(0 if n == 1 else last)"})
    assert line_of(text, "n, m =") not in traced(text, ROOM).suspect_lines


def test_of_two_like_prints_neither_is_called_the_right_one(traced):
    text = edited(TEXTBOOK, {"print(dist[-1][-1])": "print(max(max(dist)))\nprint(dist[-1][-1])"})
    words = traced(text, ROOM).wrong_step_words
    assert words.endswith("Line 17 has printed before it, so at least one is too many.")


def test_the_caller_of_a_stray_print_is_the_one_that_printed_that_word(traced):
    edits = {
        "def is_new": "def show():\n    print('at')\ndef is_new",
        "while q:": "show()\nwhile q:\n    show()",
    }
    text = edited(TEXTBOOK, edits)
    assert traced(text, ROOM).wrong_step_words.endswith("Line 12 calls its function.")


def test_the_print_of_the_sizes_is_not_blamed_where_no_region_spreads(traced):
    text = dedent("""\
        n = int(input())
        grid, sizes = [[*map(int, input())] for _ in range(n)], []
        def fill(r, c):
            grid[r][c], size = 0, 1
            for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
                if 0 <= a < n and 0 <= b < n and grid[r][c]:
                    size += fill(a, b)
            return size
        for r in range(n):
            for c in range(n):
                if grid[r][c]:
                    sizes.append(fill(r, c))
        print(len(sizes), *sorted(sizes), sep="\\n")
    """)
    assert on(traced, text, "boj-2667", "5\n11000\n" + "00000\n" * 4).suspect_lines[0] == 6


def test_a_move_that_goes_nowhere_is_blamed_on_its_list_and_not_on_its_cost(traced):
    text = dedent("""\
        m, n = map(int, input().split())
        grid, far, q = [input() for _ in range(n)], {}, [(0, 0, 0)]
        DR, DC = [1, 0, 0, 0], [0, 1, 0, -1]
        while q:
            q.sort()
            d, r, c = q.pop(0)
            if (r, c) not in far:
                far[r, c] = d
                for way in range(4):
                    a, b = r + DR[way], c + DC[way]
                    if 0 <= a < n and 0 <= b < m:
                        q.append((d + int(grid[a][b]), a, b))
        print(far[n - 1, m - 1])
    """)
    assert on(traced, text, "boj-1261", "5 2\n01000\n00010\n").suspect_lines == [3]


def test_a_cell_outside_that_is_dropped_when_it_is_taken_is_no_wrong_step(traced):
    text = dedent("""\
        n, m = map(int, input().split())
        grid, far, q = [input() for _ in range(n)], {}, [(0, 0, 1)]
        while q:
            r, c, d = q.pop(0)
            if r < -1 or c < 0 or r >= n or c >= m or grid[r][c] == "0" or (r, c) in far:
                continue
            far[r, c] = d
            for a, b in (r, c - 1), (r, c + 1), (r + 1, c), (r - 1, c):
                q.append((a, b, d + 1))
        print(far[n - 1, m - 1] + len(far) - n * m)
    """)
    assert traced(text, ROOM).wrong_step.place == (0, -1, 0)


def test_an_arrow_leads_to_a_neighbour_and_not_to_the_start_of_the_next_region(traced):
    text = source("faults/rows-from-bottom-skips-column-0.py")
    replay = TraceReplay(on(traced, text, "boj-2583", "4 5 2\n1 0 2 4\n2 1 5 2\n").trace)
    scenes = (replay.scene(step, None, Conventions()) for step in (1, 2))
    assert [[each.place for each in scene.neighbours] for scene in scenes] == [[], [(0, 3, 3)]]


def test_a_special_case_for_a_start_that_is_the_goal_is_blamed_and_not_the_search(traced):
    edits = {
        "c + DR": "c + DC",
        "while q:": "if n * m == 1:\n    print(0)\n    exit()\nwhile q:",
        "a, b))\n": "a, b))\n                if (a, b) == (n - 1, m - 1):\n                    q = []\n",
    }
    report = on(traced, text := edited(BREAKER, edits), "boj-14442", "1 1 1\n0\n")
    assert report.suspect_lines == [line_of(text, "print(0)"), line_of(text, "n * m")]


def test_the_mark_of_another_state_is_not_blamed_for_a_repeat(traced):
    text = dedent("""\
        n, m = map(int, input().split())
        grid, q = [input() for _ in range(n)], [(0, 0, 0, 1)]
        seen = [[[0, 0] for _ in range(m)] for _ in range(n)]
        while q:
            r, c, k, far = q.pop(0)
            if (r, c) == (n - 1, m - 1):
                exit(print(far))
            for a, b in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
                if 0 <= a < n and 0 <= b < m and not seen[a][b][k]:
                    if grid[a][b] == "0" and k == 0:
                        seen[a][b][0] = 1
                        q.append((a, b, 0, far + 1))
                    elif grid[a][b] == "0" or k == 0:
                        q.append((a, b, 1, far + 1))
        print(-1)
    """)
    report = on(traced, text, "boj-2206", "2 5\n00110\n00110\n")
    assert report.wrong_step_words.endswith("such repeats. It gets past the test at line 9.")


JAVA_WALK = dedent("""\
    public class Main {
        static int[] dr = new int[]{-1, 0, 1, 0};
        static int[] dc = new int[]{0, 1, 0, 1};
        static int n, m;
        static char[][] grid = new char[100][];
        static int[][] best = new int[100][100];
        static void walk(int r, int c, int steps, boolean isFirst) {
            best[r][c] = steps;
            for (int i = 0; i < 4; i++) {
                int a = r + dr[i], b = c + dc[i];
                if (a < 0 || b < 0 || a >= n || b >= m || grid[a][b] == '0') continue;
                if (best[a][b] == 0 || best[a][b] > steps + 1) walk(a, b, steps + 1, false);
            }
        }
        public static void main(String[] words) {
            java.util.Scanner in = new java.util.Scanner(System.in);
            n = in.nextInt(); m = in.nextInt();
            for (int r = 0; r < n; r++) grid[r] = in.next().toCharArray();
            walk(0, 0, 1, true);
            System.out.println(best[n - 1][m - 1]);
        }
    }
""")


def test_java_names_the_line_of_a_call_and_of_a_new_array_of_moves(traced):
    report = traced(JAVA_WALK, ".... ###. .... .### ....", suffix=".java")
    assert [act.line for act in report.trace.takes[:3]] == [19, 12, 12]
    assert report.suspect_lines == [2, 3]


def test_a_write_that_keeps_the_right_distance_of_an_earlier_search_is_not_blamed(traced):
    text = dedent("""\
        m, n = map(int, input().split())
        box = [[*map(int, input().split())] for _ in range(n)]
        for y, x in [(r, c) for r in range(n) for c in range(m) if box[r][c] == 1]:
            q, seen = [(y, x, 2)], set()
            while q:
                r, c, day = q.pop(0)
                for a, b in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
                    if 0 <= a < n and 0 <= b < m and abs(box[a][b]) != 1 and (a, b) not in seen:
                        seen.add((a, b))
                        if box[a][b] > 1:
                            day = min(box[a][b], day)
                        box[a][b] = day
                        q.append((a, b, day + 1))
        print(max(map(max, box)) - 1)
    """)
    words = on(traced, text, "boj-7576", "2 3\n0 1\n0 1\n0 -1\n").wrong_step_words
    assert words.startswith("Line 12 gives (2, 0) the distance 2.")


def test_a_runner_is_turned_away_by_its_own_test_and_not_by_the_one_before_the_water_spreads(traced):
    text = dedent("""\
        n, m = map(int, input().split())
        grid, far = [[*input()] for _ in range(n)], [[0] * m for _ in range(n)]
        q, wet = ([(r, c) for r in range(n) for c in range(m) if grid[r][c] == each] for each in "S*")
        STEPS = (-1, 0), (1, 0), (0, -1), (0, 1)
        def flood():
            while wet:
                y, x = wet.pop(0)
                for dy, dx in STEPS:
                    i, j = y + dy, x + dx
                    if 0 <= i < n and 0 <= j < m:
                        if grid[i][j] == ".":
                            grid[i][j] = "*"
                            wet.append((i, j))
        def run():
            flood()
            while q:
                r, c = q.pop(0)
                for dr, dc in STEPS:
                    a, b = r + dr, c + dc
                    if 0 <= a < n and 0 <= b < m:
                        if grid[a][b] == "." and not far[a][b]:
                            far[a][b] = far[r][c] + 1
                            q.append((a, b))
                        elif grid[a][b] == "D":
                            return far[r][c] + 1
                flood()
            return "KAKTUS"
        print(run())
    """)
    assert "Line 21 turns it away" in on(traced, text, "boj-3055", "4 2\n.*\n.S\n..\n.D\n").wrong_step_words


def test_a_wrong_case_number_is_no_fault_of_a_search_that_stops_on_seeing_the_goal(traced):
    text = dedent("""\
        for case in range(1):
            _, grid = input(), [[*input()] for _ in range(16)]
            q, found = [(r, c) for r in range(16) for c in range(16) if grid[r][c] == "3"], 0
            while q and not found:
                r, c = q.pop(0)
                for a, b in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
                    if grid[a][b] == "2":
                        found = 1
                    elif grid[a][b] == "0":
                        grid[a][b] = "1"
                        q.append((a, b))
            print(f"#{case} {found}")
    """)
    rows = ["1" * 16, "12" + "0" * 13 + "1", *["1" + "0" * 14 + "1"] * 12, "1" + "0" * 13 + "31", "1" * 16]
    assert on(traced, text, "swea-1226", "\n".join(["1", *rows])).suspect_lines == [12]


def test_a_start_that_no_test_picks_is_not_said_to_get_past_one(traced):
    text = dedent("""\
        n, m = map(int, input().split())
        grid, best = [input() for _ in range(n)], {(0, 0): 1}
        def walk(r, c, far):
            best[r, c] = far
            for a, b in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
                if 0 <= a < n and 0 <= b < m and grid[a][b] == "1" and best.get((a, b), 999) > far + 1:
                    walk(a, b, far + 1)
        walk(0, 1, 2)
        walk(1, 0, 2)
        print(best[n - 1, m - 1])
    """)
    assert traced(text, "... ##. ... .## ...").suspect_lines == [9]


def test_an_entry_of_a_c_array_is_not_traced_to_a_line_that_only_reads_another(traced):
    text = dedent("""\
        #include <algorithm>
        #include <cstdio>
        #include <queue>
        char grid[1000][1000];
        int fire[1000][1000], far[1000][1000], n, m, dr[] = {-1, 0, 1, 0}, dc[] = {0, 1, 0, -1};
        int main() {
            scanf("%d %d", &n, &m);
            for (int r = 0; r < n; r++) {
                scanf("%s", grid[r]);
                std::fill(fire[r], fire[r] + m, -1);
            }
            std::queue<std::pair<int, int>> q;
            for (int r = 0; r < n; r++)
                for (int c = 0; c < m; c++)
                    if (grid[r][c] == 'J')
                        q.push({r, c});
            while (!q.empty()) {
                int r = q.front().first, c = q.front().second;
                q.pop();
                for (int i = 0; i < 4; i++) {
                    int a = r + dr[i], b = c + dc[i];
                    if (a < 0 || b < 0 || a >= n || b >= m) return !printf("%d", far[r][c] + 1);
                    if (grid[a][b] == '.' && !far[a][b] && (n > 3 || far[r][c] < fire[a][b])) {
                        far[a][b] = far[r][c] + 1;
                        q.push({a, b});
                    }
                }
            }
            printf("IMPOSSIBLE");
        }
    """)
    maze = mazegame.parse("3 3\n...\n.J.\n...\n", problem="boj-4179")
    report = traced(text, maze, "boj-4179", ".cpp")
    assert "`fire[0][1]` = -1" in report.wrong_step_words
    assert report.suspect_lines == [23]
