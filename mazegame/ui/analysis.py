"""Keeps a tab's search, playback, question and guess in step with its maze."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from mazegame.draw.replay import Replay, RivalReplay
from mazegame.draw.scene import Scene
from mazegame.draw.storyboard import NO_HIGHLIGHTS, BoardLayout, Highlights, Storyboard
from mazegame.draw.trace_replay import YOUR_PROGRAM, TraceReplay, TraceStoryboard
from mazegame.editor.guess import Guess, Waypoint
from mazegame.editor.playback import Playback
from mazegame.editor.quiz import Quiz
from mazegame.editor.walk import Walk
from mazegame.explain.timeline import Timeline
from mazegame.explain.trace import Trace
from mazegame.i18n import language_code, tr, translatable
from mazegame.model.conventions import Conventions
from mazegame.model.maze import Maze
from mazegame.model.rules import Rules
from mazegame.problems import PROBLEMS, misfit
from mazegame.problems.limits import expected_output
from mazegame.problems.outputs import first_distance
from mazegame.solver import Search
from mazegame.solver.loops import is_compiled, load_machine_code
from mazegame.solver.methods import BFS, METHODS
from mazegame.solver.record import Record
from mazegame.solver.search import COMPILE_FROM, COMPILE_ONCE_FROM
from mazegame.solver.space import count_states
from mazegame.storage.settings import Settings
from mazegame.ui.jobs import Derived, Jobs
from mazegame.ui.questions.questions import QUESTIONS, QuestionAnswer
from mazegame.ui.view.board_choice import BoardChoice
from mazegame.work import Checkpoint

_QUICK_STATES = 42_000  # of plain BFS; any other search is several times slower for each
QUICK_QUESTION = 1_000


@dataclass(frozen=True)
class Solution:
    replay: Replay
    judge_output: str | None

    @staticmethod
    def of(maze: Maze, stop: str, method: str | None, case: int, checkpoint: Checkpoint) -> "Solution":
        search = Search(maze, checkpoint, method=method)
        right = Search(maze, checkpoint) if search.misses_costs else search
        return Solution(
            Replay(Timeline(search, stop, checkpoint, right.cost), checkpoint), expected_output(right, case)
        )


def fits_in_a_frame(maze: Maze, method: str | None) -> bool:
    is_plain = maze.is_basic and method is None and replace(maze.rules, order=(), breaks=0) == Rules()
    return count_states(maze) * (1 if is_plain else 8) <= _QUICK_STATES


def in_own_order(maze: Maze, settings: Settings) -> Maze:
    """`maze` with its neighbours tried as in the learner's code."""
    return maze.replace(rules=replace(maze.rules, order=settings.order))


def is_same_input(one: Maze, other: Maze) -> bool:
    """Whether a program would get the same input. The order of neighbours is not part of it."""
    return one == other.replace(rules=replace(other.rules, order=one.rules.order))


class Analysis:
    def __init__(self, jobs: Jobs, settings: Settings, maze: Maze) -> None:
        self.playback = Playback()
        self.question: str | None = None
        self.faulty_search: Callable[[Maze], Record] | None = None  # a model of a bug, to replay beside BFS
        self.runs_alone = False  # the learner's run, without the right search beside it
        self._run: TraceReplay | None = None
        self._run_fits = False
        self.boards = BoardChoice()
        self.method: str | None = None  # None is the simplest that is right
        self.case_number = self._case_shown = 1
        self.guess: Guess | None = None
        self.practice: Walk | Quiz | None = None
        self.faded: Scene | None = None  # the last wave, until the next search is ready
        self._jobs, self._settings, self.maze = jobs, settings, maze
        # As of the last search, so that the boards hold still until the next is ready.
        self._last_method, self._obstacle, self._followed = BFS.title, "", 0
        self._guessed: list[Waypoint] = []
        self._solution, self._answer = Derived[Solution](jobs), Derived[QuestionAnswer](jobs)

    @property
    def solution(self) -> Solution | None:
        return self._solution.value

    @property
    def refusal(self) -> str:
        return str(self._solution.error or "")

    @property
    def answer(self) -> QuestionAnswer | None:
        return self._answer.value

    @property
    def reply(self) -> str:
        """The answer to the current question, in words."""
        return self._obstacle or (self.answer.words if self.answer else tr("Working…"))

    @property
    def conventions(self) -> Conventions:
        settings = self._settings
        distances_from = (
            first_distance(self.maze) if settings.distances_from is None else settings.distances_from
        )
        floor_rows = self.maze.floor_rows if self.maze.rules.floors > 1 else 0
        own = Conventions(
            settings.coordinates_from, distances_from, settings.numbers, settings.stop, floor_rows
        )
        return self.run.trace.counting(own) if self.run else own

    @property
    def walking(self) -> bool:
        return isinstance(self.practice, Walk)

    @property
    def concealed(self) -> bool:
        """Whether a walk is holding the answer back."""
        return self.walking and not self.playback.at_end

    @property
    def hides_queue(self) -> bool:
        """Whether the queue would answer the question that is being asked."""
        return isinstance(self.practice, Quiz) and self.practice.hides_queue

    @property
    def run(self) -> TraceReplay | None:
        """The learner's run, unless the maze has changed or a question or practice is on."""
        return self._run if self._run_fits and not (self.question or self.practice) else None

    def show_run(self, trace: Trace | None) -> None:
        self._run = TraceReplay(trace) if trace else None
        self._run_fits = bool(self._run and is_same_input(self._run.maze, self.maze))
        if trace:
            self.ask(None)
            self.practice = None
            self._settings.folded[:] = [each for each in self._settings.folded if each != "code"]

    @property
    def rival_name(self) -> str:
        """The search that plays beside the maze's own, if any."""
        if self.run:
            return YOUR_PROGRAM
        if self.faulty_search and not misfit(self.maze):
            return translatable("A model of the bug")
        return QUESTIONS[self.question].rival if self.question and self._may_ask else ""

    @property
    def modes_shown(self) -> int | str:
        """One mode, "together" or "apart"."""
        if self.rival_name or self.walking or self.question:
            return self.boards.modes_shown(self.maze, "together")
        if self.practice:
            return self.boards.modes_shown(self.maze, self._mode_in_hand)
        has_begun = self.playback.playing or self.playback.position > 0
        return self.boards.modes_shown(self.maze, "apart" if has_begun else "together")

    @property
    def _mode_in_hand(self) -> int | str:
        """A quiz shows the one board that its question is about, large enough for the letters."""
        timeline, moment = self.playback.timeline, self.playback.moment
        if not (timeline and moment) or moment.traced:
            return "together"
        return timeline.record.mode_of(moment.current or 0) if timeline.entered else 0

    @property
    def floors_shown(self) -> int | str:
        """One floor, or "apart"."""
        return self.boards.floors_shown(self.maze)

    def switch_boards(self) -> None:
        self.boards.modes = "apart" if self.modes_shown == "together" else "together"
        self.boards.held = None

    def climb(self, by: int) -> None:
        shown = self.floors_shown
        self.boards.floors = max(0, shown + by) if isinstance(shown, int) else 0

    @property
    def layout(self) -> BoardLayout:
        floor, is_alone = self.floors_shown, self.run and self.runs_alone
        boards = [] if is_alone else self.boards.mode_boards(self.maze, self.modes_shown)
        floors = [floor] if isinstance(floor, int) else range(self.maze.rules.floors)
        return BoardLayout(boards, floors, self.method_name, self.rival_name)

    @property
    def method_name(self) -> str:
        return tr(METHODS[self.method].title if self.method else self._last_method)

    @property
    def storyboard(self) -> Storyboard | None:
        if self.solution and self.run:
            return TraceStoryboard(self.solution.replay, self.conventions, self.layout, run=self.run)
        highlights = self.answer.highlights if self.answer else NO_HIGHLIGHTS
        return (
            Storyboard(self.solution.replay, self.conventions, self.layout, highlights)
            if self.solution
            else None
        )

    @property
    def _may_ask(self) -> bool:
        """While the answer is hidden, only a search played side by side may be asked for."""
        plays = bool(self.question and QUESTIONS[self.question].rival)
        return not self._obstacle and (plays or not self.concealed)

    def _hold_boards(self, maze: Maze) -> None:
        """An edit must not move the boards under the pointer. They catch up when playback next moves."""
        view = self.playback.position, self.question, id(self.practice), id(self._run), self.case_number
        if maze is not self.maze and self.case_number == self._case_shown:
            self.boards.hold(len(self.boards.mode_boards(self.maze, self.modes_shown)), view)
        self.boards.let_go_unless(view)
        self._case_shown = self.case_number

    def suspend(self) -> None:
        """Let go of the searches, which may be huge. The next `refresh` carries on where this left off."""
        self._solution.clear()
        self._answer.clear()
        self.playback.suspend()
        self.guess = self.faded = None
        if self.practice:
            self.practice.suspend()

    def choose_method(self, method: str | None) -> None:
        self.method = method
        if method and self.question == method:
            self.ask(None)  # or it would run beside itself

    def ask(self, question: str | None) -> None:
        self.question, self.faulty_search, self._obstacle = question, None, ""
        self._answer.clear()
        if question and self.method and QUESTIONS[question].rival == METHODS[self.method].title:
            self.method = None  # or it would run beside itself

    def refresh(self, maze: Maze) -> None:
        """Catch up with `maze`. Cheap when nothing has changed."""
        self._hold_boards(maze)
        if maze is not self.maze:
            self._guessed, self._run_fits = [], bool(self._run and is_same_input(self._run.maze, maze))
        before, stop, self.maze = self.solution, self._settings.stop, maze
        quick = fits_in_a_frame(maze, self.method)
        work = partial(Solution.of, maze, stop, self.method, self.case_number)
        variant = stop, self.method, self.case_number, PROBLEMS.get(maze.problem or "")  # its file may change
        solution = self._solution.get(maze, variant, work, quick=quick, gives_way=not is_compiled())
        # Unless the maze is huge, its first answer comes sooner if numba is loaded afterwards.
        if count_states(maze) >= (COMPILE_FROM if solution else COMPILE_ONCE_FROM):
            self._jobs.prepare(load_machine_code)
        if solution or self.refusal:
            self.faded = None
        elif before and before.replay.maze.shape == maze.shape and (moment := self.playback.moment):
            self.faded = before.replay.faded(moment)
        if solution is not before:
            self.guess = Guess(solution.replay.search, self._guessed) if solution else None
        self.playback.follow(
            solution.replay.timeline if solution else None, self.run.trace if self.run else None
        )
        if solution:
            search = solution.replay.search
            self._last_method = search.method.title
            self._obstacle = QUESTIONS[self.question].obstacle(search) if self.question else ""
            self._follow_floor(solution.replay)
        answer = self._find(solution.replay.search if solution else None)
        self.playback.rival_steps = answer.highlights.rival.steps if answer and answer.highlights.rival else 0
        if solution and self.run and not self.runs_alone:
            self.playback.rival_steps = solution.replay.steps
        self._follow_practice(answer.highlights.rival if answer and self.question else None)

    def _follow_practice(self, rival: Replay | RivalReplay | None) -> None:
        if isinstance(self.practice, Quiz):
            run = self.maze, (self.method, self._settings.stop, self.rival_name)
            self.practice.follow(
                run, rival.record if isinstance(rival, RivalReplay) else None, self.conventions
            )
        elif self.practice:
            self.practice.follow(self.guess)
            if (cell := self.practice.moved_to) and isinstance(self.floors_shown, int):
                self.boards.floors = cell[0] // self.maze.floor_rows

    def _follow_floor(self, replay: Replay) -> None:
        """When one floor is shown at a time, go to the floor of the current step."""
        step, self._followed = self._followed, self.playback.step
        if (
            step == self._followed
            or isinstance(self.floors_shown, str)
            or not (moment := self.playback.moment)
        ):
            return
        if self.run:
            hand = self.run.trace.done(self.playback.step, 0)[:1]
            self.boards.floors = max(hand[0].place[0], 0) if hand else self.boards.floors
        elif moment.traced:
            self.boards.floors = int(replay.route.cells[moment.traced - 1, 0]) // self.maze.floor_rows
        elif moment.current is not None and not self.playback.playing:
            self.boards.floors = replay.record.cell_of(moment.current)[0] // self.maze.floor_rows

    def _find(self, search: Search | None) -> QuestionAnswer | None:
        if search and self.faulty_search and not misfit(search.maze):
            work = partial(_replay_fault, search.maze, self.faulty_search)
            return self._answer.get(search, self.faulty_search, work, quick=False)
        if search and self.question and self._may_ask:
            quick = count_states(search.maze) <= QUICK_QUESTION and self.question != "every-route"
            work = partial(QUESTIONS[self.question].answer, search)
            return self._answer.get(search, (self.question, language_code()), work, quick=quick)
        self._answer.clear()
        return None


def _replay_fault(
    maze: Maze, faulty_search: Callable[[Maze], Record], checkpoint: Checkpoint
) -> QuestionAnswer:
    return QuestionAnswer("", Highlights(rival=RivalReplay(faulty_search(maze), checkpoint)))
