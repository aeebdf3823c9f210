"""Finds the line of a crash, with the index, the size and the values in hand. It needs no problem."""

import re
from contextlib import suppress

from mazegame.diagnose.findings import Finding, finding, is_grid, values_sentence
from mazegame.diagnose.outline import READS, Outline
from mazegame.i18n import tr, tr_count
from mazegame.programs.source.text import Source
from mazegame.programs.verdicts import FULL_STACK, crash_lines
from mazegame.trace.profile import UNREADABLE, Outside, Profile, profile
from mazegame.trace.watching import Builds
from mazegame.work import Checkpoint

UNCHECKED_LANGUAGES = ("c", "cpp")  # an index outside an array may do anything in these
_MOST_STEPS, _SECONDS = 10**9, 5.0
_LONGEST_STATEMENT = 3  # lines
_UNSET = re.compile(r"(?:Name|UnboundLocal)Error: [^']*'(\w+)'")
_SYSTEM_CODE = re.compile(r"\((?:SIG\w+|0x\w+)\)")
# The library notices these long after the line that did the harm.
_LATE_ALARM = re.compile(r"\b(?:free|malloc|realloc|munmap_chunk)\(\)|double free|corrupt|stack smashing")


def explain_crash(builds: Builds, text: str, detail: str, checkpoint: Checkpoint) -> Finding | None:
    """Run the program on the input `text` again. `detail` is what the crash itself said.

    With no `detail` the answer was only wrong, and nothing but a sure fault of C or C++ is told.
    """
    if (submission := builds.submission).command is not None:
        return None
    source, language = submission.source.text, submission.source.language
    lines = crash_lines(detail)
    if not (detail or language in UNCHECKED_LANGUAGES):
        return None
    if lines and FULL_STACK.search(detail):
        return _too_deep(source, language, lines[:2][-1])  # the innermost line is where room ran out
    with suppress(*UNREADABLE):
        run = profile(builds.watched("counts", checkpoint), text, _MOST_STEPS, _SECONDS, checkpoint)
        if detail and not run.crash and (ended := _own_exit(run, submission.source)):
            return ended
        if language in UNCHECKED_LANGUAGES:
            return undefined_behaviour(run, language) or (
                _native_crash(run, language, detail) if detail else None
            )
        if lines and run.crash and 0 <= lines[0] - run.crash.line < _LONGEST_STATEMENT:
            outside = [each for each in run.outside if each.step == run.crash.step]
            return (
                _outside(run, language, outside[0])
                if outside
                else _at(run, language, lines[0], run.crash.step, detail)
            )
    return finding(source, [tr("Line {line} crashes.", line=lines[0])], lines[0]) if lines else None


def undefined_behaviour(run: Profile, language: str) -> Finding | None:
    """A fault of C or C++ that may end in any verdict."""
    crash, source = run.crash, run.recording.source
    if language not in UNCHECKED_LANGUAGES:
        return None
    if written := [each for each in run.outside if each.is_written]:
        return _outside(run, language, written[0])
    if crash and crash.cause == "no-return":
        words = tr(
            "The function reaches its end at line {line} with no `return`. In C++ anything may happen then. "
            "Return a value, or make the function `void`.",
            line=crash.line,
        )
        return finding(source, [words], Outline(source, language).function_line(crash.line), crash.line)
    return None


def _native_crash(run: Profile, language: str, detail: str) -> Finding | None:
    """Right programs read outside arrays too, so a read is blamed only for a crash on its own line."""
    crash, source = run.crash, run.recording.source
    if crash and crash.cause == "full-stack":
        return _too_deep(source, language, crash.line)
    if read := [each for each in run.outside if crash and each.line == crash.line]:
        return _outside(run, language, read[0])
    if run.outside and not crash and _SYSTEM_CODE.search(detail):  # memory lies otherwise when it is watched
        return _outside(run, language, run.outside[0])
    if crash and crash.line and not _LATE_ALARM.search(detail):
        return _at(run, language, crash.line, crash.step, detail)
    return None


def _own_exit(run: Profile, source: Source) -> Finding | None:
    """A line that ends the program with a status other than 0."""
    outline = Outline(source.text, source.language)
    for found in source.find(r"\b(?:exit|quit)\s*\(\s*(-?[1-9]\d*)\s*\)"):
        if run.runs[line := source.line_of(found.start())]:
            what = tr("Line {line} ends the program with the status {status}.", line=line, status=found[1])
            test = outline.test_around(line)
            why = tr("The condition at line {line} led there.", line=test) if test else ""
            return finding(source.text, [what, why], line, test)
    return None


def _too_deep(source: str, language: str, line: int) -> Finding:
    """The stack may fill up on any line of the function, so its call of itself is named."""
    outline = Outline(source, language)
    function = outline.function_line(line)
    again = [each for each in outline.recursive_lines() if outline.function_line(each) == function]
    line = again[0] if again and line not in again else line
    words = tr("The recursion at line {line} goes too deep, and the stack is full.", line=line)
    text = Source(source, language)
    limits = [text.line_of(found.start()) for found in text.find(r"\bsetrecursionlimit\s*\(")][:1]
    sets = (tr("Line {line} sets the limit.", line=each) for each in limits)
    return finding(source, [words, *sets], line, *limits)._replace(is_symptom=True)


def _at(run: Profile, language: str, line: int, step: int, detail: str) -> Finding:
    source = run.recording.source
    outline, text = Outline(source, language), source.split("\n")[line - 1]
    # What the line takes an item from has already changed, unless it had none.
    shown = [name for name in outline.names_at(line) if f"{name}.pop" not in text or "empty" in detail]
    sentences = [tr("Line {line} crashes.", line=line), values_sentence(run, step, shown)]
    if unset := _UNSET.search(detail):
        if (made := outline.maker_of(unset[1], line)) and not run.runs[made]:
            cause = tr("Line {line} would set {name}, but it has not run.", line=made, name=f"`{unset[1]}`")
            return finding(source, [*sentences, cause], line, made)
        return finding(source, sentences, line)
    variables = run.recording.in_scope(step)
    names = [name for name in outline.names_at(line) if name in variables]
    for name in names:
        if variables[name].kinds or (len(names) == 1 and isinstance(variables[name].at(step), str | list)):
            if line in (adding := outline.adding_lines(name)) and READS.search(text):
                continue  # it only receives what is read
            added = max((each for each in adding if run.runs[each] and each != line), default=None)
            made = outline.maker_of(name, line)
            if made and made not in (line, added):
                sentences.append(_what_line_does(run, outline, made, name))
            if added:
                sentences.append(_what_line_does(run, outline, added, name))
            if added or made not in (None, line):
                return finding(source, sentences, line, added, made)
    return finding(source, sentences, line)


def _what_line_does(run: Profile, outline: Outline, line: int, name: str) -> str:
    if line not in outline.adding_lines(name):
        return tr("Line {line} makes {name}.", line=line, name=f"`{name}`")
    if run.runs[line]:
        return tr("Line {line} puts values into {name}.", line=line, name=f"`{name}`")
    return tr("Line {line} would add to {name}, but it has not run.", line=line, name=f"`{name}`")


def _outside(run: Profile, language: str, outside: Outside) -> Finding:
    source, name, line = run.recording.source, f"`{outside.name}`", outside.line
    outline, root = Outline(source, language), re.split(r"\W", outside.name)[0]
    if outside.size:
        what = tr_count(
            "Line {line} uses the index {index} in {name}, which has {n} item.",
            "Line {line} uses the index {index} in {name}, which has {n} items.",
            outside.size,
            line=line,
            index=outside.position,
            name=name,
        )
    else:
        what = tr("Line {line} uses an item of {name}, which is empty.", line=line, name=name)
    values = values_sentence(run, outside.step, [each for each in outline.names_at(line) if each != root])
    texts = source.split("\n")
    written = re.sub(r"\s", "", texts[line - 1])
    index = re.search(
        rf"{re.escape(outside.name.replace(' ', ''))}(?:\[|\.charAt\()([\w.]+(?:[-+]\w+(?:\[\w+\])?)?)[])]",
        written,
    )
    guard = outline.guard_of(index[1], line) if index and outside.size else None
    is_member = "." in re.sub(r"\[[^]]*\]", "", outside.name)
    made = outline.maker_of(root, line) if outside.position >= 0 and not is_member else None
    makes = _what_line_does(run, outline, made, root) if made else ""
    if index and outside.size and not (guard or made) and (made := outline.maker_of(index[1], line)):
        makes = _what_line_does(run, outline, made, index[1])
    if not (index and guard):
        return finding(source, [what, values, makes], line, made)
    # The bound and the size disagree. The size is suspected if it is written out, or another table is larger.
    size = re.compile(rf"\b{outside.size}\b" if outside.size > 2 else rf"\w[^=]*\[{outside.size}\];")
    is_written_out = made and size.search(texts[made - 1]) and not size.search(texts[guard.line - 1])
    tests = tr("Line {line} tests {name}.", line=guard.line, name=f"`{index[1]}`")
    if not made or (guard.allows_bound and outside.position == outside.size and not is_written_out):
        return finding(source, [what, values, tests], line, guard.line)
    causes = (made, guard.line) if is_written_out or _fits_another(run, outside) else (guard.line, made)
    return finding(source, [what, values, tests, makes], line, *causes)


def _fits_another(run: Profile, outside: Outside) -> bool:
    """Whether another table has that index, along the same axis."""
    variables = run.recording.in_scope(outside.step).values()
    tables = [value for each in variables if is_grid(value := each.at(outside.step))]
    return any(len(table[0] if "[" in outside.name else table) > outside.position for table in tables)
