import io
import re
from pathlib import Path

import pytest
from PIL import Image

from mazegame.draw.export import SearchExport
from mazegame.draw.figure import ALL_PARTS
from mazegame.ui.watching.step_panel import narration_of
from tests.learners.corpus import TEXTBOOK, edited, line_of

MAZE = "3 5\n10111\n10101\n11101\n"
NEVER_UP = edited(TEXTBOOK, {"(-1, 0), ": ""})


@pytest.fixture
def ran(user, tmp_path, thin_out):
    """Runs a program's text on the maze, as a user would."""
    thin_out(4)

    def ran(text):
        (program := tmp_path / "mine.py").write_text(text)
        user.paste(MAZE)
        user.drop(program)
        user.click("Run on this maze")
        return program

    return ran


def lit_lines(user):
    return [line.number for line in narration_of(user.tab.analysis, user.ws.settings).code if line.lit]


def titles(user):
    return [pane.title for pane in user.tab.analysis.storyboard.panes(0)]


def test_a_run_steps_through_the_programs_own_lines(user, ran):
    ran(TEXTBOOK)
    assert "Right on this maze" in user.text and len(user.tabs) == 1 and not user.ws.settings.passed
    user.press("Home", "Down")
    assert lit_lines(user) == [line_of(TEXTBOOK, "popleft")] and "r=0   c=0" in user.text
    user.press("Down")
    assert lit_lines(user) == [line_of(TEXTBOOK, "dist[a][b] =")] and "sets dist at (1, 0) to 2" in user.text
    scene = user.tab.analysis.storyboard.panes(1, 1)[-1].scene
    assert {cell: n + 1 for cell, n in scene.distances.items()} == {(0, 0): 1, (1, 0): 2}
    assert titles(user) == ["BFS", "Your program"]
    user.press("Shift+F6")
    assert titles(user) == ["Your program"] and user.tab.analysis.playback.length == 11


def test_a_right_search_has_a_button_to_its_end_and_none_to_a_wrong_step(user, ran):
    ran(TEXTBOOK.replace("dist[-1][-1]", "dist[-1][-1] - 1"))
    user.press("Home")
    user.click("wrong-step")
    assert user.tab.analysis.playback.step == 11
    assert "End of search" in user.text and "Wrong step" not in user.text


def test_playing_stops_at_the_first_wrong_step(user, ran):
    ran(NEVER_UP)
    playback, words = (
        user.tab.analysis.playback,
        "Wrong step: Its search ends at (2, 2) without adding (1, 2).",
    )
    assert playback.step == 5 and words in user.text
    user.press("Home", "Space")
    user.wait(3)
    assert (playback.step, playback.playing) == (5, False) and words in user.text
    user.press("Space")
    user.wait(3)
    assert playback.at_end
    user.press("F8")
    assert playback.step == 5


def test_a_run_belongs_to_its_maze(user, ran):
    ran(NEVER_UP)
    view = user.tab.camera.view
    user.down((0, 3))
    assert user.tab.camera.view == view, "the stroke ends the run, but must not move the board"
    user.up()
    assert titles(user) == [""] and "The maze has changed" in user.text
    user.press("Ctrl+Z")
    assert "Your program" in titles(user) and "The maze has changed" not in user.text
    user.click((0, 1), button=3)
    user.press("F6")
    assert "Right on this maze" in user.text


def test_saving_runs_it_again_on_the_same_maze(user, ran):
    program = ran(NEVER_UP)
    if not user.tab.watch.on:
        user.press("Shift+F5")
    program.write_text(TEXTBOOK + "\n")
    user.wait(1)
    user.send()
    assert "Right on this maze" in user.text and len(user.tabs) == 1


def test_a_program_that_is_not_followed_gets_a_model_that_says_so(user, ran):
    ran("import sys\nif 'python_watcher' in sys.modules: sys.exit(1)\n" + NEVER_UP)
    assert "own run cannot be shown" in user.text and titles(user) == [""]
    user.press("F5")
    assert titles(user) == ["BFS", "A model of the bug"] and "not your program" in user.text


def test_a_run_exports_as_a_gif_that_waits_at_the_wrong_step(user, ran):
    ran(NEVER_UP)
    export = SearchExport(user.tab.analysis.storyboard, parts=ALL_PARTS, scale=0.5)
    assert dict(export.frames)[5] > dict(export.frames)[4]
    picture = Image.open(io.BytesIO(export.encoded(".gif")))
    assert picture.n_frames > 6


def test_the_tutorial_does_what_it_says(blank, tmp_path):
    english, korean = (
        (Path(__file__).parents[2] / "docs" / name).read_text("utf-8")
        for name in ("tutorial.md", "tutorial.ko.md")
    )
    code, quoted = re.search(r"```python\n(.*?)```", english, re.S)[1], re.search("^> (.*)", english, re.M)[1]
    (program := tmp_path / "maze.py").write_text(code)
    blank.paste(MAZE)
    blank.press("F6")
    blank.drop(program)
    blank.press("Enter")
    assert code in korean and quoted in blank.text and "nx=-1" in blank.text and lit_lines(blank) == [11, 14]
    program.write_text(code.replace("-n <= nx and -m <= ny", "0 <= nx and 0 <= ny"))
    blank.wait(1)
    blank.send()
    assert "Right on this maze" in blank.text


def test_the_verdict_heads_the_panel_except_during_a_quiz(user, ran):
    def verdict_is_first():
        return (
            user.text.index("Wrong answer") < user.text.index("Expected") and "Shortest path" not in user.text
        )

    ran(NEVER_UP)
    assert verdict_is_first()
    user.press("P")
    assert user.text.index("Predict") < user.text.index("Wrong answer")
