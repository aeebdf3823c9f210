import threading

import pytest

from mazegame.diagnose import diagnosis
from tests.ui.user import key_events

any_failure = pytest.mark.usefixtures("quick_checks")

PROGRAM = """
from collections import deque
n, m = map(int, input().split())
g = [list(map(int, input())) for _ in range(n)]
q = deque([(0, 0)])
while q:
    x, y = q.popleft()
    for dx, dy in {steps}:
        if 0 <= x + dx < n and 0 <= y + dy < m and g[x + dx][y + dy] == 1 and (x + dx, y + dy) != (0, 0):
            g[x + dx][y + dy] = g[x][y] + 1
            q.append((x + dx, y + dy))
print(g[-1][-1])
"""


def test_from_a_dropped_file_to_the_counter_example_to_a_pass(user, tmp_path, started, thin_out):
    thin_out(8)
    program = tmp_path / "내 코드 2178.py"
    program.write_text(PROGRAM.format(steps="(1, 0), (0, 1), (-1, 0)"), "utf-8")
    user.drop(program)
    user.wait(1)
    assert user.dialog == "Check my code" and not started
    user.click("Run the check")
    assert started
    assert "Wrong answer" in user.text and "Wrong step: Its search ends at" in user.text
    assert user.tab.maze.tiles.size <= 30
    program.write_text(PROGRAM.format(steps="(1, 0), (0, 1), (-1, 0), (0, -1)"), "utf-8")
    user.press("F5")
    assert user.tab.check.report.verdict == "passed" and "Your program" not in user.text
    assert user.ws.settings.passed == [user.tab.maze.problem]
    user.press("Ctrl+K")
    user.click("check-problem")
    assert user.dialog == "Choose a problem" and user.gui.written[::-1].index("Passed") < 40


@any_failure
def test_checking_again_reuses_the_counter_examples_tab_unless_it_was_edited(blank, tmp_path):
    (program := tmp_path / "2178.py").write_text("print(0)")
    blank.click((1, 1))
    blank.drop(program)
    blank.press("Enter")
    assert blank.tabs == ["*Untitled", "[2178.py]"] and "Wrong answer" in blank.text
    blank.press("Ctrl+Tab")
    assert "Wrong answer" not in blank.text
    blank.press("F5")
    assert blank.tabs == ["*Untitled", "[2178.py]"]
    blank.press("Ctrl+I", "F5")
    assert blank.tabs == ["*Untitled", "*2178.py", "[2178.py 2]"]


@any_failure
def test_a_check_that_ends_in_the_background_waits_for_its_tab(blank, tmp_path):
    (program := tmp_path / "2178.py").write_text("print(0)")
    blank.drop(program)
    blank.send(*key_events("Enter"), *key_events("Ctrl+N"), *key_events("Enter"))
    assert blank.tabs == ["Untitled", "[Untitled 2]"]
    blank.press("Ctrl+Tab")
    blank.send()
    assert blank.tabs == ["[2178.py]", "Untitled 2"]


@any_failure
def test_a_program_that_cannot_run_is_reported_and_checked_again(user, tmp_path):
    (program := tmp_path / "2178.py").write_text("print(")
    user.drop(program)
    user.press("Enter")
    assert user.dialog is None and "could not be run" in user.text
    program.write_text("print(0)")
    user.press("F5")
    assert "Wrong answer" in user.text and "could not be run" not in user.text


@pytest.mark.parametrize("closing", [False, True])
def test_a_check_is_cancelled_by_its_button_or_by_closing_its_tab(user, tmp_path, closing):
    (program := tmp_path / "loop-2178.py").write_text("while True: pass")
    user.drop(program)
    user.send(*key_events("Enter"), settle=False)
    job = user.tab.check.job
    if closing:
        user.send(*key_events("Ctrl+W"), settle=False)
    else:
        user.gui.region("dismiss-check").click()
    assert job.finished.wait(30)
    user.send()
    assert user.tab.check is None and not user.tab.document.unsaved


@pytest.mark.usefixtures("small_mazes_only")
def test_after_a_save_the_lit_line_comes_before_the_search_for_a_smaller_maze(blank, tmp_path, monkeypatch):
    (program := tmp_path / "2178.py").write_text(PROGRAM.format(steps="(1, 0), (0, 1), (1, 1)"))
    blank.drop(program)
    blank.press("Enter")
    tab, old, may_shrink = blank.tab, blank.tab.analysis.run, threading.Event()
    monkeypatch.setattr(diagnosis, "simplest_failure", lambda failure, _: may_shrink.wait(60) and failure)
    blank.send(*key_events("F5"), settle=False)
    job = tab.check.job
    assert tab.analysis.run is old
    while tab.analysis.run is old and not job.finished.wait(0.01):
        blank.send(settle=False)
    run = tab.analysis.run
    assert tab.check.job and "Wrong answer" in blank.gui.written and run.trace.wrong
    may_shrink.set()
    blank.send()
    assert (blank.tab, tab.analysis.run, tab.check.job) == (tab, run, None)
    program.write_text("print(")
    blank.press("F5")
    assert "could not be run" in blank.text and not tab.analysis.run
