"""Joining a session that another computer is hosting."""

from functools import partial
from typing import TYPE_CHECKING

from cardtui.app.state import AppState
from cardtui.core.names import is_same_name
from cardtui.storage.people.person import Person
from cardtui.storage.seat_token import LastJoined, SeatToken

if TYPE_CHECKING:
    from cardtui.net.remote_session import RemoteSession


def join(app_state: AppState, link_text: str) -> "RemoteSession":
    """Start connecting to a host with the current person as a guest, and return their session."""
    # The network code is imported late, because it needs aiohttp, which is slow to import.
    from cardtui.net.link import parse_link
    from cardtui.net.protocol import Hello
    from cardtui.net.remote_session import RemoteSession

    link = parse_link(link_text)
    person = app_state.local_people.store_current_person()
    name = person.name
    if person.is_unnamed and (last_visit := _last_visit(app_state, link.code)):
        name = last_visit.name

    seat_token = SeatToken(app_state.data_dir, LastJoined(str(link), name, person.id), person)
    hello = Hello(
        code=link.code,
        name=name,
        token=seat_token.token,
        preferences=app_state.preferences,
    )
    store_game = partial(app_state.game_store.store_guest_copy, person=person)
    session = RemoteSession(link, hello, seat_token, store_game, app_state.data_dir.add_message)
    app_state.network_session = session
    return session


def rejoinable_session(app_state: AppState) -> LastJoined | None:
    """Return the session that was joined last, unless someone other than the current person did."""
    last_joined = LastJoined.read(app_state.data_dir)
    if last_joined is None or _has_joined(app_state.current_person, last_joined):
        return last_joined
    return None


def _last_visit(app_state: AppState, code: str) -> LastJoined | None:
    """Return the session that the current person joined last, or None if it has another code."""
    last_joined = rejoinable_session(app_state)
    return last_joined if last_joined and last_joined.has_code(code) else None


def _has_joined(person: Person, last_joined: LastJoined) -> bool:
    """Return whether it was this person who joined. Release 1.2.0 stored only the name used."""
    if last_joined.person_id:
        return last_joined.person_id in person.all_ids
    return person.is_unnamed or is_same_name(person.name, last_joined.name)


def needs_name_to_join(app_state: AppState, link_text: str) -> bool:
    """Return whether to ask the user's name before joining. Raise `InputError` for a bad link.

    A guest who is returning to the session that they joined last is not asked again.
    """
    from cardtui.net.link import parse_link

    code = parse_link(link_text).code
    return app_state.current_person.is_unnamed and _last_visit(app_state, code) is None
