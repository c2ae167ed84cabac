"""`cardtui examples`, which copies out the example files for users who have no git clone."""

from pathlib import Path

import click

from cardtui.core.errors import InputError
from cardtui.core.text import printable
from cardtui.core.text_files import expand_user_path

PACKAGE_FOLDER = Path(__file__).parents[2]
# The example files are inside the package when it is installed, and beside the package in a clone.
POSSIBLE_ASSETS_FOLDERS = (PACKAGE_FOLDER / "assets", PACKAGE_FOLDER.parent / "assets")


def assets_folder() -> Path:
    """Return the folder that holds the example deals, bot and piles."""
    return next(folder for folder in POSSIBLE_ASSETS_FOLDERS if folder.is_dir())


@click.command()
@click.argument("folder_name", metavar="[DIR]", default="cardtui-examples")
def examples(folder_name: str) -> None:
    """Write example deals, a bot and a linked list into a folder. Nothing is overwritten."""
    assets = assets_folder()
    folder = expand_user_path(folder_name)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for example in [*sorted(assets.glob("deals/*.txt")), *sorted(assets.glob("*.py"))]:
            destination = folder / example.name
            was_copied = _copy_unless_exists(example, destination)
            print("Wrote" if was_copied else "Kept your", printable(str(destination)))
    except OSError as error:
        cause = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        message = f"cannot write in {printable(folder_name)}: {cause}; name another"
        raise InputError(message) from None
    print("In that folder, try: cardtui play war --deal endless-war.txt --xray")


def _copy_unless_exists(source: Path, destination: Path) -> bool:
    """Copy a file and return True, or return False if the destination already exists."""
    try:
        with destination.open("xb") as file:
            file.write(source.read_bytes())
    except FileExistsError:
        return False
    return True
