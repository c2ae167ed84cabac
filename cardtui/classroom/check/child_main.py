"""The program that a student's pile runs in. It tries one sequence of calls at a time."""

import random
from contextlib import suppress

from msgspec import Struct

from cardtui.classroom.check.blame import Evidence, evidence_of
from cardtui.classroom.check.hidden_lists import count_cards_in_collections
from cardtui.classroom.processes.child_startup import FailureReply, ParentPipe
from cardtui.classroom.student_pile.calls import OPERATIONS, PileCall, perform_call
from cardtui.classroom.student_pile.compare import CallOutcome, PileFault, compare_call, piles_match
from cardtui.classroom.student_pile.loading import load_pile
from cardtui.classroom.xray.line_tracing import LineCounter, PileTracer
from cardtui.core.errors import InputError
from cardtui.core.pile import Pile
from cardtui.core.text import printable
from cardtui.core.text_files import expand_user_path
from cardtui.session.bot_loading.module_folder import module_folder_for
from cardtui.session.bot_loading.user_code import change_to_folder_of, user_frames

SEARCHED_SIZE = 3  # of the pile in which a disguise is looked for
SPARE_LINES = 10  # that an O(1) call may run beyond the most that it ran on a short pile
OUR_CODE = {getattr(Pile, name).__code__: name for name in OPERATIONS}


class Trial(Struct):
    """Only the last call is judged: each before it has been the last of an earlier trial."""

    calls: tuple[PileCall, ...]
    missing: list[str]  # methods for which ours stand in
    is_borrowed: bool  # the pile is filled by our `add_bottom`
    usual_lines: int | None  # on a short pile, if this call must be O(1)
    is_watched: bool = False


class Ready(Struct, tag=True):
    name: str  # of the class
    inherited: list[str]


class Tried(Struct, tag=True):
    faults: list[PileFault]
    lines: int = 0
    ours: list[str] = []  # the methods of `Pile` that ran
    unwritten: str = ""  # the method that raised NotImplementedError
    is_hopeless: bool = False
    evidence: list[Evidence] = []  # for each fault, if the trial was watched
    stopped_after: int | None = None  # so many calls, if the faults are not the last one's


Reply = Ready | Tried | FailureReply


def main(checker: ParentPipe, file: str, name: str) -> None:
    random.seed(0)
    path = change_to_folder_of(expand_user_path(file))
    try:
        theirs = load_pile(path, name)
    except InputError as error:
        checker.send(FailureReply.of(error))
        return
    inherited = [it for it in OPERATIONS if getattr(theirs, it) is getattr(Pile, it)]
    checker.send(Ready(printable(theirs.__name__), inherited))
    for trial in checker.messages(Trial):
        if trial.is_watched:  # What is shown must owe nothing to earlier trials.
            theirs = load_pile(path, name)
        for operation in trial.missing:
            setattr(theirs, operation, getattr(Pile, operation))
        with module_folder_for(path):
            checker.send(_try(theirs(), trial))


def _try(pile: Pile, trial: Trial) -> Tried:
    model = Pile()
    for made, call in enumerate(trial.calls[:-1], start=1):
        is_ours = trial.is_borrowed and call.operation == "add_bottom"
        if _works_again(call, pile, model, is_ours):
            continue
        if is_ours:
            return Tried([PileFault("crash", "a pile to try it on", "none could be filled")])
        found = "this time it left the pile wrong"
        return Tried([PileFault("crash", "it to work as it did before", found)], stopped_after=made)
    return _judge(pile, model, trial)


def _works_again(call: PileCall, pile: Pile, model: Pile, is_ours: bool) -> bool:
    perform_call(call, model)
    with suppress(BaseException):
        if is_ours:
            Pile.add_bottom(pile, *call.arguments(pile))
        else:
            perform_call(call, pile)
        return piles_match(pile, model)
    return False


def _judge(pile: Pile, model: Pile, trial: Trial) -> Tried:
    call = trial.calls[-1]
    size = model.count
    held = count_cards_in_collections(pile) if size == SEARCHED_SIZE and call.card else None
    hook = PileTracer(pile) if trial.is_watched else LineCounter()
    outcome = compare_call(call, pile, model, hook)
    if held is not None:
        outcome.faults += _disguises(pile, held)
    usual = trial.usual_lines
    if usual is not None and not outcome.error and hook.total > usual + SPARE_LINES:
        expected = f"about {usual} lines to run, as on a short pile"
        outcome.faults.append(PileFault("slow", expected, f"{hook.total} ran on a pile of {size}"))
    return Tried(
        outcome.faults,
        hook.total,
        sorted(OUR_CODE[code] for code in hook.called if code in OUR_CODE),
        _unwritten(call, outcome),
        outcome.is_fatal,
        evidence_of(outcome, hook) if isinstance(hook, PileTracer) else [],
    )


def _disguises(pile: Pile, before: dict[str, int]) -> list[PileFault]:
    grown = [
        it
        for it, held in count_cards_in_collections(pile).items()
        if held > max(before[it], SEARCHED_SIZE)
    ]
    expected = "only the nodes' links to hold the pile"
    return [PileFault("list", expected, f"{printable(it)} holds it too") for it in grown[:1]]


def _unwritten(call: PileCall, outcome: CallOutcome) -> str:
    if not isinstance(outcome.error, NotImplementedError):
        return ""
    names = [it.name for it in user_frames(outcome.error) if it.name in OPERATIONS]
    return names[-1] if names else call.operation
