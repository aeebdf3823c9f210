import pygame
import pytest

from mazegame.draw.panes import Margins, PaneGrid, paint_rulers
from mazegame.draw.paper.sheet import Sheet, texts_in
from mazegame.draw.scene import Scene
from mazegame.draw.theme import THEMES
from mazegame.draw.view import View
from mazegame.model.box import floor_box
from mazegame.model.conventions import Conventions
from tests.mazes import sketch

FOUR = PaneGrid(4, (5, 10), Margins(20, 30, 10, 20))


@pytest.mark.parametrize(
    ("room", "across", "cell"), [((1000, 150), 4, 20), ((460, 400), 2, 20), ((330, 900), 1, 30)]
)
def test_panes_take_the_grid_with_the_largest_cells(room, across, cell):
    grid = FOUR.fitted(*room)
    assert (grid.across, grid.cell) == (across, cell)


def test_panes_fill_rows_from_the_left():
    grid = FOUR.fitted(460, 400)
    assert grid.corners(grid.pane_size) == [(0, 0), (230, 0), (0, 150), (230, 150)]
    assert grid.size == (460, 300)


def test_small_boards_stand_in_one_row_unless_their_titles_need_more_room():
    assert PaneGrid(4, (1, 1), cell=10).fitted(400, 400).across == 4
    assert PaneGrid(4, (1, 1), narrowest=150, cell=10).fitted(400, 400).across == 2


@pytest.mark.parametrize(("first", "labels"), [(1, "123 12"), (0, "012 01")])
def test_the_rulers_count_each_floor_from_its_own_first_row(first, labels):
    maze, sheet = sketch("S../.../.../..E", floors=2), Sheet()
    view = View(pygame.Rect(0, 0, 144, 96), 0, 0, 48, floor=floor_box(maze, 1))
    paint_rulers(sheet, Scene(maze, Conventions(coordinates_from=first)), view, THEMES["light"])
    assert [each.text for each in texts_in(sheet.items)] == [*labels.replace(" ", "")]


def test_rows_that_are_counted_from_the_bottom_are_numbered_upwards():
    sheet, conventions = Sheet(), Conventions(coordinates_from=0, bottom_row=2)
    view = View(pygame.Rect(0, 0, 96, 144), 0, 0, 48)
    paint_rulers(sheet, Scene(sketch("S./../.E"), conventions), view, THEMES["light"])
    assert [each.text for each in texts_in(sheet.items)] == [*"01", *"210"]
    assert conventions.name((0, 1)) == "(2, 1)"
