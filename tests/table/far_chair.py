"""A chair with nothing but encoded bytes between it and the dealer, as over a socket."""

from cardtui.table import wire
from cardtui.table.chair import Chair, Show


class Line:
    """The dealer's end. It answers bytes with bytes, and keeps all that it has sent."""

    def __init__(self, chair):
        self._chair = chair
        self.sent = []

    def call(self, request, move=None):
        chair = self._chair
        if request == b"play":
            chair.play(wire.decode(move))
        elif request in (b"undo", b"wait", b"mark_assisted", b"leave"):
            getattr(chair, request.decode())()
        answers = {
            b"hello": lambda: [chair.seating, *map(Show, chair.story)],
            b"undo": lambda: map(Show, chair.story),
            b"next": lambda: [chair.next_step()],
        }
        reply = b"\n".join(map(wire.encode, answers.get(request, list)()))
        self.sent.append(reply)
        return reply


class FarChair(Chair):
    def __init__(self, call):
        self._call = call
        seating, *story = self._ask(b"hello")
        super().__init__(seating, [show.frame for show in story])

    def _ask(self, *request):
        return [wire.decode(line) for line in self._call(*request).splitlines()]

    def play(self, move):
        self._ask(b"play", wire.encode(move))

    def wait(self):
        self._ask(b"wait")

    def leave(self):
        self._ask(b"leave")

    def mark_assisted(self):
        self._ask(b"mark_assisted")

    def _next_step(self):
        (step,) = self._ask(b"next")
        return step

    def _undo(self):
        return [show.frame for show in self._ask(b"undo")]
