"""Narrates a step of a learner's own run."""

from mazegame.explain.narration import (
    Detail,
    FrontierItem,
    FrontierList,
    Narration,
    badges_of,
    both_ends,
    source_lines,
)
from mazegame.explain.trace import Act, Trace, WrongStep, place_name
from mazegame.i18n import tr
from mazegame.model.conventions import Conventions

_MOST_ACTS = 8


def narrate_trace(trace: Trace, step: int, examined: int | None, conventions: Conventions) -> Narration:
    done, wrong = trace.done(step, examined), _wrong_at(trace, step, examined)
    is_over = step >= trace.steps and examined in (None, trace.neighbour_count(step))
    lit = {act.line for act in (done if examined is None else done[-1:])}
    variables = done[-1].variables if done else ()
    if wrong:
        lit, variables = {*wrong.lines}, variables if wrong.variables is None else wrong.variables
    elif trace.crash and is_over:
        lit, variables = {trace.crash.line or 0}, trace.crash.variables
    if wrong:
        words, details = wrong.words(conventions), []
        sentence = tr("Wrong step: {words}", words=words) if wrong.is_in_search else words
    else:
        sentence = _sentence(trace, step, conventions)
        details = [_act(act, conventions) for act in done[-_MOST_ACTS:] if act.kind != "take"]
    if variables:
        details.append(Detail("   ".join(each.replace(" = ", "=", 1) for each in variables), "guess"))
    return Narration(
        _frontier(trace, step, examined, conventions),
        sentence,
        tuple(details),
        conclusion=(_conclusion(trace),) if is_over else (),
        code=source_lines(trace.source, lit),
        source_name=trace.name,
    )


def _wrong_at(trace: Trace, step: int, examined: int | None) -> WrongStep | None:
    wrong = trace.wrong
    is_there = wrong and wrong.step == min(step, trace.steps) and examined in (None, wrong.acts)
    return wrong if is_there else None


def _sentence(trace: Trace, step: int, conventions: Conventions) -> str:
    if not (step and trace.steps):
        if trace.acts[0]:
            return tr("Before the first cell is taken:")
        return tr("Nothing is added, and so nothing is taken.")
    take = trace.acts[min(step, trace.steps)][0]
    cell = place_name(take.place, conventions)
    if trace.is_recursive:
        return tr("The call at line {line} takes {cell}.", line=take.line, cell=cell)
    return tr("Line {line} takes {cell}.", line=take.line, cell=cell)


def _act(act: Act, conventions: Conventions) -> Detail:
    cell, label = place_name(act.place, conventions), tr("Line {line}", line=act.line)
    if act.kind == "add":
        return Detail(tr("adds {cell}", cell=cell), "good", label)
    if act.value is None:
        words = tr("marks {cell}", cell=cell)
    else:
        words = tr("sets {table} at {cell} to {value}", table=act.table, cell=cell, value=act.value)
    return Detail(tr("{act}, in a new or cleared table", act=words) if act.is_fresh else words, "dim", label)


def _conclusion(trace: Trace) -> Detail:
    if crash := trace.crash:
        words = tr("Then line {line} crashes.", line=crash.line) if crash.line else tr("Then it crashes.")
        return Detail(words, "warning")
    return Detail(cut_sentence(trace), "warning") if trace.is_cut else Detail(tr("Its search ends here."))


def cut_sentence(trace: Trace) -> str:
    return tr("The run is too long to record whole. It is shown up to step {n:,}.", n=trace.steps)


def _frontier(trace: Trace, step: int, examined: int | None, conventions: Conventions) -> FrontierList:
    record, step = trace.record, min(step, trace.steps)
    if trace.is_recursive and step:
        entries, title = record.chain(record.entry_taken(step - 1))[::-1], tr("Your calls")
        summary = tr("{n:,} deep", n=len(entries))
    else:
        entries, title = trace.waiting(step, examined), tr("Your queue")
        summary = tr("{n:,} waiting", n=len(entries))

    def entry_at(index: int) -> FrontierItem:
        entry = int(entries[index])
        label, distance = place_name(trace.places[entry], conventions)[1:-1], trace.distances[entry]
        modes, mode = record.space.modes, record.mode_of(entry)
        value = "" if distance is None else str(distance)
        return FrontierItem(label, value, record.cell_of(entry), badges_of(modes, mode), modes.title(mode))

    note = tr("The innermost first") if trace.is_recursive else tr("In the order in which they will be taken")
    count = len(entries)
    return FrontierList(title, both_ends(range(count), entry_at), count, summary, note if count else "")
