"""Explains a wrong answer from a run that has no wrong step, by following the printed value back."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, dropwhile, takewhile

from mazegame.diagnose.cells.following import WatchedRun
from mazegame.diagnose.outline import Outline
from mazegame.diagnose.steps.advice import Fault, why_stopped
from mazegame.diagnose.steps.faults import first_fault, has_known_costs
from mazegame.diagnose.steps.output import Output
from mazegame.diagnose.steps.searches import RunAnalysis, SearchStyle
from mazegame.diagnose.steps.values import Values
from mazegame.diagnose.steps.writes import distance_columns
from mazegame.explain.trace import Phrase, lines_in
from mazegame.i18n import translatable
from mazegame.trace.events import Event
from mazegame.trace.frontiers import END_OF_RUN


def after_search(style: SearchStyle, output: Output) -> Fault | None:
    """Only if the search is right on every maze that it was watched on, or the answer comes without it."""
    run = style.shown.run
    if run.verdict != "wrong-answer" or run.is_cut or not has_known_costs(style) or _errs_elsewhere(style):
        return None
    has_searched = bool(run.taken) or any(event.kind == "take" for event in run.events)
    if not has_searched:
        phrases = [Phrase(translatable("It answers without making a move."))]
    elif style.walks_whole_routes and all(_is_right(each, style) for each in style.runs):
        phrases = [Phrase(translatable("No wrong step was found in its search."))]
    else:
        return None
    if misprint := output.misprint():
        return Fault(END_OF_RUN, "after-search", None, None, tuple(misprint))
    origin = _followed_back(style, output)
    if {*lines_in(origin)[1:]} & {*_unchecked(style).values()}:
        return None  # its moves are right, but perhaps not the numbers that it carries
    if not has_searched and (why := _why_no_search(style)) and lines_in(why)[0] not in lines_in(origin):
        origin = [*why[:2], *origin[:1]]
    return Fault(END_OF_RUN, "after-search", None, None, (*phrases, *origin))


def _why_no_search(style: SearchStyle) -> list[Phrase]:
    """What kept a search that was needed from its first take."""
    takes = (item.take for search in style.runs[0].runners for item in search.items if item.take)
    solved, outline = style.shown.solved, style.values.outline
    needs_a_move = solved.has_result and not solved.starts & solved.exits and solved.maze.tiles.size > 1
    if not (needs_a_move and (take := next(takes, None))):
        return []
    why = [*style.values.why_not(take.line, style.shown.run.events)]
    for test in lines_in(why)[:1]:
        loops, runs = outline.loops_around(test, Counter()), style.values.recording.lines.count(test)
        if len(loops) > 1 and outline.guards(test) == {test} and runs < solved.maze.tiles.size:
            text = translatable("The loop at line {line} looks at only {n:,} of the {cells:,} cells.")
            return [Phrase(text, line=loops[0], n=runs, cells=solved.maze.tiles.size), why[0]]
    return why


def _is_right(analysis: RunAnalysis, style: SearchStyle) -> bool:
    run = analysis.run
    goals = [item for search in analysis.runners for item in search.items if item.place in search.goals]
    waiting = [analysis.visits[item].cost for item in goals if not item.take]
    ends_dearer = run.excess > 0 and any(
        item.take and cost < analysis.visits[item].cost for item in goals for cost in waiting
    )
    return run.is_finished and style.has_answer(analysis) and not (analysis.ignored_refusals or ends_dearer)


def _goal_left_waiting(style: SearchStyle) -> list[Phrase]:
    """For a program that says there is no way, and has added the goal but never taken it."""
    run, solved = style.shown.run, style.shown.solved
    goals = [item for item in run.items if item.place in solved.exits]
    if not goals or any(item.take for item in goals) or not run.denies_a_way or not run.taken:
        return []
    is_missed = solved.solution.reachable and not style.conditions.ends_on_seeing(run)
    return why_stopped(run.taken[-1], goals[0], style) if is_missed else []


def origin_of_answer(style: SearchStyle, output: Output) -> list[Phrase]:
    """What can be said where the search is not known to be right."""
    if misprint := output.misprint():
        return _unsure(misprint) if output.may_be_miscounted else misprint
    shown, solved = style.shown, style.shown.solved
    begins_well = all(search.roots <= solved.landmarks for search in shown.runners)
    begins_well = begins_well or solved.rules.counts_regions
    if not begins_well and all(item.is_call for item in shown.run.items):  # each call returns a distance
        return _unsure(output.origin((), {}))
    keeps_rules = begins_well and shown.ignored_refusals <= style.checked_later
    is_judged = (
        keeps_rules and not shown.run.is_cut and (style.walks_whole_routes or not solved.space.spreads)
    )
    # What comes of a search that fell short is no fault of the line that prints it.
    falls_short = not style.has_answer(shown) and (style.walks_whole_routes or shown.run.denies_a_way)
    is_plain = is_judged and has_known_costs(style) and not falls_short
    return _unsure(_followed_back(style, output) if is_plain else [])


def _unsure(origin: list[Phrase]) -> list[Phrase]:
    text = translatable("Its search was not shown to be right, so the cause may lie earlier.")
    return [*origin, Phrase(text)] if origin else []


def without_search(runs: Sequence[WatchedRun], values: Values, output: Output) -> list[Phrase]:
    """What can be said of a program that is not followed. The last run is the shown one."""
    # What a run that was cut did not do may only be missing from its events.
    misprint = output.misprint()
    if (misprint and not output.may_be_miscounted) or any(run.is_cut for run in runs):
        return misprint
    spreading = values.outline.spreading_lines()
    events = [event for run in runs for event in run.events]
    spreads = any(event.line in spreading and event.kind in ("add", "call") for event in events)
    if spreading and not spreads and (why := [*values.why_not(spreading[0], runs[-1].events)]):
        return [Phrase(translatable("Its search never adds a neighbour.")), *why]
    takes = [event for event in runs[0].events if event.kind == "take"]
    if len(takes) == 1 and runs[0].verdict == "wrong-answer":
        text = translatable("Even on a maze of {n} cells, line {line} takes only one item from its queue.")
        return [Phrase(text, line=takes[0].line, n=runs[0].solved.maze.tiles.size)]
    # Behind a search that was not understood, the line that writes a wrong value is seldom the wrong line.
    adds_cells = any(event.kind == "add" and len(event.values) in (2, 3) for event in runs[0].events)
    has_search = takes or adds_cells or (spreads and runs[0].solved.rules.counts_regions)
    return _unsure(misprint or ([] if has_search else output.origin((), {})))


def first_difference(own: list[Event], other: list[Event]) -> Event | None:
    """The first test or take that goes otherwise in a run on almost the same input."""
    own, other = (
        [event for event in each if event.kind in ("test", "take", "look")] for each in (own, other)
    )
    pairs = zip(own, dropwhile(lambda event: event.line != own[0].line, other), strict=False)
    in_step = takewhile(lambda pair: pair[0].line == pair[1].line, pairs)
    return next((one for one, twin in in_step if (one.name, one.values) != (twin.name, twin.values)), None)


def left_over(event: Event, outline: Outline) -> list[Phrase]:
    """At `event`, a case that fails only after another first differs from its run alone."""
    text = translatable("At line {line}, this case first goes otherwise than it does alone.")
    phrases = [Phrase(text, line=event.line)]
    for name in re.findall(r"\w+", event.name) if event.kind == "test" else outline.names_at(event.line):
        adding, made = outline.adding_lines(name), outline.maker_of(name, event.line)
        if adding and made and made not in adding:
            text = translatable("That line reads {name}, which line {line} makes.")
            return [*phrases, Phrase(text, name=f"`{name}`", line=made)]
    return phrases


def _errs_elsewhere(style: SearchStyle) -> bool:
    """Whether it takes a wrong step on a calibration maze. A shrunk maze may be too small to show it."""
    for other in style.runs[:-1]:
        is_off_alike = other.run.excess and other.run.excess == style.shown.run.excess  # so by one cause
        if other.run.verdict == "wrong-answer" and not is_off_alike:
            runs = [*(each for each in style.runs if each is not other), other]
            if first_fault(SearchStyle(runs, style.values.unknown())):
                return True
    return False


def _followed_back(style: SearchStyle, output: Output) -> list[Phrase]:
    run = style.shown.run
    events = (event for item in run.items for event in (item.add, item.take) if event)
    search_lines = {each.line for each in chain(events, (store.event for store in run.stores))}
    phrases = _goal_left_waiting(style) or output.origin(search_lines, _unchecked(style))
    return [start, *phrases[:1]] if (start := _miscounted_start(style)) else phrases


def _unchecked(style: SearchStyle) -> dict[int, int]:
    """The search's lines that give numbers, with their sources, if none of those is seen to be a distance."""
    run = style.shown.run
    if not run.solved.asks_distance or distance_columns(style):
        return {}
    takes = {item.take.line: item.add.line for item in run.items if item.take and item.parent}
    return {store.event.line: store.event.line for store in run.stores} | takes


def _miscounted_start(style: SearchStyle) -> Phrase | None:
    """The line that gives the start its distance, if the answer is off by just as much as that is."""
    run, right = style.shown.run, style.shown.solved.first_distance
    if not run.excess or run.solved.rules.covers_all or not run.solved.solution.reachable:
        return None
    for column, increases in distance_columns(style).items():
        for first in (each for each in increases if each.is_first_move and each.is_right):
            stores = (store for each in style.runs for store in each.run.stores if store.item is first.parent)
            event = next((store.event for store in stores if store.table == column), first.parent.add)
            if first.before - right == run.excess:
                text = translatable("Line {line} counts the start as {value}, and the problem as {right}.")
                return Phrase(text, line=event.line, value=first.before, right=right)
    return None
