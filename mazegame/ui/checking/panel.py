"""The section for a check of the learner's program: its progress, then its verdict."""

from typing import TYPE_CHECKING

from pygame import Rect

from mazegame.draw.fonts import Style
from mazegame.draw.theme import Colour
from mazegame.explain.trace_words import cut_sentence
from mazegame.i18n import tr
from mazegame.ui.analysis import is_same_input
from mazegame.ui.checking.state import Check
from mazegame.ui.classroom.state import ClassCheck
from mazegame.ui.tabs import Tab
from mazegame.ui.widgets.controls import button, button_at_right, button_width, progress_bar, switch
from mazegame.ui.widgets.gui import SMALL, STRONG, WORDS, BoundCommand, Commands, Gui, Region
from mazegame.ui.widgets.layout import Column

if TYPE_CHECKING:
    from mazegame.diagnose.report import Report

_OUTPUT_LINES, _LONGEST, _LONGEST_ERROR = 3, 600, 1500
_HEADLINE = Style(16, True)


def draw_report(
    gui: Gui, column: Column, tab: Tab, check: Check, commands: Commands, *, with_headline: bool
) -> None:
    if check.error:
        headline = tr("The program could not be run") if check.blames_program else tr("There is no verdict")
        column.text(headline, _HEADLINE, gui.theme.warning)
        column.text(check.error[:_LONGEST_ERROR], SMALL)
    elif check.report:
        if with_headline:
            draw_headline(gui, column, tab, check.report, commands)
        _details(gui, column, check.report)
        _run(column, tab, check.report)
        if _is_stale(tab, check.report):
            column.text(tr("The maze has changed since this check."), SMALL, gui.theme.warning)
    elif not check.job:  # a class, or a check that a launch has brought back
        if check.of_class:
            _tally(column, check.of_class)
        else:
            column.text(tr("Not run yet"), _HEADLINE, gui.theme.dim)
        _problem(column, check)
    if check.job:
        column.text(check.job.text or tr("Working…"), SMALL, gui.theme.dim)
        progress_bar(gui, column.row(6, 10), check.job.fraction)
    _buttons(gui, column, tab, check, commands)
    draw_switches(column, tab, commands)


def _is_stale(tab: Tab, report: "Report") -> bool:
    is_elsewhere = bool(tab.check and (tab.check.awaits_tab or tab.check.job))
    return report.maze is not None and not is_elsewhere and not is_same_input(report.maze, tab.maze)


def draw_headline(gui: Gui, column: Column, tab: Tab, report: "Report", commands: Commands) -> None:
    theme, row, wrong_step = gui.theme, column.row(28, 4), commands["wrong-step"]
    if wrong_step.action:
        label, tip = tr("Wrong step"), wrong_step.tip
        if report.trace and report.trace.wrong and not report.trace.wrong.is_in_search:
            label, tip = tr("End of search"), wrong_step.shortcut
        button_at_right(gui, "wrong-step", row, label, wrong_step.action, tip)
    colour = theme.good if report.verdict == "passed" else theme.monster
    if report.is_unfit:
        colour = theme.warning
    gui.text(report.headline, row, _HEADLINE, theme.dim if _is_stale(tab, report) else colour)
    if tab.check:
        _problem(column, tab.check)


def _problem(column: Column, check: Check) -> None:
    text = tr("Checked as {problem}", problem=check.request.subject)
    column.text(text, SMALL, column.gui.theme.dim, 6)


def _details(gui: Gui, column: Column, report: "Report") -> None:
    theme = gui.theme
    if report.finding:
        column.text(report.finding.words, WORDS, gap=6)
        for line, code in sorted(report.finding.code.items()):
            gui.text(f"{line}  {code}", column.row(18, 6), SMALL, theme.warning, may_cut=True)
    if report.maze:
        left, right = column.grid(2, 2, 28 + 18 * _line_count(report.expected, report.got))
        _output(gui, left, tr("Expected"), report.expected, theme.good)
        colour = theme.text if report.verdict == "passed" else theme.monster
        _output(gui, right, tr("Your output"), report.got, colour)
    for bug in report.likely_bugs:
        column.text(tr("Behaves like: {bug}", bug=tr(bug.title)), STRONG, gap=0)
        column.text(tr(bug.fix), WORDS, gap=6)
    for warning in report.warnings:
        column.text(tr("Warning: {text}", text=warning[:_LONGEST]), WORDS, theme.warning, 6)
    column.text(report.detail[-_LONGEST:], SMALL, theme.dim)
    for note in report.notes:
        column.text(note[:_LONGEST], SMALL, theme.warning)


def _run(column: Column, tab: Tab, report: "Report") -> None:
    theme = column.canvas.theme
    if report.trace and report.trace.is_cut:
        column.text(cut_sentence(report.trace), SMALL, theme.dim)
    if not report.finding:
        column.text(report.why_unfollowed, SMALL, theme.warning)
    if tab.analysis.faulty_search:
        column.text(tr("The second board plays a model of that bug, not your program."), SMALL, theme.warning)


def draw_switches(column: Column, tab: Tab, commands: Commands) -> None:
    states = {"beside": not tab.analysis.runs_alone} if tab.analysis.run else {}
    if tab.watch:
        states["rerun-on-save"] = tab.watch.on
    for name, on in states.items():
        each = commands[name]
        switch(column.gui, name, column.row(24), each.label, each.action, on=on, tip=each.tip, style=WORDS)


def _tally(column: Column, class_check: ClassCheck) -> None:
    from mazegame.classroom.results import tally

    column.text(tally(class_check.results), _HEADLINE)


def _buttons(gui: Gui, column: Column, tab: Tab, check: Check, commands: Commands) -> None:
    if (onward := commands["next-step"]).action:
        column.skip(4)
        button(gui, "next-step", column.row(32, 8), onward.label, onward.action, look="primary")
    applies = {"class-results": check.of_class, "check-again": not check.job}
    shown = {name: commands[name] for name in applies if applies[name]}
    if check.report and check.report.maze and not check.job:
        shown["run-here"] = commands["run-here"]._replace(label=tr("Run here"))
    if commands["show-grids"].action:
        shown["show-grids"] = commands["show-grids"]._replace(label=tr("Grids"))
    shown["dismiss-check"] = BoundCommand(tr("Cancel") if check.job else tr("Close"), "", tab.dismiss_check)
    labels = [each.label if len(shown) > 2 else each.tip for each in shown.values()]  # three must fit a row
    places = column.flow([button_width(gui, label) for label in labels], 30)
    for (key, command), label, place in zip(shown.items(), labels, places, strict=True):
        button(gui, key, place, label, command.action, tip="" if label == command.tip else command.tip)


def _lines(output: str | None) -> list[str]:
    return (output or "")[:_LONGEST].strip().splitlines()[:_OUTPUT_LINES] or [tr("(nothing)")]


def _line_count(*outputs: str | None) -> int:
    return max(len(_lines(output)) for output in outputs)


def _output(gui: Gui, rect: Rect, label: str, output: str | None, colour: Colour) -> None:
    gui.add(Region(f"output:{label}", rect, tip=(output or "")[:200].strip()))
    gui.box(rect, gui.theme.raised)
    column = Column(gui, rect.x + 8, rect.y + 4, rect.width - 16)
    gui.text(label, column.row(18), SMALL, gui.theme.dim)
    for line in _lines(output):
        gui.text(line, column.row(18), STRONG, colour, may_cut=True)
