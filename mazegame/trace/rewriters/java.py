"""Rewrites Java to call `support/java_watcher`."""

from typing import NamedTuple

from tree_sitter import Node

from mazegame.programs.source.syntax import LOOPS, enclosing, field, kind, last_line, line, parts, text, walk
from mazegame.trace.rewriters.rewriter import (
    ASSIGNMENTS,
    PLAIN_ENDINGS,
    Access,
    Element,
    Handler,
    Hooks,
    Rewriter,
    can_wrap,
    is_assigned,
    quoted,
)

_SEE = "mazegame.Watch.see(@, mazegame.WatchEvents."
_ENDS = ("", "First", "Last")
_CONTAINER_METHODS = {
    *(verb + end for verb in ("add", "offer", "poll", "remove", "peek") for end in _ENDS),
    *("push", "pop", "addAll", "addElement", "element", "getFirst", "getLast"),
}
_CALLED_BY_THE_LIBRARY = {"compare", "compareTo", "equals", "hashCode", "toString"}
_PLAIN = (
    *PLAIN_ENDINGS,
    "integer_literal",
    "character_literal",
    "true",
    "false",
    "array_creation_expression",
)
_SCOPES = {"method_declaration", "lambda_expression", "class_body"}
_CLASSES = {"class_declaration", "enum_declaration", "interface_declaration", "record_declaration"}
_VARIABLES = {"variable_declarator", "formal_parameter", "enhanced_for_statement"}


class _Local(NamedTuple):
    name: str
    place: Node
    scope: Node


class JavaRewriter(Rewriter):
    """Java cannot point at a local variable, so each assignment hands the watcher its value."""

    LANGUAGE = "java"
    STEP, DETAIL = "$call.step({line}); ", "$call.detail({line}); "
    LOOP = "{{ mazegame.Watch.enterLoop(); try {{ @ }} finally {{ $call.leaveLoop({line}, {last}); }} }}"
    TURN = "$call.turn({line}, {last});"
    KEY = _SEE + "key({line}, {table}))"
    WRITE = _SEE + 'write({line}, "{name}", {table}, {count}, {change}))'
    READ = _SEE + 'read({line}, "{name}", {table}, {is_front} > 0))'
    BIND = "mazegame.WatchEvents.bind({line}, @)"
    TEST = "mazegame.WatchEvents.test({line}, {name}, (@))"

    def __init__(self, source: str, hooks: Hooks) -> None:
        super().__init__(source, hooks)

        def names(*kinds: str) -> set[str]:
            return {text(field(node, "name")) for node in self.nodes if node.type in kinds}

        callbacks = {text(node.children[-1]) for node in self.nodes if node.type == "method_reference"}
        unreported = {"main", *_CALLED_BY_THE_LIBRARY} | (callbacks - names("method_invocation"))
        self._reported = names("method_declaration") - unreported
        self._variables = names(*_VARIABLES)
        self._locals: dict[Node | None, list[_Local]] = {}  # of each method, in the order of their slots

    def rules(self) -> list[Handler]:
        return [
            *super().rules(),
            (Hooks.STEPS, "method_declaration", self._method),
            *((Hooks.VARIABLES, each, self._set) for each in ASSIGNMENTS),
            (Hooks.VARIABLES, "local_variable_declaration", self._end_with_block),
            (Hooks.BOUNDS, "array_access", self._check),
            (Hooks.BOUNDS, "method_invocation", self._check),
            (Hooks.CONTAINERS, "method_invocation", self._container_call),
            (Hooks.EVENTS, "method_invocation", self._invocation),
            (Hooks.EVENTS, "array_access", self.read),
            (Hooks.EVENTS, "enhanced_for_statement", self._each),
            (Hooks.EVENTS, "return_statement", self._return),
        ]

    def _method(self, node: Node) -> None:
        name, body, result = text(field(node, "name")), field(node, "body"), text(field(node, "type"))
        if not body or node.has_error or name in _CALLED_BY_THE_LIBRARY:
            return
        names = (field(each, "name") for each in parts(field(node, "parameters")))
        variables = [_Local(text(each), each, node) for each in names if each and text(each) != "args"]
        if "static" not in text(node.children[0]).split():
            variables.insert(0, _Local("this", node, node))
        arguments = ", ".join(each.name for each in variables)
        for each in walk(body, lambda inner: inner.type in _SCOPES):
            if each.type in _VARIABLES and (place := field(each, "name")):
                scope = enclosing(place, {"block", "switch_block", *LOOPS})
                variables.append(_Local(text(place), place, scope or node))
        self._locals[node] = variables
        words = " ".join(f"{each.name}:{line(each.place)}:{last_line(each.scope)}" for each in variables)
        owner = field(enclosing(node, _CLASSES), "name")
        given = [
            f"{text(owner)}.class" if owner else "null",
            f'"{name}"' if name in self._reported else "null",
            f'{line(body)}, {len(self._locals)}, "{words}", new java.lang.Object[] {{{arguments}}}',
        ]
        # A variable gives the result its declared type, which `see` could not always infer.
        start = "" if result == "void" else f"{result} $result; "
        self.insert.inside(
            body,
            f"{start}mazegame.Watch $call = new mazegame.Watch({', '.join(given)}); try {{",
            "} catch (java.lang.Throwable $error) { $call.fail($error); throw $error; } "
            "finally { $call.leave(); }",
        )
        self.statement(body)

    # Variables

    def declared(self, declaration: Node | None) -> str:
        if kind(declaration) == "for_statement":
            return self.declared(field(declaration, "init"))
        if declaration is None or Hooks.VARIABLES not in self.hooks:
            return ""
        each_item = [declaration] if declaration.type == "enhanced_for_statement" else []
        return "".join(
            f" $call.set({self._slot(name)}, {text(name) if field(each, 'value') else 'null'});"
            for each in each_item or declaration.children_by_field_name("declarator")
            if (name := field(each, "name"))
        )

    def _slot(self, name: Node) -> int | None:
        """Of the local variable that `name` means there."""
        for slot, each in enumerate(self._locals.get(enclosing(name, _SCOPES), [])):
            if each.name == text(name) and each.place.start_byte <= name.start_byte < each.scope.end_byte:
                return slot
        return None

    def _set(self, node: Node) -> None:
        if (slot := self._slot(target := parts(node)[0])) is not None:
            self.insert.around(node, "mazegame.Watch.see(", f", $call.set({slot}, {text(target)}))")

    def _end_with_block(self, declaration: Node) -> None:
        """A grid may live on under another name, so the watcher is told where this one ends."""
        slots = [self._slot(parts(each)[0]) for each in declaration.children_by_field_name("declarator")]
        if kind(declaration.parent) == "block" and None not in slots and text(declaration).count("[") > 1:
            drops = "".join(f"$call.drop({slot}); " for slot in slots)
            self.insert.rest_of_block(declaration, "try {", f"}} finally {{ {drops}}}")

    def _check(self, node: Node) -> None:
        """The array or text is named a second time, so that must have no effect."""
        items, index = field(node, "array"), field(node, "index")
        if text(field(node, "name")) == "charAt":
            items, index = field(node, "object"), next(iter(parts(field(node, "arguments"))), None)
        if items and index and not any(each.type in (*ASSIGNMENTS, "argument_list") for each in walk(items)):
            site = f"{line(node)}, {str(is_assigned(node)).lower()}, {quoted(items)}"
            self.insert.around(index, f"mazegame.Watch.within({site}, {text(items)}, ")

    # Events

    def access(self, node: Node) -> Access | None:
        owner, arguments = field(node, "array") or field(node, "object"), parts(field(node, "arguments"))
        if owner is None:
            return None
        if node.type != "method_invocation":
            return Access(owner, field(node, "index"), text(field(node, "field")))
        is_get = text(field(node, "name")) == "get" and len(arguments) == 1 and can_wrap(arguments[0])
        return Access(owner, arguments[0]) if is_get and self._is_object(owner) else None

    def _is_object(self, node: Node) -> bool:
        """Whether what stands before a dot is surely not the name of a class."""
        name = text(field(node, "field") or node)
        return node.type in ("array_access", "method_invocation") or name in self._variables

    def _receiver(self, call: Node) -> Node | None:
        """The object whose method is called, if it and the arguments can be wrapped."""
        owner, arguments = field(call, "object"), parts(field(call, "arguments"))
        return owner if owner and self._is_object(owner) and all(map(can_wrap, arguments)) else None

    def _container_call(self, node: Node) -> None:
        name, arguments = field(node, "name"), parts(field(node, "arguments"))
        if name and text(name) in _CONTAINER_METHODS and (owner := self._receiver(node)):
            self.wrap(owner, f'{_SEE}receiver({line(name)}, "{text(name)}", {len(arguments)}))')
            for argument in arguments:
                self.wrap(argument, f"{_SEE}argument())")

    def _invocation(self, node: Node) -> None:
        name, arguments = text(field(node, "name")), parts(field(node, "arguments"))
        if name in self._reported and arguments and arguments[-1].type.endswith(_PLAIN):
            self.wrap(arguments[-1], f"{_SEE}caller({line(node)}))")
        if name in ("put", "set") and len(arguments) == 2 and (owner := self._receiver(node)):
            self.write(owner, self._entry(owner, arguments[0]), arguments[1])
        elif self.access(node):
            self.read(node)

    def _entry(self, owner: Node, key: Node) -> Element | None:
        """The element that `owner.put(key, …)` writes."""
        if row := self.element(owner):
            return Element(row.table, row.name, [*row.keys, key])
        is_name = all(part.type in ("identifier", "this", "field_access", ".") for part in walk(owner))
        return Element(owner, text(field(owner, "field") or owner), [key]) if is_name else None

    def _each(self, node: Node) -> None:
        if items := field(node, "value"):
            self.insert.around(items, f"mazegame.WatchEvents.each({line(node)}, ")

    def _return(self, node: Node) -> None:
        for result in parts(node) if enclosing(node, _SCOPES) in self._locals else ():
            self.insert.around(result, "mazegame.Watch.see($result = ", f", $call.result({line(node)}))")
