"""The line at the foot: a hint or a message, the pointer's cell, the size and the zoom."""

from pygame import Rect

from mazegame.editor.editor import MATERIALS, PAINT_TOOLS
from mazegame.i18n import tr, translatable
from mazegame.model.maze import size_text
from mazegame.ui import keys
from mazegame.ui.tabs import Tab
from mazegame.ui.widgets.controls import plate
from mazegame.ui.widgets.gui import SMALL, Commands, Gui, Region
from mazegame.ui.widgets.layout import cut_right

HEIGHT = 28
_HINTS = {
    "wall": translatable("Drag to draw walls · right-drag erases · Space plays"),
    "monster": translatable("Drag to place monsters · right-drag erases · Space plays"),
    "erase": translatable("Drag to erase · Space plays"),
    "starts": translatable("Click to move the start · Shift+click adds one · right-click removes it"),
    "exits": translatable("Click to move the exit · Shift+click adds one · right-click removes it"),
    "select": translatable("Drag to select · Ctrl+A selects all"),
    "eyedropper": translatable("Click a cell to paint with what is on it · Alt+click does so while painting"),
    "hand": translatable("Drag to pan · Ctrl+wheel zooms · F fits"),
}
_SELECTED = translatable("Drag or arrow keys move it · Ctrl+drag duplicates · Delete clears · Esc ends")
_PRACTISING = translatable("Esc goes back to drawing · Home starts over")


def draw_status(gui: Gui, rect: Rect, tab: Tab, commands: Commands, message: str) -> None:
    theme, editor, camera = gui.theme, tab.editor, tab.camera
    gui.panel(rect, "top")
    row = rect.inflate(-16, -6)
    cell = camera.view.cell / camera.view.scale
    zoom = tr("Fit") if camera.fitted else tr("{size:.3g} px", size=cell)
    for name, text in (("fit", zoom), ("resize", size_text(tab.maze))):
        place = cut_right(row, gui.width(text, SMALL) + 14)
        plate(gui, name, place, commands[name].action, tip=commands[name].tip, radius=5)
        gui.text(text, place, SMALL, theme.dim, 0.5)
    if tab.hovered:
        first = (conventions := tab.analysis.conventions).coordinates_from
        floor, down = divmod(tab.hovered[0], tab.maze.floor_rows)
        text = tr("row {row}, col {col}", row=conventions.row_number(down), col=tab.hovered[1] + first)
        if tab.maze.rules.floors > 1:
            text = f"{tr('Floor {n}', n=floor + first)}, {text}"
        gui.text(text, cut_right(row, gui.width(text, SMALL) + 8, 8), SMALL)
    if box := editor.span or editor.selection:
        text, style = f"{box.rows} × {box.cols}", SMALL._replace(bold=True)
        gui.text(text, cut_right(row, gui.width(text, style) + 8, 4), style)
    row = row.inflate(-12, 0)
    if message:
        gui.add(Region("message", row, tip=message))
        gui.text(message, row, SMALL._replace(bold=True), theme.accent, may_cut=True)
        return
    material = next((name for name, each in MATERIALS.items() if each == editor.material), "")
    hint = _HINTS.get(material if editor.tool in PAINT_TOOLS else editor.tool)
    hint = _PRACTISING if tab.analysis.practice else _SELECTED if editor.selection else hint
    hint = tr(hint or getattr(editor.material, "about", ""))
    parts = keys.for_this_system(hint).split(" · ")
    while gui.width(" · ".join(parts), SMALL) > row.width and parts:
        parts.pop()
    gui.text(" · ".join(parts), row, SMALL, theme.dim)
