"""Says why a program leaves a right route. Advice rests on what the program was seen to do."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from mazegame.diagnose.steps.routes import Parting, overtaking, rival_of, route_to
from mazegame.diagnose.steps.searches import ProgramSearch, SearchStyle
from mazegame.diagnose.steps.values import OR_ELSEWHERE
from mazegame.explain.trace import Kind, Phrase, Place
from mazegame.i18n import translatable
from mazegame.trace.events import Event
from mazegame.trace.frontiers import ADDS_AT_FRONT, END_OF_RUN, Item, in_take_order

_UNTIL_EMPTY = re.compile(r"while\W*(?:not |len\()?\w+(?:\.\w+\(\))?\W*(?:[>=]\s*0)?\W*$")
_ENOUGH_MOVES = 6  # to tell from the adds alone that a direction is never tried


class Fault(NamedTuple):
    """A step that no right search could make."""

    time: int
    kind: Kind
    line: int | None
    place: Place | None
    phrases: tuple[Phrase, ...]
    decided_at: int | None = None  # the time of the `if` that caused it


def fault_at(parting: Parting, style: SearchStyle) -> Fault:
    item, cell = parting.item, parting.neighbour.place
    is_order = not style.corrects_itself and (not item.take or style.conditions.ever_tries(item.place, cell))
    if is_order and not _gives_way(item, style) and (overtaken := overtaking(parting, style)):
        return _out_of_order(*overtaken, parting, style)
    if item.take:
        what, (why, test) = [*_what_is_missed(parting, style)], _why_missed(parting, style)
        phrases = [*what, *_other_searches(item, cell, style), *(why or _number_reached(parting, style))]
        if test and len(what) == 1:  # a test that cannot tell two arrivals apart is at fault itself
            phrases.append(OR_ELSEWHERE)
        if style.shown.visits[item].search.origin == "danger":
            phrases.insert(0, Phrase(translatable("This is its search that spreads the danger.")))
        return Fault(item.done_at - 1, "missed-neighbour", None, cell, tuple(phrases), test and test.time)
    text = translatable("It never goes on from {current}, and so never adds {cell}.")
    phrases = [Phrase(text, current=item.place, cell=cell)]
    taken = in_take_order(style.shown.visits[item].search.items)
    if item.parent and any(each.place == item.place for each in taken):
        text = translatable("It adds {current} more than once, but never takes the one from {source}.")
        phrases = [Phrase(text, current=item.place, source=item.parent.place)]
    for last in taken[-1:]:
        phrases += why_stopped(last, item, style)
    return Fault(END_OF_RUN, "missed-neighbour", None, cell, tuple(phrases))


def _gives_way(item: Item, style: SearchStyle) -> bool:
    """Whether it is dropped beside a cheaper visit to its cell. That would happen in any order."""
    visits = style.shown.visits
    others = (each for each in visits[item].search.items if each.place == item.place and each.children)
    return not item.children and any(visits[each].cost < visits[item].cost for each in others)


def why_stopped(last: Item, waiting: Item, style: SearchStyle) -> list[Phrase]:
    """The test that ended the search in the turn of `last`, or else the search's own loop."""
    if decision := [*_last_decision(last, style.adding_lines, style)]:
        return decision
    outline, code = style.values.outline, style.values.code
    loops = outline.loops_around((last.take or last.add).line, Counter())
    loop = next((line for line in loops if "while" in code[line]), next(iter(loops), None))
    if not loop or last.is_call:
        return []
    tests = (each.event for each in reversed(style.conditions.tests(last)))
    test = next((each for each in tests if loop in outline.loops_around(each.line, Counter())), None)
    if test and outline.jumps_out(test.line):
        return [*_going_no_further(test, style)]
    text = translatable("The loop at line {line} ends before {cell} has had its turn.")
    return [] if _UNTIL_EMPTY.search(code[loop]) else [Phrase(text, line=loop, cell=waiting.place)]


def _out_of_order(item: Item, waiting: Item | None, parting: Parting, style: SearchStyle) -> Fault:
    visits, take, first = style.shown.visits, item.take or item.add, style.shown.solved.first_distance
    nearer, least = parting.neighbour.place, parting.neighbour.cost
    if waiting:
        nearer, least = waiting.place, visits[waiting].cost
    if nearer == item.place:
        text = translatable(
            "Line {line} takes {cell}, at distance {cost}, though its distance can be {least}."
        )
    else:
        text = translatable(
            "Line {line} takes {cell}, at distance {cost}, while {nearer} waits at distance {least}."
        )
    cost, cell = visits[item].cost + first, parting.neighbour.place
    phrases = [Phrase(text, line=take.line, cell=item.place, cost=cost, nearer=nearer, least=least + first)]
    phrases += filter(None, [_why_out_of_order(item, nearer, visits[item].search)])
    if test := style.conditions.turning_away(parting.item, cell):
        text = translatable("Later, line {line} turns the cheaper way to {cell} away.")
        phrases.append(Phrase(text, line=test.line, cell=cell))
    return Fault(take.time, "out-of-order", take.line, item.place, tuple(phrases))


def _why_out_of_order(item: Item, nearer: Place, search: ProgramSearch) -> Phrase | None:
    if any(each.place == nearer and not each.parent and each.add > item.add for each in search.items):
        return Phrase(translatable("Add every start before the first cell is taken."))
    if item.is_call:
        return Phrase(translatable("Recursion goes deep first. A queue takes the nearest cell first."))
    take = item.take or item.add
    waiting = [each for each in search.items if each.add < take and each.taken_at >= take.time]
    taken = in_take_order(search.items)
    if item is waiting[0] and not search.has_unit_costs and all(a.add < b.add for a, b in pairwise(taken)):
        text = translatable(
            "A plain queue is in order only if all moves cost the same. Take the cheapest first."
        )
        return Phrase(text)
    is_javas_push = item.add.name == "push" and take.name.startswith(("poll", "remove"))
    if item.add.name in ADDS_AT_FRONT or is_javas_push:
        text = translatable("Line {line} added it with {method}, at the end that cells are taken from.")
        return Phrase(text, line=item.add.line, method=item.add.name)
    if item is waiting[-1] and all(a.children[-1:] in ([], [b]) for a, b in pairwise(taken)):
        text = translatable("{method} takes the newest cell, as from a stack. Take the oldest.")
        return Phrase(text, method=take.name)
    return None


def _what_is_missed(parting: Parting, style: SearchStyle) -> Iterator[Phrase]:
    (item, neighbour), visits = parting, style.shown.visits
    space, first = visits[item].search.space, style.shown.solved.first_distance
    rival, current, cell = rival_of(parting, style), item.place, neighbour.place
    known = visits[rival].costs.get(neighbour.state) if rival else None
    if rival is None or not visits[rival].costs or style.shown.solved.rules.counts_regions:
        text = translatable("It moves on from {current} without adding {cell}.")
        if item.done_at == END_OF_RUN:
            text = translatable("Its search ends at {current} without adding {cell}.")
        yield Phrase(text, current=current, cell=cell)
    elif known is not None:
        text = translatable(
            "It moves on from {current} without giving {cell} the distance {cost}, in place of {known}."
        )
        yield Phrase(text, current=current, cell=cell, cost=neighbour.cost + first, known=known + first)
    else:
        text = translatable(
            "It moves on from {current} without adding {cell}, which is new in this state: {mode}."
        )
        yield Phrase(text, current=current, cell=cell, mode=space.modes.title(neighbour.state // space.size))
        text = translatable("It came there before from {cell}, in another state: {mode}.")
        mode = space.modes.title(min(visits[rival].costs) // space.size)
        yield Phrase(text, cell=(rival.parent or rival).place, mode=mode)


def _number_reached(parting: Parting, style: SearchStyle) -> Iterator[Phrase]:
    """Conditions are not recorded to the end of a long run, which may have outgrown one of its numbers."""
    cost = parting.neighbour.cost + style.shown.solved.first_distance
    for number in range(max(cost - parting.neighbour.price - 1, style.shown.solved.least_cap + 1), cost + 2):
        if line := style.values.line_with(number):
            text = translatable(
                "Distances have grown to about the {value} at line {line}. Is that meant as infinity?"
            )
            yield Phrase(text, line=line, value=number)
            return


def _other_searches(item: Item, cell: Place, style: SearchStyle) -> Iterator[Phrase]:
    """With a search for each wall, a wall that none of them opens may be the fault of the loop over them."""
    shown = style.shown
    if style.is_one_search or not style.walks_whole_routes or shown.solved.openness(cell) > 0:
        return
    calls = Counter(event.line for each in style.runs for event in each.run.events if event.kind == "call")
    calls.update(style.values.recording.lines)
    lines = style.values.outline.loops_around(route_to(item)[0].add.line, calls)
    if lines and all(each.place != cell for each in shown.run.items):
        text = translatable("Nor does any other search that the loop at line {line} starts.")
        yield Phrase(text, line=lines[0])


def _why_missed(parting: Parting, style: SearchStyle) -> tuple[list[Phrase], Event | None]:
    """With the `if` that turned the neighbour away, if there is one."""
    item, cell, conditions = parting.item, parting.neighbour.place, style.conditions
    if test := conditions.turning_away(item, cell):
        if test.values == [1]:
            text = translatable("Line {line} turns it away, since {condition} is true.")
        else:
            text = translatable("Line {line} turns it away, since {condition} is false.")
        why = Phrase(text, line=test.line, condition=f"`{test.name}`")
        return [why, *style.values.of_condition(test, style.shown.run.events, cell)], test
    return [*_why_untried(item, cell, style)], None


def _why_untried(item: Item, cell: Place, style: SearchStyle) -> Iterator[Phrase]:
    """For a neighbour that no `if` is known to turn away."""
    conditions, outline = style.conditions, style.values.outline
    tests, alike = conditions.tests(item), _adding_alike(item.place, cell, style)
    if own := [each.event.line for each in tests if each.place == cell]:
        line = [line for line in own if outline.loop_of(line) == outline.loop_of(own[0])][-1]
        yield Phrase(translatable("It tests that cell at line {line}, and no add follows."), line=line)
        return
    for line in (each.add.line for each in item.children[-1:] if each.is_call):
        if outline.loop_of(line) and style.values.code[line].split()[:1] == ["return"]:
            yield Phrase(translatable("Line {line} returns, and so skips the other neighbours."), line=line)
            return
    adding = alike or style.adding_lines
    lines = adding or outline.spreading_lines()
    guards = (each for each in tests if any(conditions.guards(each.event, line) for line in lines))
    made_at = [(), *(each.made_at for each in guards if each.made_at)][-1]
    reaches = [sorted(map(abs, each)) for each in style.shown.solved.offsets]
    has_all_turns = made_at and tests[-1].turn + 1 >= reaches.count(sorted(_reach(item.place, cell)))
    is_known = made_at or style.adding_lines.total() >= _ENOUGH_MOVES
    if is_known and not conditions.ever_tries(item.place, cell):
        line = made_at[0] if made_at else max(adding, key=adding.__getitem__)
        if not alike and (idle := [*_idle_add(style)]):
            yield from idle
            return
        yield Phrase(translatable("It is never seen to try that direction."))
        yield from [*style.values.wrong_lists(line, style.shown.solved)] or [
            working_out(made_at) if has_all_turns else _maker_of_moves(item, line, style)
        ]
    elif decision := [*_last_decision(item, adding, style)]:
        yield from decision
    elif style.shown.solved.space.landing:
        yield from _slide(item, style)
    elif has_all_turns:
        yield working_out(made_at)


def working_out(lines: tuple[int, ...]) -> Phrase:
    """The row and the column may have a line each."""
    if len(lines) == 1:
        return Phrase(translatable("Line {line} works out the neighbours."), line=lines[0])
    text = translatable("Lines {line} to {other_line} work out the neighbours.")
    return Phrase(text, line=lines[0], other_line=lines[-1])


def _idle_add(style: SearchStyle) -> Iterator[Phrase]:
    """Where no move of a kind is ever made, the line for that kind may never run."""
    spreading = style.values.outline.spreading_lines()
    idle = [line for line in spreading if line not in style.active_lines]
    if idle and len(spreading) > 1:
        yield Phrase(translatable("Line {line} is never seen to add a cell."), line=idle[-1])
        yield from style.values.why_not(idle[-1], style.shown.run.events)


def _maker_of_moves(item: Item, line: int, style: SearchStyle) -> Phrase:
    loops = style.values.outline.loops_around(line, Counter())
    if loops and (item.is_call or loops[0] > (item.take or item.add).line):
        return Phrase(translatable("The loop at line {line} goes through its moves."), line=loops[0])
    return Phrase(translatable("Line {line} makes other moves."), line=line)


def _slide(item: Item, style: SearchStyle) -> Iterator[Phrase]:
    """A loop within the loop over the directions."""
    outline = style.values.outline
    searching = outline.loops_around((item.take or item.add).line, Counter())
    nests = (outline.loops_around(line, Counter()) for line in sorted(style.active_lines))
    loops = max((each for each in nests if searching and searching[0] in each), key=len, default=[])
    if len(loops) > len(searching) + 1 and not style.shown.solved.space.has_leaps:
        yield Phrase(translatable("The loop at line {line} decides where a slide ends."), line=loops[0])


def _adding_alike(start: Place, end: Place, style: SearchStyle) -> Counter[int]:
    """The lines that make the moves most like this one. Steps, jumps and stairs may each have their own."""
    items = (item for run in style.runs for item in run.run.items)
    moves = [(item.add.line, _reach(item.parent.place, item.place)) for item in items if item.parent]
    own = _reach(start, end)
    along = Counter(line for line, reach in moves if reach == own)
    return along or Counter(line for line, reach in moves if sorted(reach) == sorted(own))


def _reach(start: Place, end: Place) -> list[int]:
    return [abs(there - here) for here, there in zip(start, end, strict=True)]


def _last_decision(item: Item, adding: Counter[int], style: SearchStyle) -> Iterator[Phrase]:
    """The `if` that kept the `adding` lines from `item`'s neighbours, if it went otherwise than usual."""
    if not (test := style.conditions.giving_up(item, adding)):
        return
    outline = style.values.outline
    loop = outline.loop_of(test.line)
    lines = [each.event.line for each in style.conditions.tests(item)]
    is_for_each_move = loop and (item.is_call or loop > (item.take or item.add).line)
    if not is_for_each_move or outline.jumps_out(test.line):
        yield from _going_no_further(test, style)
    elif not item.children and {line for line in lines if outline.loop_of(line) == loop} == {test.line}:
        yield Phrase(translatable("Line {line} lets no neighbour through."), line=test.line)


def _going_no_further(test: Event, style: SearchStyle) -> Iterator[Phrase]:
    if test.values == [1]:
        text = translatable("It goes no further once {condition} is true at line {line}.")
    else:
        text = translatable("It goes no further once {condition} is false at line {line}.")
    yield Phrase(text, line=test.line, condition=f"`{test.name}`")
    yield from style.values.of_condition(test, style.shown.run.events)
    yield OR_ELSEWHERE
