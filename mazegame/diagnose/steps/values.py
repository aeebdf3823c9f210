"""Reads a program's values out of its recording, with the lines that made them.

A term such as `dist[r + 1][c]` is looked up in the recorded variables. Nothing of the program is run.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import groupby, permutations
from types import UnionType
from typing import Any, NamedTuple

from mazegame.diagnose.cells.solved_maze import SolvedMaze
from mazegame.diagnose.outline import READS, Outline
from mazegame.explain.trace import Phrase
from mazegame.i18n import translatable
from mazegame.programs.source import syntax
from mazegame.programs.source.text import Source
from mazegame.trace.events import Event
from mazegame.trace.recorded_run import as_text
from mazegame.trace.recording import Recording, Variable

_INDEX = r"\[(?:[^][]|\[[^][]*\])+\]"
_TERM = re.compile(rf"(?<![\w.\]])[^\W\d]\w*\b(?!\s*\()(?:{_INDEX}|\.\w+\b(?!\s*\())*")
_INDEX_CALL = re.compile(r"\.(?:at|get|charAt)\(([^(),]+)\)")
_WITH_NUMBER = re.compile(r"[=!]=\s*[0-9]+\s*$")
_MOST_TERMS = 4
#: A run shows what a test decided, but not whether the test or its values are at fault.
OR_ELSEWHERE = Phrase(translatable("The cause may be that test, a value that it reads, or what it leads to."))


class Term(NamedTuple):
    """A variable, or a part of one, at one step."""

    variable: Variable
    keys: tuple[Any, ...]  # an index, or a member's name after a dot
    step: int

    @property
    def name(self) -> str:
        parts = (key if _is_member(key) else f"[{as_text(key).strip('[]')}]" for key in self.keys)
        return self.variable.name + "".join(parts)

    @property
    def value(self) -> Any:
        return self.part_of(self.variable.at(self.step))

    def part_of(self, value: Any) -> Any:
        """None if there is no such part."""
        try:
            for depth, key in enumerate(self.keys):
                if depth == 0 and "map" in self.variable.kinds:
                    value = next((item for known, item in value if known == key), None)
                else:
                    value = value[key[1:] if _is_member(key) else key]
        except (LookupError, TypeError, ValueError):
            return None
        return value


def _is_member(key: Any) -> bool:
    return isinstance(key, str) and len(key) > 1 and key[0] == "."


def _is_constant(variable: Variable) -> bool:
    return all(each == variable.values[0] for each in variable.values)


def gets_past(line: int) -> Phrase:
    return Phrase(translatable("It gets past the test at line {line}."), line=line)


class Values:
    """The shown run, line by line. It is recorded only when first needed, and is empty if that fails."""

    def __init__(self, source: Source, record: Callable[[], Recording]) -> None:
        self._source, self._record, self.language = source, record, source.language

    def unknown(self) -> "Values":
        """Those of a run that is not recorded."""
        return Values(self._source, lambda: Recording(""))

    @cached_property
    def recording(self) -> Recording:
        return self._record()

    @cached_property
    def code(self) -> list[str]:
        """By line, without comments and texts. An f-string stays, for the terms in it."""
        pairs = zip(self._source.code.split("\n"), self._source.uncommented.split("\n"), strict=True)
        return ["", *(whole if re.search(r"\bf[\"']", bare) else bare for bare, whole in pairs)]

    @cached_property
    def outline(self) -> Outline:
        return Outline(self._source.text, self.language)

    def source_line(self, line: int) -> str:
        return self._source.text.split("\n")[line - 1]

    def text_at(self, step: int) -> str:
        return self.code[self.recording.lines[step]]

    # Looking terms up

    def terms(self, text: str, step: int, kind: type | UnionType = int | float | str) -> list[Term]:
        """Those in `text` that hold a value of that kind as `step` begins."""
        found = {}
        for match in _TERM.finditer(_INDEX_CALL.sub(r"[\1]", text)):
            with suppress(SyntaxError, LookupError, TypeError, ValueError):
                term = self._term(syntax.python_tree(match[0], "eval").body, step - 1)
                if isinstance(term.value, kind):
                    found[term.name] = term
        return [*found.values()]

    def _term(self, node: ast.expr, step: int) -> Term:
        match node:
            case ast.Name(name):
                return Term(self.recording.in_scope(step)[name], (), step)
            case ast.Subscript(owner, index):
                term = self._term(owner, step)
                return term._replace(keys=(*term.keys, self._index(index, step)))
            case ast.Attribute(owner, member):
                term = self._term(owner, step)
                return term._replace(keys=(*term.keys, f".{member}"))
        raise LookupError

    def _index(self, node: ast.expr, step: int) -> Any:
        match node:
            case ast.Constant(value):
                return value
            case ast.Tuple(members):
                return [self._index(each, step) for each in members]
            case ast.UnaryOp(ast.USub(), operand):
                return -self._index(operand, step)
            case ast.BinOp(left, ast.Add(), right):
                return self._index(left, step) + self._index(right, step)
            case ast.BinOp(left, ast.Sub(), right):
                return self._index(left, step) - self._index(right, step)
        value = self._term(node, step).value
        return int(value) if isinstance(value, bool) else value

    def set_at(self, term: Term) -> int:
        """The step at which `term` got its value. A variable that comes back after a call is not new."""
        variable, value = term.variable, term.value
        entered = (step for step in variable.scope[::2] if step not in self.recording.resumed)
        made = max((step for step in entered if step <= term.step), default=0)
        version = variable.version_at(term.step)
        # An array of C is recorded only as far as it is used. The rest is zeros.
        is_array = self.language in ("c", "cpp") and f"{variable.name}[" in self.code[variable.line]
        alike = [value, None] if is_array and not value else [value]
        while version > 0 and variable.steps[version] > made:
            if term.part_of(variable.values[version - 1]) not in alike:
                break
            version -= 1
        return variable.steps[version]

    def line_of(self, term: Term) -> int:
        """The line that gave `term` its value."""
        step, first = self.set_at(term), term.variable.line
        # Python declares only parameters. Another variable's first line may never run.
        is_declared = self.language != "python" or self.outline.function_line(first) == first
        is_first = is_declared and first and step == term.variable.steps[0]
        return first if is_first else self.recording.lines[step]

    def _is_rewritten(self, term: Term) -> bool:
        """Whether it has had another value since it was first filled."""
        earlier = term.variable.values[: term.variable.version_at(term.step) + 1]
        return len([*groupby(each for each in map(term.part_of, earlier) if each is not None)]) > 1

    def since(self, term: Term) -> Iterator[Phrase]:
        """More of an array of C comes into view as indexes grow, at lines that do not write to it."""
        text, line = translatable("{term} has had that value since line {line}."), self.line_of(term)
        if self.language not in ("c", "cpp") or not term.keys or term.variable.name in self.code[line]:
            yield Phrase(text, term=f"`{term.name}`", line=line)

    # Conditions

    def step_of(self, test: Event, events: Sequence[Event]) -> int | None:
        """The step at which `test` was decided, if both runs count its `if` alike."""
        lines, resumed = self.recording.lines, self.recording.resumed
        line = max((each for each in {*lines} if each <= test.line), default=0)
        steps = [n for n in range(1, len(lines)) if lines[n - 1] != lines[n] == line and n not in resumed]
        tests = [each for each in events if each.kind == "test" and line <= each.line <= test.line]
        if self.language != "python":  # there, each operand that is tried is an event
            tests = [each for each in tests if (each.line, each.name) == (tests[0].line, tests[0].name)]
        if len(steps) != len(tests) or self.recording.thinned_after:
            return None
        return steps[sum(each.time <= test.time for each in tests) - 1]

    def of_condition(
        self, test: Event, events: Sequence[Event], cell: Sequence[int] = ()
    ) -> Iterator[Phrase]:
        """The values in the operand that decided `test`, and the line that a table's value came from."""
        if (step := self.step_of(test, events)) is None:
            return
        terms = self.terms(Source(test.name, self.language).code, step)
        is_mistyped = len(terms) == 1 and isinstance(terms[0].value, str) and _WITH_NUMBER.search(test.name)
        if is_mistyped:
            text = translatable("{term} is the text {value}, and is compared with a number.")
            yield Phrase(text, term=f"`{terms[0].name}`", value=as_text(terms[0].value))
        else:
            yield from self.listed(terms)
        yield from self._followed_back(terms, step, cell, even_to_input=bool(is_mistyped))

    def _followed_back(
        self, terms: Sequence[Term], step: int, cell: Sequence[int] = (), *, even_to_input: bool = False
    ) -> Iterator[Phrase]:
        """A right test may be given a wrong value: by a table, by a function, or by the input."""
        # A constant list, such as that of the directions, is no suspect.
        tables = (term for term in terms if term.variable.kinds)
        if entries := [term for term in tables if len(term.keys) > 1 or not _is_constant(term.variable)]:
            entry = max(entries, key=lambda term: all(each in term.keys for each in cell[1:]))
            line = self.line_of(entry)
            is_input = READS.search(self.code[line]) or self.outline.function_line(line) == line
            if even_to_input or not is_input:
                yield from self.since(entry)
        elif inner := self._result_of_call(step):
            yield Phrase(translatable("That comes from line {line}."), line=inner)
        elif len(numbers := [each for each in terms if type(each.value) is int]) == len(terms) == 2:
            # A test of the bounds is right if the size was read wrongly.
            for size, index in permutations(numbers):
                is_beyond = size.value < index.value or size.value == index.value in cell[1:]
                if is_beyond and READS.search(self.code[self.line_of(size)]):
                    yield from self.since(size)
                    break

    def letting_through(self, test: Event, events: Sequence[Event]) -> Iterator[Phrase]:
        """The line of `test` with its tables' values, or the line of the function that decides for it."""
        step = self.step_of(test, events)
        inner = step and self._result_of_call(step)
        yield gets_past(inner or test.line)
        if step and not inner:
            entries = [term for term in self.terms(self.code[test.line], step) if term.keys]
            yield from self.listed(entries)
            yield from self._followed_back([each for each in entries if self._is_rewritten(each)], step)
        yield OR_ELSEWHERE

    def why_not(self, line: int, events: Sequence[Event]) -> Iterator[Phrase]:
        """What kept a line from running, with the values of the operand that came nearest to allowing it."""
        lines = self.recording.lines
        if line in lines or not (blocker := self.outline.blocker(line, {*lines})):
            return
        text = translatable("The condition at line {line} keeps line {kept} from ever running.")
        yield Phrase(text, line=blocker, kept=line)
        if tests := [each for each in events if each.kind == "test" and each.line == blocker]:
            spelled = re.sub(r"\s", "", self.source_line(blocker))
            nearest = max(reversed(tests), key=lambda each: spelled.find(each.name.replace(" ", "")))
            yield from self.of_condition(nearest, events)
        else:
            yield from self.listed(self.terms(self.code[blocker], lines.index(blocker)))
        yield OR_ELSEWHERE

    def listed(self, terms: Sequence[Term], text: str = translatable("There, {values}.")) -> Iterator[Phrase]:
        if terms:
            values = (f"`{term.name}` = {self._spelled(term.value)}" for term in terms[:_MOST_TERMS])
            yield Phrase(text, values=", ".join(values))

    def _spelled(self, value: Any) -> str:
        is_lower_case = isinstance(value, bool) and self.language != "python"
        return as_text(value).lower() if is_lower_case else as_text(value)

    def resumption(self, step: int) -> int | None:
        """The step at which the line at `step` goes on, if it calls a function."""
        lines, resumed = self.recording.lines, self.recording.resumed
        back = next((n for n in range(step + 1, len(lines)) if lines[n] == lines[step]), None)
        return back if back in resumed and step + 1 not in resumed else None

    def _result_of_call(self, step: int) -> int | None:
        """The last line of the function that the line at `step` calls."""
        return self.recording.lines[back - 1] if (back := self.resumption(step)) else None

    # Assignments

    def wrong_lists(self, line: int, solved: SolvedMaze) -> Iterator[Phrase]:
        """The lists of moves that a line's loop uses, unless the program's lists have just the right ones."""
        outline, axes = self.outline, 3 if solved.shape[0] > 1 else 2
        if outline.written_moves(axes) == {offset[-axes:] for offset in solved.offsets}:
            return
        loop, lists = outline.loop_of(line), outline.move_lists
        using = (each for each in range(loop or line, line + axes) if outline.loop_of(each) == loop)
        lines = sorted(
            {syntax.line(lists[name]) for each in using for name in outline.names_at(each) if name in lists}
        )
        if len(lines) > 1:
            text = translatable("Lines {line} to {other_line} list its moves.")
            yield Phrase(text, line=lines[0], other_line=lines[-1])
        elif lines:
            yield Phrase(translatable("Line {line} lists its moves."), line=lines[0])

    def line_with(self, number: int) -> int | None:
        """The first that assigns this number, written out."""
        written = re.compile(rf"(?:(?<![=!<>])=|#define\s+\w+|fill.*,)[\s[]*{number}\b")
        return next((line for line, code in enumerate(self.code) if written.search(code)), None)

    def maker_of(self, values: set[int], line: int) -> int:
        """The line that works out the `values` which `line` only hands on, or else `line` itself."""
        held, makers = defaultdict(set), {}
        for step in (n for n, each in enumerate(self.recording.lines) if each == line):
            for term in self.terms(self.code[line], step):
                held[term.name].add(term.value)
                makers[term.name] = self.line_of(term)
        # With fewer values, a row or a column could have the same ones.
        return next((makers[name] for name in held if held[name] == values and len(values) > 2), line)
