"""Turning the entries of `--vs` into seats, and giving every seat a name, a face and an id."""

import secrets
from collections.abc import Collection, Sequence
from pathlib import PurePath

from msgspec import structs

from cardtui.core.engine import HUMAN, Seat, computer_seats, human_seats
from cardtui.core.errors import InputError
from cardtui.core.names import unique_name
from cardtui.core.pictures import ROBOT, character_faces, load_pictures
from cardtui.core.text import YOU, clean_name, join_words, printable, quoted
from cardtui.games.base.game_type import Variant
from cardtui.games.base.levels import CHARACTERS, DEFAULT_LEVEL
from cardtui.session.bot_loading.loader import is_bot_file, split_file_and_class

# The `Seat.player` of a computer in War, which has no levels because it has no choices to make.
COMPUTER = "computer"
# The level of each character, by the character's name in lower case.
LEVEL_BY_CHARACTER = {
    name.lower(): level for level, character in CHARACTERS.items() for name in character.names
}
GUEST_ID_PREFIX = "guest-"
COMPUTER_ID_PREFIX = "computer-"


def new_guest_id() -> str:
    """Return a random id for a human player who is not one of this computer's people."""
    return GUEST_ID_PREFIX + secrets.token_hex(8)


def parse_seat(variant: Variant, spec: str) -> Seat:
    """Return the seat for one entry of `--vs`, or raise `InputError` for an unknown player.

    The seat has no id or face, and its name may be empty, until it has been through
    `complete_seats`.
    """
    player = spec.strip()
    kind, _, name = player.partition(":")
    if kind.lower() == HUMAN:
        return Seat(clean_name(name), HUMAN)

    level = DEFAULT_LEVEL if player.lower() == COMPUTER else player.lower()
    levels = variant.game_type.levels
    if not levels:
        if level not in CHARACTERS:
            cause = f"{variant.title} has no choices for {quoted(spec)} to make"
            raise InputError(f"{cause}: use computer or human:NAME")
        return Seat(CHARACTERS[level].name, COMPUTER)

    if level in levels:
        return computer_seat(level)
    if not is_bot_file(player):
        choices = join_words([*levels, "human:NAME", "my_bot.py:MyBot"], "or")
        raise InputError(f"there is no player {quoted(spec)}: use {choices}")
    return computer_seat(player)


def computer_seat(player: str) -> Seat:
    """Return a computer's `Seat`, given a difficulty level or a user's bot as `file.py:Class`.

    A bot's seat is named after its class or file. A level's seat is named by `complete_seats`.
    """
    if is_bot_file(player):
        file, class_name = split_file_and_class(player)
        return Seat(clean_name(class_name or PurePath(file).stem), printable(player))
    return Seat("", player.lower())


def only_computer_seat(seats: Sequence[Seat]) -> int | None:
    """Return the number of a game's computer seat, or None if the game has none or several."""
    numbers = computer_seats(seats)
    return numbers[0] if len(numbers) == 1 else None


def complete_seats(seats: Sequence[Seat]) -> tuple[Seat, ...]:
    """Return the seats with an id, a name and a face for each, and no name used twice.

    Whatever a seat already has is kept if it can be. The humans choose before the computers.
    """
    completed = list(seats)
    humans = human_seats(seats)
    # A seat that comes with a face is completed first, so that no other seat takes that face.
    humans.sort(key=lambda number: not seats[number].face)

    earlier_seats: list[Seat] = []
    for number in humans + computer_seats(seats):
        seat = seats[number]
        if seat.is_human:
            seat = structs.replace(seat, id=seat.id or f"{GUEST_ID_PREFIX}{number}")
            seat = complete_human(seat, earlier_seats, has_company=len(humans) > 1)
        else:
            seat = complete_computer(seat, earlier_seats)
        completed[number] = seat
        earlier_seats.append(seat)
    return tuple(completed)


def complete_human(seat: Seat, others: Sequence[Seat], has_company: bool = True) -> Seat:
    """Return a human's seat with a name and a face that none of the other seats has.

    A human with no name goes by their animal, such as "Cat". So does one called "You" if other
    humans are playing (`has_company`), as narration about "You" would mislead them.
    """
    face = free_face(seat.face, [other.face for other in others])
    name = seat.name
    if not name or (has_company and name.casefold() == YOU.casefold()):
        name = face.title()

    other_names = [other.name for other in others]
    # Two people of this computer may be "Leo" and "Leo 🦖". Only an exact twin is numbered here.
    if name.casefold() in [other_name.casefold() for other_name in other_names]:
        name = unique_name(name, other_names)
    return structs.replace(seat, name=name, face=face)


def free_face(wanted_face: str, taken_faces: Collection[str]) -> str:
    """Return `wanted_face` if it is a person's animal and is free, or else the least used one."""
    all_faces = load_pictures().faces
    if wanted_face in all_faces and wanted_face not in taken_faces:
        return wanted_face
    return min(all_faces, key=list(taken_faces).count)


def complete_computer(seat: Seat, others: Sequence[Seat]) -> Seat:
    """Return a computer's seat with a name and a face that none of the other seats has, and an id.

    A built-in level plays as one of the level's characters, and a user's bot as a robot. The id
    comes from the name, so Hoot is the same player in every game.
    """
    other_names = [other.name for other in others]
    if seat.player in (*CHARACTERS, COMPUTER):
        name, face = _free_character(seat, other_names)
    else:
        name = unique_name(seat.name or "Bot", other_names)
        other_faces = [other.face for other in others]
        face = min(character_faces(ROBOT), key=other_faces.count)
    return Seat(name, seat.player, id=seat.id or COMPUTER_ID_PREFIX + name.lower(), face=face)


def _free_character(seat: Seat, taken_names: list[str]) -> tuple[str, str]:
    """Return the name and face of a character of a computer's level whose name is not taken.

    The character that the seat already has is preferred. In War, it also decides the level.
    """
    level_name = seat.player
    if level_name == COMPUTER:
        level_name = LEVEL_BY_CHARACTER.get(seat.name.lower(), DEFAULT_LEVEL)
    character = CHARACTERS[level_name]

    face_by_name = dict(zip(character.names, character_faces(character.animal), strict=True))
    for name in (seat.name, *character.names):
        if name in face_by_name and unique_name(name, taken_names) == name:
            return name, face_by_name[name]
    return unique_name(character.name, taken_names), character.animal
