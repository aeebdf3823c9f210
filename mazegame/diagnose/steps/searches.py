"""Sorts a run's items into its searches, and works out each item's state and cost by the rules.

An item's state follows from its parent's through `Space.attempt`, so the program's own way of writing keys or
breaks never needs decoding.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from mazegame.diagnose.cells.following import Store, WatchedRun
from mazegame.diagnose.cells.solved_maze import SolvedMaze
from mazegame.diagnose.steps.conditions import Conditions, Test
from mazegame.diagnose.steps.values import Values
from mazegame.explain.trace import Place
from mazegame.i18n import translatable
from mazegame.model.rules.limit import TOO_LATE
from mazegame.model.tiles import OUTSIDE, Ruling
from mazegame.solver.breadth_first import spread_from
from mazegame.solver.space import Space
from mazegame.trace.frontiers import END_OF_RUN, Item
from mazegame.work import never_cancel

Origin = Literal["start", "exit", "danger", "elsewhere"]
Costs = dict[int, int]  # by state
NO_SUCH_MOVE = Ruling(translatable("no move leads there"))


class Neighbour(NamedTuple):
    """Where one move leads. `price` is the cost of the move, and `cost` the total."""

    place: Place
    ruling: Ruling
    state: int  # 0 if there is none
    cost: int
    price: int


@dataclass
class Visit:
    """An item as the rules see it. It has several states if different moves lead to its cell."""

    search: ProgramSearch
    costs: Costs
    prices: set[int] = field(default_factory=set)  # of the moves that lead to it
    refusal: Ruling | None = None  # why the rules do not allow it

    @property
    def cost(self) -> int:
        return min(self.costs.values(), default=0)


@dataclass(eq=False)
class ProgramSearch:
    """One of the program's searches. It may have one for the fire, or one from each end."""

    origin: Origin
    solved: SolvedMaze
    space: Space
    items: list[Item] = field(default_factory=list)
    roots: set[Place] = field(default_factory=set)
    least: Costs = field(default_factory=dict)
    began: int = END_OF_RUN  # the time of its first take

    @property
    def goals(self) -> set[Place]:
        return self.solved.starts if self.origin == "exit" else self.solved.exits

    @property
    def has_unit_costs(self) -> bool:
        return self.space.prices == {1}

    def is_goal(self, place: Place, state: int) -> bool:
        return bool(state and place in self.goals and self.space.may_end[state // self.space.size])

    def includes(self, root: Item) -> bool:
        """A start that is added late still belongs to this search. One that is added again begins another."""
        is_again = root.place in self.roots or self.origin == "elsewhere"
        return self.solved.rules.counts_regions or not (self.began < root.add.time and is_again)

    def attempts(self, costs: Costs) -> Iterator[Neighbour]:
        """Every move from these states, allowed or not."""
        for state, cost in costs.items():
            for move in self.space.moves_from(state):
                ruling, target, after, price = self.space.attempt(state, move, cost + 1)
                yield Neighbour(self.solved.place_of(target), ruling, after or 0, cost + price, price)

    def neighbours(self, costs: Costs) -> list[Neighbour]:
        return [each for each in self.attempts(costs) if each.ruling.allows]

    def ways_to(self, place: Place, costs: Costs) -> list[Neighbour]:
        """Free jumps may follow the move, since programs add all the portals of a letter at once."""
        ways = [*self.attempts(costs)]
        if self.space.has_leaps and self.space.landing:
            seen = {way.state for way in ways}
            for way in ways:
                for onward in self.attempts({way.state: way.cost}) if way.state else ():
                    if onward.state not in seen and not onward.price:
                        seen.add(onward.state)
                        ways.append(onward._replace(price=way.price))
        return [way for way in ways if way.place == place]

    def root_visit(self, place: Place) -> Visit:
        cell, space = self.solved.cell(place), self.space
        if cell is None:
            return Visit(self, {}, refusal=OUTSIDE)
        tile = space.maze.tile_at(cell)
        if not tile.entering.allows and self.origin != "danger":
            return Visit(self, {}, refusal=tile.entering)
        first = int(space.first_mode[space.maze.tiles[cell]])
        return Visit(self, {space.state_of(cell, first + mode): 0 for mode in space.modes.at_start})

    def next_visit(self, costs: Costs, start: Place, end: Place) -> Visit:
        if start == end:  # a slide that goes nowhere
            return Visit(self, {state: cost + 1 for state, cost in costs.items()}, {1})
        ways, refusal = self.ways_to(end, costs), None
        if allowed := [way for way in ways if way.ruling.allows]:
            ways = allowed
        elif self.solved.cell(end) is None:
            refusal = OUTSIDE
        else:
            refusal = ways[0].ruling if ways else NO_SUCH_MOVE
        cheapest = {way.state: way.cost for way in sorted(ways, key=lambda way: -way.cost) if way.state}
        prices = {way.price for way in ways if cheapest.get(way.state, way.cost) == way.cost}
        if self.space.has_leaps:  # a portal may be walked to as well
            prices |= {way.price for way in ways}
        return Visit(self, cheapest, prices, refusal)


def keep_least(least: Costs, costs: Costs) -> None:
    least.update({state: min(cost, least.get(state, cost)) for state, cost in costs.items()})


class RunAnalysis:
    """The searches of one run, and the visit that each item stands for."""

    def __init__(self, run: WatchedRun) -> None:
        self.run, self.solved = run, run.solved
        self.searches: list[ProgramSearch] = []
        self.visits: dict[Item, Visit] = {}
        #: Cheaper ways to a cell that is waiting already, which are only written to a table.
        self.relaxed: defaultdict[Item, list[Neighbour]] = defaultdict(list)
        moments: list[tuple[int, int, Item | Store]] = [(item.add.time, 0, item) for item in run.items]
        moments += [(item.take.time, 1, item) for item in run.items if item.take]
        moments += [(store.event.time, 2, store) for store in run.stores if not store.item]
        for _, is_take, subject in sorted(moments, key=lambda moment: moment[:2]):
            if isinstance(subject, Store):
                self._relax(subject)
            elif is_take:
                self._take(self.visits[subject])
            else:
                self._add(subject)

    @property
    def runners(self) -> list[ProgramSearch]:
        """The searches that are not for the fire or the like."""
        return [search for search in self.searches if search.origin != "danger"]

    @cached_property
    def skipped_start(self) -> Place | None:
        """The start or exit, if the program makes the first move by hand and begins with its neighbours."""
        solved = self.solved
        roots = {item.place for item in self.run.items if not item.parent} - {*solved.sources}
        if len(solved.starts) != 1 or solved.rules.covers_all or roots <= solved.landmarks:
            return None
        ends = [*solved.starts, *(solved.exits & solved.landmarks)]
        return next((end for end in ends if all(solved.is_move(end, each) for each in roots)), None)

    @cached_property
    def refusals(self) -> set[str]:
        """The reasons for which the rules refuse items."""
        return {visit.refusal.words for visit in self.visits.values() if visit.refusal}

    @cached_property
    def ignored_refusals(self) -> set[str]:
        """Likewise, of the items that the program goes on to expand."""
        return {visit.refusal.words for item, visit in self.visits.items() if visit.refusal and item.children}

    @cached_property
    def lacks_one_cell(self) -> bool:
        return len({item.place for item in self.run.items}) + 1 == int(self.solved.maze.open_cells.sum())

    def is_used(self, item: Item) -> bool:
        """False for an item that the rules refuse and the program does not expand."""
        return not self.visits[item].refusal or bool(item.children)

    def cost_found(self, search: ProgramSearch, *, on_sight: bool) -> int | None:
        """The least cost at which `search` comes to a goal or, if `on_sight`, sees one."""
        costs = []
        for item in search.items:
            visit = self.visits[item]
            costs += [cost for state, cost in visit.costs.items() if search.is_goal(item.place, state)]
            if item.take and (on_sight or item in self.relaxed):
                seen = search.neighbours(visit.costs)
                costs += [each.cost for each in seen if search.is_goal(each.place, each.state)]
        return min(costs, default=None)

    def _add(self, item: Item) -> None:
        if item.parent and (parent := self.visits.get(item.parent)):
            visit = parent.search.next_visit(parent.costs, item.parent.place, item.place)
        elif self.skipped_start and item.place not in self.solved.sources:
            search = self._search_from(item)
            visit = search.next_visit(
                search.root_visit(self.skipped_start).costs, self.skipped_start, item.place
            )
        else:
            visit = self._search_from(item).root_visit(item.place)
        self.visits[item] = visit
        visit.search.items.append(item)
        visit.search.began = min(visit.search.began, item.taken_at)
        if self.is_used(item):
            keep_least(visit.search.least, visit.costs)

    def _take(self, visit: Visit) -> None:
        """An item that carries no cost goes on from the best that the program knows for its cell."""
        if not visit.search.has_unit_costs or self.relaxed:
            visit.costs = {state: visit.search.least.get(state, cost) for state, cost in visit.costs.items()}

    def _relax(self, store: Store) -> None:
        if store.current and store.value is not None and (visit := self.visits.get(store.current)):
            for way in visit.search.ways_to(store.place, visit.costs):
                if way.ruling.allows and way.cost < visit.search.least.get(way.state, 0):
                    self.relaxed[store.current].append(way)
                    visit.search.least[way.state] = way.cost

    def _search_from(self, root: Item) -> ProgramSearch:
        origin, space = self._origin(root.place), self.solved.space
        search = next((each for each in reversed(self.searches) if each.origin == origin), None)
        if search is None or not search.includes(root):
            if spread := self.solved.sources.get(root.place):
                space = spread_from(space.maze, spread.sources, spread.stopped_by, never_cancel).space
            search = ProgramSearch(origin, self.solved, space)
            self.searches.append(search)
        search.roots.add(root.place)
        return search

    def _origin(self, place: Place) -> Origin:
        if place in self.solved.sources:
            return "danger"
        place = self.skipped_start or place
        if place in self.solved.starts or self.solved.rules.counts_regions:
            return "start"
        return "exit" if place in self.solved.exits else "elsewhere"


class SearchStyle:
    """What all the runs show of how the program searches. A right program need not be the textbook's."""

    def __init__(self, runs: Sequence[RunAnalysis], values: Values) -> None:
        self.runs, self.shown, self.values = runs, runs[-1], values
        self.conditions = Conditions(
            [each.run for each in runs], values.outline, reports_operands=values.language != "python"
        )

    @cached_property
    def checked_later(self) -> set[str]:
        """The refusals that the program deals with later: when it takes the cell, or at the exit."""
        others = self.runs[:-1]
        refused = {words for each in others for words in each.refusals}
        ignored = {words for each in self.runs for words in each.ignored_refusals}
        checked = (refused - ignored) | {TOO_LATE.words}
        for each in self.runs:
            for spread in each.solved.space.spreads:
                is_harmless = (
                    each in others
                    and each.runners != each.searches
                    and each.run.is_nearly_right
                    and spread.first.words in each.ignored_refusals
                )
                if is_harmless or self.tests_danger_later:
                    checked |= {spread.first.words, spread.tied.words, spread.tile.entering.words}
        return checked

    def of_danger(self, tests: list[Test]) -> list[Test]:
        """The tests whose line names one of the `danger_tables`."""
        code = self.values.code
        return [each for each in tests if self.danger_tables & {*re.findall(r"\w+", code[each.event.line])}]

    @cached_property
    def danger_tables(self) -> set[str]:
        """Those that the search for the fire or the like writes to."""
        stores = ((store, each.visits) for each in self.runs for store in each.run.stores)
        return {
            store.table
            for store, visits in stores
            if store.item and visits[store.item].search.origin == "danger"
        }

    @cached_property
    def tests_danger_later(self) -> bool:
        """Whether it first walks without regard to the fire, and compares with its table afterwards."""
        first, guards = max(self.runs, key=lambda each: len(each.searches)), self.conditions.guards
        moves = [item for item in first.run.items if item.parent]
        burning = {item.add.line for item in moves if first.visits[item].search.origin == "danger"}
        walking = [item for item in moves if first.visits[item].search.origin != "danger"][:1]
        lines = burning | {item.add.line for item in walking}
        return any(
            test.kind == "test"
            and self.danger_tables & {*re.findall(r"\w+", test.name)}
            and not any(guards(test, line) for line in lines)
            and all(test.line > line for line in lines)
            for item in walking
            for test in first.run.events[item.add.time :]
        )

    @cached_property
    def adding_lines(self) -> Counter[int]:
        """How many neighbours each line adds."""
        return Counter(item.add.line for each in self.runs for item in each.run.items if item.parent)

    @cached_property
    def active_lines(self) -> set[int]:
        """Those that have an event in some run."""
        return {event.line for each in self.runs for event in each.run.events}

    @cached_property
    def stops_on_sight(self) -> bool:
        """Whether it answers when it sees the exit, without adding it."""
        return any(
            each.cost_found(search, on_sight=False) is None
            and each.cost_found(search, on_sight=True) is not None
            for each in self.runs
            for search in each.runners
            if each.run.is_nearly_right
            or (not each.run.denies_a_way and any(store.place in search.goals for store in each.run.stores))
            or self.conditions.ends_on_seeing(each.run)
        )

    @cached_property
    def corrects_itself(self) -> bool:
        """Whether it goes on from a state again once it has a cheaper way there. Then any order will do."""
        for each in self.runs:
            expanded: dict[tuple[ProgramSearch, int | Place], int] = {}
            for item in (item for item in each.run.taken if item.children):
                visit = each.visits[item]
                for state, cost in visit.costs.items():
                    key = item.place if each.solved.rules.turn_cost else state  # it may keep no headings
                    if cost < expanded.setdefault((visit.search, key), cost):
                        return True
        return False

    @cached_property
    def stops_at_last_cell(self) -> bool:
        """The same, for the last cell of a problem in which every cell must be reached."""
        right = (each for each in self.runs if each.run.is_nearly_right and each.solved.solution.reachable)
        return any(each.lacks_one_cell for each in right)

    @cached_property
    def is_one_search(self) -> bool:
        """Whether a single search gives the answer, so that it must keep all the rules."""
        for each in self.runs:
            space, origins = each.solved.space, [search.origin for search in each.runners]
            may_reverse = not (space.deadlines or space.landing or each.solved.objects)
            if origins not in ([], ["start"]) and not (may_reverse and origins == ["exit"]):
                return False
            is_right = each.run.is_nearly_right and not each.ignored_refusals
            if is_right and space.modes.count > 1 and not self.has_answer(each):
                return False
        return True

    @cached_property
    def walks_whole_routes(self) -> bool:
        """Whether one search comes all the way from the start, though there may be many, one for each try."""
        if self.is_one_search:
            walls = (each.solved.openness(item.place) == 0 for each in self.runs for item in each.run.items)
            # With a sword in hand, the rest of the way may be a formula.
            return not (self.shown.solved.may_cross_walls and self.shown.solved.objects) or any(walls)
        if all([search.origin for search in each.runners] == ["start", "exit"] for each in self.runs):
            # Two searches that meet in a wall never go on from one.
            firsts = ((each.solved, item) for each in self.runs for item in each.runners[0].items)
            return any(solved.openness(item.place) == 0 and item.children for solved, item in firsts)
        return all(
            {search.origin for search in each.runners} == {"start"}
            and (not each.run.is_nearly_right or self.has_answer(each))
            for each in self.runs
        ) and any(len(each.runners) > (2 if each.solved.objects else 1) for each in self.runs)

    def has_answer(self, analysis: RunAnalysis) -> bool:
        """Whether the search itself comes to the right result, whatever is printed."""
        solved, right = analysis.solved, analysis.solved.solution
        if solved.rules.covers_all or not analysis.runners:
            return solved.rules.covers_all or not right.reachable
        search = analysis.runners[0]
        alike = (each for each in analysis.runners if each.origin == search.origin)
        costs = [analysis.cost_found(each, on_sight=self.stops_on_sight) for each in alike]
        found = min((cost for cost in costs if cost is not None), default=None)
        if found is None or right.cost is None:
            is_refused_later = bool(solved.rules.limit) and found not in analysis.run.wrong_numbers
            return right.cost is None and (found is None or is_refused_later)
        pays_other_cells = search.origin == "exit" and not search.has_unit_costs
        return found == right.cost or pays_other_cells or not solved.asks_distance
