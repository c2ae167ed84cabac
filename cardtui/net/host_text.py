"""Makes the text that a host sends safe for a terminal guest to show. The host is not trusted."""

from msgspec import structs

from cardtui.core.pictures import load_pictures
from cardtui.core.text import clean_name, printable
from cardtui.net import protocol
from cardtui.net.guest_list import MAX_SEATS, MAX_WAITING_GUESTS, REMOVED_MESSAGE
from cardtui.net.protocol import Refused
from cardtui.session.lobby.roster import Roster, RosterEntry

MAX_HOST_TEXT_LENGTH = 200


def explain_refusal(refusal: Refused) -> str:
    """Return the text to show for a refusal. The host's text is used only for unknown reasons."""
    if refusal.text == REMOVED_MESSAGE:
        return REMOVED_MESSAGE
    if refusal.reason in protocol.REFUSALS:
        return protocol.REFUSALS[refusal.reason]
    return f"the host says: {clean_text(refusal.text)}"


def clean_roster(roster: Roster) -> Roster:
    """Return the host's roster with its lists limited in length and its text made safe to print."""
    return structs.replace(
        roster,
        title=clean_name(roster.title),
        entries=tuple(map(clean_entry, roster.entries[:MAX_SEATS])),
        latecomers=tuple(map(clean_entry, roster.latecomers[:MAX_WAITING_GUESTS])),
        claims=tuple(map(clean_name, roster.claims[:MAX_SEATS])),
        outlook=clean_text(roster.outlook),
        halt=clean_text(roster.halt),
    )


def clean_entry(entry: RosterEntry) -> RosterEntry:
    """Return a roster entry with its name made safe to print, and any unknown face removed."""
    pictures = load_pictures()
    is_known_face = entry.face in pictures.faces or entry.face in pictures.characters
    face = entry.face if is_known_face else ""
    return structs.replace(entry, name=clean_name(entry.name), face=face)


def clean_text(text: str) -> str:
    """Return text from the host, shortened and made safe to print."""
    return printable(text[:MAX_HOST_TEXT_LENGTH])
