"""Being a guest at another computer's table."""

from threading import Event

from cardtui.club.gathering import Gathering
from cardtui.core.errors import TableLost
from cardtui.net.client import Client
from cardtui.net.link import read_link
from cardtui.net.protocol import VERSION, Hello
from cardtui.net.remote_chair import RemoteChair
from cardtui.storage.history import History
from cardtui.storage.tickets import SeatToken
from cardtui.table.chair import Chair
from cardtui.table.roster import Roster, Tally


class Visit(Gathering):
    def __init__(self, history: History, typed_link: str, name: str) -> None:
        super().__init__()
        self.link = link = read_link(typed_link)
        self._token = SeatToken(history.home, f"{link} {name}")
        self._taken: Chair | None = None
        self._is_answered = Event()
        hello = Hello(VERSION, link.code, name, self._token.token)
        self._client = Client(link, hello, self._token.keep, history.keep, self._changed)
        self._client.start()

    def wait_until_seated(self) -> None:
        """Or raise the reason why there is no seat."""
        self._is_answered.wait()
        if self.ending and not self._client.is_seated:
            raise self.ending

    @property
    def roster(self) -> Roster:
        return self._client.roster

    @property
    def trouble(self) -> str:
        return self._client.trouble

    @property
    def ending(self) -> TableLost | None:
        return self._client.ending

    def next_chair(self) -> Chair | None:
        if (chair := self._client.chair) is self._taken:
            return None
        self._taken = chair
        return chair

    def tally(self, chair: Chair) -> Tally:
        assert isinstance(chair, RemoteChair)
        return chair.tally

    def close(self) -> str:
        self._client.stop()
        self._token.release()
        return ""

    def _changed(self) -> None:
        if self.ending or self._client.is_seated:
            self._is_answered.set()
        self.on_change()
