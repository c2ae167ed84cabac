"""The modules beside a bot's file.

Python keeps one module for each name, but every student's helper is called `strategy.py`. So a
folder's modules are put in `sys.modules` as its bot is about to run, and those of the last bot are
taken out.
"""

import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import ModuleType

STANDARD = Path(os.__file__).resolve().parent
OURS = Path(__file__).resolve().parents[2]

_left_behind: list[str] = []


def is_user_code(file: str) -> bool:
    """Whether a file is someone's own, and not Python's, a library's or cardtui's."""
    path = Path(os.path.realpath(file))
    is_installed = {"site-packages", "dist-packages"} & set(path.parts)
    is_ours = path.is_relative_to(STANDARD) or path.is_relative_to(OURS)
    return not (file.startswith("<") or is_installed or is_ours)


class ModuleFolder:
    """Enter it for as long as any code of a bot from this folder runs."""

    def __init__(self, path: Path) -> None:
        self._modules: dict[str, ModuleType] = {}
        # Python's own modules come first, so that a bot's file may be called random.py.
        self._search = [*filter(_is_standard, sys.path), str(path), *sys.path]
        self._names = {file.stem for file in _listing(path)} - {
            "__main__",
            *sys.stdlib_module_names,
        }
        self._outside: set[str] = set()  # the modules that the rest of the program has loaded
        self._hidden: list[str] = []  # those of them that have a namesake here

    def __enter__(self) -> None:
        while _left_behind:
            sys.modules.pop(_left_behind.pop(), None)
        if len(sys.modules) != len(self._outside):
            self._hidden = [name for name in list(sys.modules) if self._has_twin_here(name)]
            self._outside = set(sys.modules)
        self._put_aside = {
            name: sys.modules.pop(name) for name in self._hidden if name in sys.modules
        }
        sys.modules.update(self._modules)
        self._outer_search, sys.path = sys.path, self._search
        self._inside_count = len(sys.modules)

    def __exit__(self, *error: object) -> None:
        self._search, sys.path = sys.path, self._outer_search
        mine = [*self._modules]
        if len(sys.modules) != self._inside_count:
            new = (
                name
                for name in list(sys.modules)
                if name not in self._outside or name in self._put_aside
            )
            mine += [name for name in new if _is_own_module(name)]
        self._modules = {
            name: sys.modules.pop(name) for name in dict.fromkeys(mine) if name in sys.modules
        }
        sys.modules.update(self._put_aside)
        # They stay to hand for the bot's threads, and for whatever it does as the program ends.
        _left_behind.extend(name for name in self._modules if name not in sys.modules)
        sys.modules.update({name: self._modules[name] for name in _left_behind})

    def _has_twin_here(self, name: str) -> bool:
        return name in self._modules or (
            name.partition(".")[0] in self._names and _is_own_module(name)
        )


_folder_at = cache(ModuleFolder)


def module_folder_for(file: Path) -> ModuleFolder:
    return _folder_at(Path(os.path.realpath(file)).parent)


def _is_standard(entry: str) -> bool:
    path = Path(entry).resolve()
    return path.is_relative_to(STANDARD) and "site-packages" not in path.parts


def _listing(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except OSError:
        return []


def _is_own_module(name: str) -> bool:
    spec = getattr(sys.modules.get(name), "__spec__", None)
    if spec is None or name.partition(".")[0] in sys.stdlib_module_names:
        return False
    if spec.has_location:
        return is_user_code(spec.origin)
    with suppress(KeyError):  # a folder with no __init__.py, whose parent may have gone
        return any(map(is_user_code, spec.submodule_search_locations or []))
    return False
