"""Follows the first wrong word of a program's output back to the lines that made it, or left it out."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Mapping
from difflib import SequenceMatcher
from itertools import zip_longest

from mazegame.diagnose.cells.following import WatchedRun, numbers_in
from mazegame.diagnose.steps.values import Term, Values
from mazegame.explain.trace import Phrase
from mazegame.i18n import translatable

_WORD, _WORD_IN_LIST = re.compile(r"\S+"), re.compile(r"[^][\s,]+")
_ROW = re.compile(r"[^][\n]*\d[^][\n]*")
_CASE_NUMBER = re.compile(r"#\d+|\d+:")
_STRAY_SIGNS = {*"[](){}=,"}
_ASSIGNED = re.compile(r"(?<![=!<>+*-])=(?!=)")
_PRINTS = re.compile(r"print|write|puts|cout|\binput\(f?[\"']")
_PRINTS_A_NAME = re.compile(r"[(,+{<]\s*\*?(?!endl?\b)[^\W\d]")
_BUILDER = re.compile(r"\bStringBu(?:ilder|ffer)\s+(\w+)")
_SPACING = re.compile(r"""^\s*\w+\.append\(["'](?:\\n| )["']\);""")
_RETURNS, _DECIDES = re.compile(r"\breturn\b"), re.compile(r"\b(?:el)?if\b")
_WORKS_OUT = re.compile(r"[\w\])]\s*[-+*/]\s*\d|\d\s*\+|[-+]=|\+\+|\b(?:len|sum)\s*\(")
_CHOOSES = re.compile(r"\b(?:min|max)\s*\(")
_TESTED_FOR = re.compile(r"[=!]=\s*([0-9]{3,9})\b")
_MOST_LINKS, _LONGEST_WORD, _LONGEST_HELPER = 8, 40, 6
_ALIKE = 0.7


class Output:
    """Of a run with a wrong answer. With `is_returned`, the output is the result of the site's call."""

    def __init__(self, run: WatchedRun, values: Values, *, is_returned: bool) -> None:
        self._run, self._values, self._is_returned = run, values, is_returned
        pattern = _WORD_IN_LIST if is_returned else _WORD
        self._words, self._right_words = pattern.findall(run.got), pattern.findall(run.expected)
        pairs = [*zip_longest(self._words, self._right_words, fillvalue="")]
        self._index = next((n for n, (word, right) in enumerate(pairs) if word != right), 0)
        self._word, self._right = pairs[self._index] if pairs else ("", "")
        self._offset = [*(each.start() for each in pattern.finditer(run.got)), len(run.got)][self._index]

    @property
    def is_misspelt(self) -> bool:
        """Whether every number is right, and the first wrong word is only spelt otherwise."""
        is_alike = (
            SequenceMatcher(None, self._word.lower()[:_LONGEST_WORD], self._right.lower()).ratio() > _ALIKE
        )
        is_route = re.fullmatch("[UDLR]+", self._right)
        return is_alike and not is_route and numbers_in(self._run.got) == numbers_in(self._run.expected)

    @property
    def is_only_misprinted(self) -> bool:
        """Whether it is misspelt, misnumbers a case, or has other words first. Then no step is at fault."""
        is_last = self._words[-len(self._right_words) :] == self._right_words
        is_misnumbered = bool(self._word and _CASE_NUMBER.fullmatch(self._right))
        return self.is_misspelt or is_misnumbered or (is_last and not self._run.solved.rules.counts_regions)

    @property
    def may_be_miscounted(self) -> bool:
        """A search that splits a region changes how many sizes are printed, as a stray print would."""
        is_number = self._word.isdecimal() and self._right.isdecimal()
        return is_number and self._run.solved.rules.counts_regions

    def misprint(self) -> list[Phrase]:
        """Words too many, too few, out of order or misspelt. That is no fault of the search."""
        got, wanted, rules = Counter(self._words), Counter(self._right_words), self._run.solved.rules
        is_other_verdict = self._word[:1].isalpha() and self._right[:1].isalpha()
        is_run_together = "".join(self._words) == "".join(self._right_words)
        is_other_count = rules.counts_regions and self._word.isdecimal() and not is_run_together
        has_other_shape = got.total() != wanted.total() and not (is_other_count or is_other_verdict)
        has_stray_signs = not is_other_verdict and {*self._run.got} & _STRAY_SIGNS - {*self._run.expected}
        if not (got <= wanted or wanted <= got or has_other_shape or has_stray_signs or self.is_misspelt):
            return []
        if not self._word:
            return [*self._missing()]
        if not (step := self._printed_at(self._offset)):
            return []
        if self._right:
            text = translatable("Line {line} gives {value}, where the right output has {right}.")
        else:
            text = translatable("Line {line} gives {value}, where the right output has ended.")
        values, word, right = self._values, self._word[:_LONGEST_WORD], self._right[:_LONGEST_WORD]
        line = values.recording.lines[step]
        rest = self._printed_at(self._offset + len(right)) if right and word.startswith(right) else None
        if rest and rest != step:
            text = translatable("Line {line} prints more straight after {right}.")
            return [Phrase(text, line=values.recording.lines[rest], right=f"`{right}`")]
        if self.is_misspelt:  # the word may be written out far from its print
            earlier_lines = dict.fromkeys(filter(None, values.recording.lines[step::-1]))
            line = next((each for each in earlier_lines if self._word in values.source_line(each)), line)
        phrases = [Phrase(text, line=line, value=f"`{word}`", right=f"`{right}`")]
        earlier = self._printed_at(self._offset - 2) if not self._right and not self._is_returned else None
        if got.total() > wanted.total() and not self._is_returned and (caller := self._caller(step)):
            phrases.append(Phrase(translatable("Line {line} calls its function."), line=caller))
        elif earlier and values.recording.lines[earlier] != line:
            text = translatable("Line {line} has printed before it, so at least one is too many.")
            phrases.append(Phrase(text, line=values.recording.lines[earlier]))
        return phrases

    def _caller(self, step: int) -> int | None:
        """The line that called the function at `step`, if that is so short that it only prints."""
        outline, lines = self._values.outline, self._values.recording.lines
        function = outline.function_line(lines[step])
        if not function or lines[step] - function > _LONGEST_HELPER:
            return None
        return next(
            (line for line in lines[step::-1] if line and outline.function_line(line) != function), None
        )

    def _missing(self) -> Iterator[Phrase]:
        values, lines = self._values, self._values.recording.lines
        if not any(lines) or values.recording.thinned_after:
            return
        if self._words and (step := self._printed_at(self._offset)):
            text = translatable("The output ends with line {line}, but the right one goes on with {right}.")
            yield Phrase(text, line=lines[step], right=f"`{self._right[:_LONGEST_WORD]}`")
            return
        # A print of some other constant is right to stay out.
        printing = [
            line
            for line, code in enumerate(values.code)
            if _PRINTS.search(code)
            and (_PRINTS_A_NAME.search(code) or self._right in values.source_line(line))
        ]
        if self._run.solved.solution.reachable and printing:
            yield from values.why_not(printing[-1], self._run.events)
        last = next(line for line in reversed(lines) if line)
        yield Phrase(translatable("It ends after line {line}, and has printed nothing."), line=last)

    def cap(self) -> list[Phrase]:
        """A number that stands for "no way yet", below the right answer. It is printed, or tested for."""
        if not (self._right.isdecimal() and len(self._right) < _LONGEST_WORD):
            return []
        code, numbers = self._values.code, [self._word]
        if not self._word.isdecimal():
            tested = _TESTED_FOR.findall("\n".join(code))
            numbers = [each for each in tested if int(each) > max(self._run.solved.shape) + 1]
        for number in (int(each) for each in numbers if len(each) <= len(self._right)):
            if self._run.solved.least_cap < number < int(self._right) and (
                line := self._values.line_with(number)
            ):
                text = translatable(
                    "The right answer {right} is greater than the {value} at line {line}. "
                    "Is that meant as infinity?"
                )
                return [Phrase(text, value=number, line=line, right=self._right)]
        return []

    def origin(self, search_lines: Container[int], unchecked: Mapping[int, int]) -> list[Phrase]:
        """Follow the word back, as far as the search. The last link comes first.

        `unchecked` has the search's lines whose numbers are not known to be right, each with their source.
        """
        values, lines = self._values, self._values.recording.lines
        if not self._word or not (step := self._printed_at(self._offset)):
            return []
        chain, entry = [step], self._table_entry()
        step = self._written_at(entry) if entry else self._handed_on_from(step)
        while step and lines[step] not in search_lines and len(chain) < _MOST_LINKS:
            chain.append(step)
            step = self._handed_on_from(step)
        last, line = chain[-1], lines[chain[-1]]
        terms = values.terms(_ASSIGNED.split(values.text_at(last))[-1], last)
        terms = [entry] if entry and len(chain) == 1 else terms
        text = translatable("The answer {value} comes from line {line}.")
        phrases = [Phrase(text, value=self._word[:_LONGEST_WORD], line=line)]
        phrases += values.listed(terms, translatable("Just before it, {values}."))
        sources = [each for each in terms if values.line_of(each) not in search_lines]
        kept = [each for each in sources if str(each.value) == self._word and values.line_of(each) != line]
        is_unchanged = any(str(each.value) == self._word for each in terms if each not in sources)
        is_written_out = self._word in values.source_line(line) or "(" not in values.text_at(last)
        if is_written_out and not terms and (why := self._why_constant(phrases[0], last)):
            return why
        tally = self._tally_start(last, terms)
        if handed := [each for each in terms if values.line_of(each) in unchecked]:
            text = translatable("{term} has that value from line {line}.")
            phrases.append(
                Phrase(text, term=f"`{handed[0].name}`", line=unchecked[values.line_of(handed[0])])
            )
        elif tally and tally.value == 0 and (test := values.outline.test_around(line)):
            phrases.append(Phrase(translatable("The condition at line {line} led there."), line=test))
        elif tally and values.line_of(tally) != line:
            text = translatable("{term} began as {value} at line {line}.")
            if _counts_up(tally, values.code[values.line_of(tally)]):
                text = translatable("Line {line} had already counted {term} up to {value}.")
            phrases.append(
                Phrase(text, term=f"`{tally.name}`", value=tally.value, line=values.line_of(tally))
            )
        elif len(kept) == 1:
            phrases += values.since(kept[0])
        elif shown := next((lines[n] for n in reversed(chain) if lines[n] != line), None):
            phrases.append(Phrase(translatable("Line {line} passes it on."), line=shown))
        elif not is_unchanged and len(plain := [each for each in sources if not each.keys]) == 1:
            phrases += values.since(plain[0])
        return phrases

    def _tally_start(self, step: int, terms: list[Term]) -> Term | None:
        """The variable that the line at `step` counts up, as it was before the counting."""
        values, lines = self._values, self._values.recording.lines
        term = next((each for each in terms if _counts_up(each, values.text_at(step))), None)
        while term and _counts_up(term, values.text_at(at := values.set_at(term))) and 1 < at <= term.step:
            if lines[at] != lines[step] and lines.count(lines[at]) == 1:
                break  # a line that counts once, before the others, sets it up
            term = term._replace(step=at - 1)
        return term if term and term.value is not None else None

    def _why_constant(self, made: Phrase, step: int) -> list[Phrase]:
        """The word is written out at `step`. A test may have chosen it, or a better answer been left out."""
        values, lines = self._values, self._values.recording.lines
        before = next(n for n in range(step, -1, -1) if lines[n] != lines[step])
        if not _DECIDES.search(values.text_at(before)) or _DECIDES.search(values.text_at(step)):
            return self._left_out(made, values.text_at(step), lines[step])
        terms = values.terms(values.text_at(before), before)
        if len(terms) == 1 and not terms[0].keys:
            is_first = values.set_at(terms[0]) == terms[0].variable.steps[0]
            is_unchanged = is_first or not values.outline.loops_around(values.line_of(terms[0]), Counter())
            if is_unchanged and (left_out := self._left_out(made, f"{terms[0].name} =", lines[step])):
                return left_out
            if not is_first:
                text = translatable("The condition at line {line} leads to the answer {value}.")
                led = Phrase(text, line=lines[before], value=made.fields["value"])
                return [led, *values.listed(terms), *values.since(terms[0])]
        led = Phrase(translatable("The condition at line {line} led there."), line=lines[before])
        return [made, led, *values.listed(terms)]

    def _left_out(self, made: Phrase, statement: str, line: int) -> list[Phrase]:
        """Where there is a way, the one line in a loop that is like `statement` and never ran."""
        values, outline, ran = self._values, self._values.outline, {*self._values.recording.lines}
        solved = self._run.solved
        is_none = not self._word.isdecimal() or not 0 < int(self._word[:9]) <= 10 * solved.maze.tiles.size
        is_idle = self._right == "0" and not solved.starts & solved.exits  # there is nothing to do
        if is_idle or not (is_none and solved.has_result):
            return []
        if assigned := re.search(r"(\w+)\s*=(?!=)", statement):
            alike = re.compile(rf"\b{assigned[1]}\s*(?:[-+]?=(?!=)|\+\+)")
        else:
            alike = _RETURNS if _RETURNS.search(statement) else _PRINTS
        others = [
            (number, blocker)
            for number, code in enumerate(values.code)
            if alike.search(code) and number not in ran and (blocker := outline.blocker(number, ran))
            if outline.loops_around(number, Counter(ran))
            if alike is not _RETURNS or outline.function_line(number) == outline.function_line(line)
        ]
        if len(others) != 1:
            return []
        ((other, blocker),) = others
        phrases = [
            Phrase(translatable("Line {line} could change the answer, but it never runs."), line=other)
        ]
        test = outline.test_around(other)
        moving = {outline.loop_of(each) for each in outline.spreading_lines()} - {None}
        if solved.starts & solved.exits and test and test not in ran and outline.loop_of(test) in moving:
            text = translatable("The start is itself the goal, and the test at line {line} never sees it.")
            return [Phrase(text, line=test), *phrases]
        if blocker in outline.loops_around(other, Counter(ran)):
            phrases.append(Phrase(translatable("The loop at line {line} has no turn."), line=blocker))
        return [*phrases, made]

    def _printed_at(self, offset: int) -> int | None:
        """Output may be gathered and written later, so this is the last line by then that has a value."""
        recording, text_at = self._values.recording, self._values.text_at
        printed, last = recording.printed, recording.last_step
        if recording.thinned_after:
            return None
        if self._is_returned:
            ending = range(last, max(last - 3, 0), -1)
            return next((step for step in ending if _RETURNS.search(text_at(step))), None)
        counts = zip(printed.steps, printed.values, strict=True)
        end = next((step for step, count in counts if count > offset), last)
        found = next((step for step in range(end, 0, -1) if _PRINTS.search(text_at(step))), None)
        for name in _BUILDER.findall("\n".join(self._values.code)):
            gathers = re.compile(rf"\b{name}\.append\b")
            if found and re.search(rf"\b{name}\b", text_at(found)):
                steps = [step for step in range(found, 0, -1) if gathers.search(text_at(step))]
                lines = (self._values.source_line(recording.lines[step]) for step in steps)
                with_words = (
                    step for step, line in zip(steps, lines, strict=True) if not _SPACING.search(line)
                )
                return next(with_words, found)
        return found

    def _table_entry(self) -> Term | None:
        """The word's place in the variable that holds the whole output, if that is a table."""
        if not self._run.solved.rules.maps_distances:
            return None
        rows = [_WORD_IN_LIST.findall(row) for row in _ROW.findall(self._run.got)]
        places = [(row, col) for row, words in enumerate(rows) for col in range(len(words))]
        if len(places) != len(self._words) or len(places) != self._run.solved.maze.tiles.size:
            return None
        step = self._printed_at(self._offset) or 0
        for variable in sorted(self._values.recording.variables, key=lambda each: -each.steps[-1]):
            if [str(Term(variable, place, step).value) for place in places] == self._words:
                return Term(variable, places[self._index], step)
        return None

    def _written_at(self, term: Term) -> int | None:
        """The last assignment to `term`, even one by another line that leaves its value as it was."""
        values, variable, set_at = self._values, term.variable, self._values.set_at(term)
        assigns = re.compile(rf"\b({re.escape(variable.name)}(?:\[[^=]*\])?)\s*[-+]?=(?!=)")
        for step in range(term.step, set_at, -1):
            if not (found := assigns.search(text := values.text_at(step))) or _DECIDES.search(text):
                continue  # behind an `if` on its own line, it may not have been made
            is_again = values.recording.lines[step] == values.line_of(term)
            if not is_again and term.name in (each.name for each in values.terms(found[1], step)):
                done = values.resumption(step) or step
                if done <= term.step:  # or its call is still under way
                    return done
        if term.keys:
            return None if set_at in (variable.steps[0], *variable.scope) else set_at
        line = values.recording.lines[set_at]
        return set_at if values.outline.function_line(line) != line == values.line_of(term) else None

    def _handed_on_from(self, step: int) -> int | None:
        """The step that made the word, if the line at `step` has it unchanged from a variable or a call."""
        values, text = self._values, _ASSIGNED.split(self._values.text_at(step))[-1]
        if _WORKS_OUT.search(text):
            return None
        if _CHOOSES.search(text):  # which is at fault only if it had a better value to choose
            terms = [
                each for each in values.terms(text, step) if str(each.value) in (self._word, self._right)
            ]
            is_forced = len(terms) == 1 and str(terms[0].value) == self._word and not terms[0].keys
            return self._written_at(terms[0]) if is_forced else None
        if step in values.recording.resumed and _RETURNS.search(values.text_at(step - 1)):
            return step - 1
        if alike := [each for each in values.terms(text, step) if str(each.value) == self._word.strip("#:")]:
            return self._written_at(alike[0]) if len(alike) == 1 else None  # on a small maze, many are alike
        for term in values.terms(text, step, list):
            versions = zip(term.variable.steps, term.variable.values, strict=True)
            holding = (
                at for at, items in versions if isinstance(items, list) and self._word in map(str, items)
            )
            if not term.keys and (added := next(holding, step)) < step:
                return added
        return None


def _counts_up(term: Term, statement: str) -> bool:
    name = re.escape(term.name)
    return bool(re.search(rf"\b{name}\s*(?:\+=|\+\+)|\+\+\s*{name}\b|\b{name}\s*=\s*{name}\s*\+", statement))
