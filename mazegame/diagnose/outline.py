"""What a program's text tells about a line, in any language: its names, and the loops and calls around it."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node

from mazegame.programs.source.syntax import (
    LOOPS,
    enclosing,
    field,
    kind,
    last_line,
    layers,
    line,
    parse,
    parts,
    text,
    walk,
)

READS = re.compile(r"\binput\(|readline|scanf|\bcin\b|\.next\w*\(|charAt|toCharArray", re.IGNORECASE)
_FUNCTIONS = {"function_definition", "method_declaration"}
_CALLS = {"call", "call_expression", "method_invocation"}
_BLOCKS = {"block", "compound_statement"}
_ASSIGNMENTS = {"assignment", "assignment_expression", "augmented_assignment"}
_DECLARATIONS = {"assignment", "init_declarator", "variable_declarator"}
_TESTS = {"if_statement", "elif_clause"}
_JUMPS = {"return_statement", "continue_statement", "break_statement"}
_EXITS = {"exit", "quit"}
_ADDS = re.compile(r"(?:append|add|push|offer|put|emplace|insert|extend|heappush)\w*$")
# Small numbers with a minus among them, or one row of them that has lost its minus.
_MOVES = re.compile(r"(?: new \w+)?(?=.*-|\W*(?=.*1)(?:[012] , ){3})(?:[-+,()[\]{}\s]+\d){4,}[,()[\]{}\s]*")


class Repeater(NamedTuple):
    """A loop or a call that makes a line run. Its turns are the runs of the line `counted`."""

    line: int
    counted: int
    is_recursive: bool = False


class Guard(NamedTuple):
    line: int
    allows_bound: bool  # as `x <= n` does, where `x < n` is usual


class Outline:
    def __init__(self, source: str, language: str) -> None:
        self._nodes = [*walk(parse(source.encode(), language))]
        self._calls = [node for node in self._nodes if node.type in _CALLS]

    def names_at(self, number: int) -> list[str]:
        """The variables that a line reads. A member is none, nor what the line itself binds."""
        names = [node for node in self._nodes if node.type == "identifier" and line(node) == number]
        bound = {
            text(name)
            for name in names
            if (clause := enclosing(name, {"for_in_clause", "lambda_parameters"}))
            and name in walk(field(clause, "left") or clause)
        }
        own = (text(name) for name in names if text(name.prev_sibling) != "." and not _is_target(name))
        return [name for name in dict.fromkeys(own) if name not in bound]

    def maker_of(self, name: str, used_at: int) -> int | None:
        """The line that makes a container, if only one can be meant."""
        makers = [node for node in self._nodes if node.type == "identifier" and _makes(node, name)]
        function = self._function_at(used_at)
        local = [node for node in makers if enclosing(node, _FUNCTIONS) == function]
        if not local and name in text(field(function, "parameters") or field(function, "declarator")).split():
            return None  # a caller may hand over any container
        shared = (node for node in makers if self._is_shared(node))
        lines = {line(node) for node in local or shared}
        if not lines:  # an empty list is made by what is appended to it
            lines = {line(call) for call in self._calls if text(call).startswith(f"{name} . append (")}
        return lines.pop() if len(lines) == 1 else None

    def _is_shared(self, name: Node) -> bool:
        """Whether it is made for other functions too: outside any, round one, or as a global."""
        if not (function := enclosing(name, _FUNCTIONS)) or kind(name.parent) == "assignment_expression":
            return True
        inner = [*walk(function)][1:]
        return any(
            each.type in _FUNCTIONS or (each.type == "global_statement" and text(name) in text(each).split())
            for each in inner
        )

    @cached_property
    def move_lists(self) -> dict[str, Node]:
        """The variables that are written out as lists of moves, with their statements."""
        names = (node for node in self._nodes if node.type == "identifier" and _is_target(node))
        made = ((name, enclosing(name, _DECLARATIONS)) for name in names)
        return {text(name): at for name, at in made if at and _MOVES.fullmatch(text(at).partition("=")[2])}

    def written_moves(self, axes: int) -> set[tuple[int, ...]]:
        """A list holds whole moves, or one axis of each."""
        moves, by_axis = set[tuple[int, ...]](), []
        for statement in dict.fromkeys(self.move_lists.values()):
            for group in re.split(r"[()[\]{}]", text(statement).partition("=")[2].replace(" ", "")):
                numbers = tuple(map(int, re.findall(r"-?\d", group)))
                if len(numbers) == axes:
                    moves.add(numbers)
                elif numbers:
                    by_axis.append(numbers)
        for first in range(0, len(by_axis), axes):
            moves.update(zip(*by_axis[first : first + axes], strict=False))
        return moves

    def guard_of(self, name: str, used_at: int, *, in_helpers: bool = True) -> Guard | None:
        """The latest test up to that line that compares a variable with a bound, here or in a helper."""
        function = self._function_at(used_at)
        tests = [
            node
            for node in self._nodes
            if node.type in ("comparison_operator", "binary_expression")
            and line(node) <= used_at
            and enclosing(node, _FUNCTIONS) == function
            and used_at <= last_line(enclosing(node, LOOPS) or self._nodes[0])
            and name in (text(each).replace(" ", "") for each in parts(node))
            and {"<", "<=", ">", ">="} & {each.type for each in node.children}
        ]
        if not tests:
            return self._guard_in_helper(name, used_at) if in_helpers else None
        words = " ; ".join(text(node) for node in tests if line(node) == line(tests[-1]))
        spaced = " ?".join(map(re.escape, name))
        is_inclusive = re.search(rf"\b{spaced} (?:<=|>) (?!0\b|- )|(?<!\b0) (?:>=|<) {spaced}(?!\w)", words)
        return Guard(line(tests[-1]), bool(is_inclusive))

    def _guard_in_helper(self, name: str, used_at: int) -> Guard | None:
        function = self._function_at(used_at)
        helpers = {_name_of(node): node for node in self._nodes if node.type in _FUNCTIONS}
        for call in reversed(self._calls):
            arguments, helper = [*map(text, parts(field(call, "arguments")))], helpers.get(_callee(call))
            is_before = line(call) <= used_at and enclosing(call, _FUNCTIONS) == function
            if helper and is_before and name in arguments and line(helper) != line(function or call):
                listed = field(helper, "parameters") or field(helper, "declarator", "parameters")
                for parameter in parts(listed)[::-1][len(arguments) - arguments.index(name) - 1 :][:1]:
                    own = [text(each) for each in walk(parameter) if each.type == "identifier"]
                    return self.guard_of(own[0], last_line(helper), in_helpers=False) if own else None
        return None

    def adding_lines(self, name: str) -> list[int]:
        """The lines that store into a container, or add to it."""
        stores = [parts(node)[0] for node in self._nodes if node.type in _ASSIGNMENTS]
        found = [line(node) for node in stores if text(node).startswith(f"{name} [")]
        return found + [line(call) for call in self._calls if name in _added_to(call)]

    def spreading_lines(self) -> list[int]:
        """The lines by which a search goes on: recursive calls, and adds to what a loop runs on."""
        found = self.recursive_lines()
        for call in self._calls:
            runs_on = text(field(enclosing(call, {"while_statement"}), "condition")).split()
            if _added_to(call) & {*runs_on}:
                found.append(line(call))
        return sorted(found)

    def recursive_lines(self) -> list[int]:
        calls = ((call, enclosing(call, _FUNCTIONS)) for call in self._calls)
        return [line(call) for call, function in calls if function and _callee(call) == _name_of(function)]

    def blocker(self, number: int, ran: Container[int]) -> int | None:
        """The test or the loop that kept a line from running, given the lines that ran."""
        node, seen = self._statement_at(number), set()
        while node and node not in seen:
            seen.add(node)
            siblings = parts(node.parent) if kind(node.parent) in _BLOCKS else []
            if earlier := [each for each in siblings if line(each) < line(node) and line(each) in ran]:
                jumps = [each for each in walk(earlier[-1]) if each.type in _JUMPS and line(each) in ran]
                test = enclosing(jumps[-1], _TESTS) if jumps else None
                return line(test) if test else None
            node = node.parent
            if node and node.type in _TESTS | LOOPS and line(node) in ran:
                return line(node)
            if node and node.type in _FUNCTIONS:
                calls = (call for call in self._calls if _callee(call) == _name_of(node))
                node = next((call for call in calls if enclosing(call, _FUNCTIONS) != node), None)
        return None

    def guards(self, number: int) -> set[int]:
        """The lines of the conditions that decide whether a line runs, in its function and in the callers."""
        waiting, seen, tests = [self._statement_at(number)], set(), []
        while waiting:
            if not (node := waiting.pop()) or node in seen:
                continue
            seen.add(node)
            if node.type in _FUNCTIONS:
                waiting += (call for call in self._calls if _callee(call) == _name_of(node))
                continue
            waiting.append(node.parent)
            earlier = [each for each in parts(node.parent) if each.end_byte <= node.start_byte]
            tests += [node] if node.type in _TESTS else []
            if kind(node.parent) in _BLOCKS:
                tests += (test for each in earlier for test in _tests_that_leave(each))
            elif kind(node.parent) in _TESTS and node.type in ("elif_clause", "else_clause"):
                tests += (each for each in earlier if each.type in _TESTS)
        conditions = (field(test, "condition") or test for test in tests)
        return {number for each in conditions for number in range(line(each), last_line(each) + 1)}

    def mark_tests(self, number: int, ran: Container[int]) -> dict[int, set[str]]:
        """A line's `guards` that read tables which its search writes to, with those; or its only guard."""
        statement = self._statement_at(number)
        search = statement and (enclosing(statement, {"while_statement"}) or enclosing(statement, _FUNCTIONS))
        lines = range(line(search), last_line(search) + 1) if search else range(0)
        reads = {
            guard: {
                name
                for name in self.names_at(guard)
                if any(each in lines and each in ran for each in {*self.adding_lines(name)} - {number})
            }
            for guard in sorted(self.guards(number))
            if guard in lines
        }
        return {guard: tables for guard, tables in reads.items() if tables or len(reads) == 1}

    def jumps_out(self, number: int) -> bool:
        """Whether the `if` on that line holds a `break`, a `return` or an `exit`."""
        tests = (node for node in self._nodes if node.type in _TESTS and line(node) == number)
        return any(
            each.type in _JUMPS - {"continue_statement"} or (each.type in _CALLS and _callee(each) in _EXITS)
            for test in tests
            for each in walk(test)
        )

    def continues(self, number: int) -> bool:
        """Whether the `if` on that line holds a `continue`."""
        tests = (node for node in self._nodes if node.type in _TESTS and line(node) == number)
        return any(each.type == "continue_statement" for test in tests for each in walk(test))

    def test_around(self, number: int) -> int | None:
        """The `if` that has the line in one of its branches, with no loop between."""
        node = self._statement_at(number)
        outer = enclosing(node, _TESTS | LOOPS | _FUNCTIONS) if node else None
        return line(outer) if outer and outer.type in _TESTS else None

    def repeaters(self, number: int, runs: Counter[int]) -> Iterator[Repeater]:
        """From the line outwards. Of a function's calls, the one that ran most is followed."""
        node, seen = self._statement_at(number), set()
        while node:
            if node.type in LOOPS:
                yield Repeater(line(node), _first_line_in(node, runs))
            if node.type not in _FUNCTIONS or node in seen:
                node = node.parent
                continue
            seen.add(node)
            calls = [call for call in self._calls if _callee(call) == _name_of(node) and runs[line(call)]]
            calls.sort(key=lambda call: -runs[line(call)])
            if again := [line(call) for call in calls if enclosing(call, _FUNCTIONS) == node]:
                yield Repeater(again[0], again[0], is_recursive=True)
            first = _first_line_in(node, runs)
            node = next((call for call in calls if enclosing(call, _FUNCTIONS) not in seen), None)
            if node:  # its line may hold a condition too, and its function may have other callers
                yield Repeater(line(node), min(line(node), first, key=runs.__getitem__))

    def loops_around(self, number: int, runs: Counter[int]) -> list[int]:
        """Among its `repeaters`."""
        loops = {line(node) for node in self._nodes if node.type in LOOPS}
        return [each.line for each in self.repeaters(number, runs) if each.line in loops]

    def loop_of(self, number: int) -> int | None:
        """The innermost loop that has the line, in its body or as its header."""
        loops = (node for node in reversed(self._nodes) if node.type in LOOPS)
        return next((line(node) for node in loops if line(node) <= number <= last_line(node)), None)

    def function_line(self, number: int) -> int | None:
        function = self._function_at(number)
        return line(function) if function else None

    def _statement_at(self, number: int) -> Node | None:
        """A block begins on its first statement's line, or on its header's."""
        return next((node for node in self._nodes[1:] if line(node) == number and node.is_named), None)

    def _function_at(self, number: int) -> Node | None:
        functions = (node for node in reversed(self._nodes) if node.type in _FUNCTIONS)
        return next((node for node in functions if line(node) <= number <= last_line(node)), None)


def _tests_that_leave(statement: Node) -> Iterator[Node]:
    """The innermost `if` round each jump that skips what follows `statement`."""
    for jump in (
        node for node in walk(statement, lambda node: node.type in _FUNCTIONS) if node.type in _JUMPS
    ):
        loop, test = enclosing(jump, LOOPS), enclosing(jump, _TESTS)
        stays = loop and loop.start_byte >= statement.start_byte and jump.type != "return_statement"
        if test and test.start_byte >= statement.start_byte and not stays:
            yield test


def _first_line_in(node: Node, runs: Counter[int]) -> int:
    """Of a loop's or a function's body. Such lines as `global` are not counted."""
    body = field(node, "body") or node
    lines = map(line, parts(body) if body.type in _BLOCKS else [body])
    return next((each for each in lines if runs[each]), line(node))


def _callee(call: Node) -> str:
    return text(field(call, "function") or field(call, "name")).rpartition(" ")[2]


def _added_to(call: Node) -> set[str]:
    """The names that may be the container, if the call adds to one."""
    subjects = {text(call).split()[0], *map(text, parts(field(call, "arguments"))[:1])}
    return subjects if _ADDS.match(_callee(call)) else set()


def _name_of(function: Node) -> str:
    return text([field(function, "name"), *layers(field(function, "declarator"))][-1])


def _is_target(name: Node) -> bool:
    """Whether it is given a value, or declared."""
    outer = name.parent
    if kind(outer) in ("pattern_list", "tuple_pattern", "structured_binding_declarator"):
        return True
    is_plain = kind(outer) in ("assignment", "assignment_expression", "variable_declarator")
    return (is_plain and parts(outer)[0] == name) or field(outer, "declarator") == name


def _makes(node: Node, name: str) -> bool:
    """A parameter makes nothing, nor does an empty list, or a Java variable with no value."""
    if text(node) != name or not _is_target(node):
        return False
    is_blank = kind(node.parent) == "variable_declarator" and not field(node.parent, "value")
    owner = enclosing(node, {"parameter_declaration", "function_declarator"})
    is_blank = is_blank or text(field(node.parent, "right")) == "[ ]"
    return not is_blank and kind(owner) != "parameter_declaration"
