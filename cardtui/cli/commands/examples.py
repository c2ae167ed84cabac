"""`cardtui examples`: the example deals, bot and piles, for someone who has no clone."""

from pathlib import Path

import click

from cardtui.core.errors import InputError
from cardtui.core.text import printable
from cardtui.core.text_files import expand_user_path

PACKAGE = Path(__file__).parents[2]
# A wheel has them inside the package, and a clone beside it.
FOLDERS = (PACKAGE / "assets", PACKAGE.parent / "assets")


def assets_folder() -> Path:
    return next(folder for folder in FOLDERS if folder.is_dir())


@click.command()
@click.argument("typed", metavar="[DIR]", default="cardtui-examples")
def examples(typed: str) -> None:
    """Write example deals, a bot and a linked list into a folder. Nothing is overwritten."""
    assets, folder = assets_folder(), expand_user_path(typed)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for example in [*sorted(assets.glob("deals/*.txt")), *sorted(assets.glob("*.py"))]:
            done = "Wrote" if _copy(example, folder / example.name) else "Kept your"
            print(done, printable(str(folder / example.name)))
    except OSError as error:
        cause = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise InputError(f"cannot write in {printable(typed)}: {cause}; name another") from None
    print("In that folder, try: cardtui play war --deal endless-war.txt --xray")


def _copy(example: Path, copy: Path) -> bool:
    try:
        with copy.open("xb") as file:
            file.write(example.read_bytes())
    except FileExistsError:
        return False
    return True
