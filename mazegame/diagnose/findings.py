"""What is said of a crash, or of a run that is too slow or too large: a few sentences, and their lines."""

from collections.abc import Iterable
from typing import NamedTuple

from mazegame.i18n import tr
from mazegame.trace.profile import Profile
from mazegame.trace.recorded_run import as_text

_MOST_VALUES, _LONGEST_VALUE = 6, 32


class Finding(NamedTuple):
    """`code` has the text of each line that the words point at, the likeliest first.

    A symptom, such as a loop that turns too often, is suspected only after a wrong step.
    """

    words: str
    code: dict[int, str]
    is_symptom: bool = False

    @property
    def numbered_lines(self) -> list[str]:
        return [f"{line:>5} | {text}" for line, text in sorted(self.code.items())]


def finding(source: str, sentences: Iterable[str], *lines: int | None) -> Finding:
    texts = dict(enumerate(source.split("\n"), 1))
    code = {line: texts[line].strip()[:200] for line in lines if line and line in texts}
    return Finding(" ".join(filter(None, sentences)), code)


def values_sentence(run: Profile, step: int, names: Iterable[str]) -> str:
    """The values of those variables that are short enough to read."""
    variables = run.recording.in_scope(step)
    values = {name: variables[name].at(step) for name in names if name in variables}
    texts = {name: as_text(value) for name, value in values.items() if value != {} and not is_grid(value)}
    shown = [f"{name} = {text}" for name, text in texts.items() if len(text) <= _LONGEST_VALUE]
    return tr("At that moment, {values}.", values=", ".join(shown[:_MOST_VALUES])) if shown else ""


def is_grid(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(each, list | str) for each in value[:1])
