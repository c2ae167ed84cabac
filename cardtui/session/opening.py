"""What the program opens on: the menu, a table, or a replay."""

from cardtui.session.base import Session
from cardtui.session.playback import Playback

Opening = Session | Playback | None
