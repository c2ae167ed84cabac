"""Drawing of sea creatures that swim to and fro in an area of water.

The water is divided into horizontal lanes. The creatures in a lane turn round when they meet each
other or the side of the tank, so none ever hides another.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region, Size

from cardtui.core.rng import rng_for
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.palette import Palette
from cardtui.tui.drawing.pictures import creature_sizes, fit_picture

# The share of each lane's width that is kept empty, so that its creatures have room to swim.
MIN_OPEN_WATER = 0.2
# The slowest and the fastest that a creature swims across, in columns a second.
MIN_SPEED = 0.6
MAX_SPEED = 1.6
RISE_SPEED = 0.15  # How fast a creature rises or sinks within its lane, in rows a second.
# The creatures whose pictures face left. The other pictures face right, or face the viewer.
LEFT_FACING_CREATURES = ("seahorse", "whale")
MIRRORED_CHARACTERS = dict(zip("()[]{}<>/\\", ")(][}{><\\/", strict=True))


class Swimmer(NamedTuple):
    """A sea creature that swims along one horizontal lane of the water, and how it moves."""

    name: str
    speed: float
    # Where the creature starts on its trip across the lane and back, as a fraction of that trip.
    start_across: float
    # Where the creature starts on its trip down the lane and back up, as a fraction of that trip.
    start_down: float


def draw_swimming_creatures(
    canvas: Canvas, water: Region, creatures: Sequence[str], seconds: float
) -> None:
    """Draw as many of the last `creatures` as fit, where they are after swimming for `seconds`.

    The same creatures always start from the same places.
    """
    if not creatures:
        return

    size = _creature_size(water.size, len(creatures), canvas.palette)
    shown = tuple(creatures[-_capacity(water.size, size) :])
    lane_count = min(_max_lane_count(water.size, size), len(shown))
    for index, swimmers in enumerate(_fill_lanes(shown, lane_count)):
        top = water.y + index * water.height // lane_count
        bottom = water.y + (index + 1) * water.height // lane_count
        _draw_lane(canvas, Region(water.x, top, water.width, bottom - top), swimmers, size, seconds)


def _creature_size(water: Size, count: int, palette: Palette) -> Size:
    """Return the largest picture size at which `count` creatures can swim, or else the smallest."""
    sizes = creature_sizes(palette)
    for size in sizes:
        if water.region.contains_region(size.region) and _capacity(water, size) >= count:
            return size
    return sizes[-1]


def _max_lane_count(water: Size, size: Size) -> int:
    return max(water.height // size.height, 1)


def _capacity(water: Size, size: Size) -> int:
    """Return how many creatures of a size have room to swim in the water. It is at least one."""
    usable_width = round(water.width * (1 - MIN_OPEN_WATER))
    creatures_per_lane = max((usable_width + 1) // (size.width + 1), 1)
    return creatures_per_lane * _max_lane_count(water, size)


@lru_cache(16)
def _fill_lanes(creatures: tuple[str, ...], lane_count: int) -> list[list[Swimmer]]:
    """Share the creatures evenly among the lanes, and give each a speed and a starting place."""
    rng = rng_for(0, " ".join(creatures))
    names = list(creatures)
    rng.shuffle(names)

    lanes: list[list[Swimmer]] = [[] for _ in range(lane_count)]
    for index, name in enumerate(names):
        speed = MIN_SPEED + rng.random() * (MAX_SPEED - MIN_SPEED)
        lanes[index % lane_count].append(Swimmer(name, speed, rng.random(), rng.random()))
    rng.shuffle(lanes)
    return lanes


def _draw_lane(
    canvas: Canvas, lane: Region, swimmers: list[Swimmer], size: Size, seconds: float
) -> None:
    """Draw one lane's creatures, each facing the way that it is swimming."""
    spacing = size.width + 1
    open_width = lane.width + 1 - spacing * len(swimmers)
    # Each trip crosses all the open water. Sorting the trips by position makes two creatures swap
    # trips when they meet, so that they turn round instead of passing through each other.
    trips = sorted(
        _to_and_fro(swimmer.start_across, swimmer.speed * seconds, open_width)
        for swimmer in swimmers
    )

    for index, (swimmer, (offset, is_going_right)) in enumerate(zip(swimmers, trips, strict=True)):
        picture = _facing_picture(swimmer.name, size, canvas.palette, is_going_right)
        open_height = lane.height - picture.height
        depth, _ = _to_and_fro(swimmer.start_down, RISE_SPEED * seconds, open_height)
        x = lane.x + index * spacing + round(offset) + (size.width - picture.width) // 2
        canvas.paste(x, lane.y + round(depth), picture)


def _to_and_fro(start: float, distance: float, length: int) -> tuple[float, bool]:
    """Return a position from 0 to `length`, and whether it is increasing, on a repeated round trip.

    The traveller began `start` (from 0 to 1) of the way round, and has since covered `distance`.
    """
    if length <= 0:
        return 0, True
    covered = (start * 2 * length + distance) % (2 * length)
    if covered < length:
        return covered, True
    return 2 * length - covered, False


@lru_cache(128)
def _facing_picture(name: str, size: Size, palette: Palette, faces_right: bool) -> Canvas:
    """Return a creature's picture, mirrored if necessary so that it faces the given way."""
    picture = fit_picture(name, size, palette)
    is_drawn_facing_right = name not in LEFT_FACING_CREATURES
    if faces_right == is_drawn_facing_right:
        return picture

    mirrored = Canvas(picture.width, picture.height, palette)
    for y, (characters, fg_colours, bg_colours) in enumerate(picture.rows):
        reflected = [MIRRORED_CHARACTERS.get(character, character) for character in characters]
        mirrored.rows[y] = (reflected[::-1], fg_colours[::-1], bg_colours[::-1])
    return mirrored
