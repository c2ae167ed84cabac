"""Keeping each bot's helper modules apart from other bots' modules that have the same names.

Python keeps one module for each name, but several students may each have a `strategy.py` beside
their bot. So just before a bot runs, the modules from its folder are put into `sys.modules`, and
the previous bot's modules are taken out.
"""

import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import ModuleType

STANDARD_LIBRARY_DIR = Path(os.__file__).resolve().parent
CARDTUI_DIR = Path(__file__).resolve().parents[2]

# The names of the modules that the last bot to run has left in `sys.modules`.
_leftover_module_names: list[str] = []


def is_user_code(file: str) -> bool:
    """Return whether a file is a user's, and not part of Python, a library or cardtui."""
    path = Path(os.path.realpath(file))
    # Python gives code that has no file a name such as "<string>" or "<frozen importlib>".
    has_no_file = file.startswith("<")
    is_installed = "site-packages" in path.parts or "dist-packages" in path.parts
    is_built_in = path.is_relative_to(STANDARD_LIBRARY_DIR) or path.is_relative_to(CARDTUI_DIR)
    return not (has_no_file or is_installed or is_built_in)


class ModuleFolder:
    """A context manager that makes `import` find the modules in one folder of user code.

    Enter the context for as long as any code from the folder runs. On entry the folder's modules
    replace any user modules that have the same names, and on exit the replaced modules come back.

    Threads: whichever thread runs the user's code enters the context, such as the bot thread. The
    context changes `sys.path` and `sys.modules` for the whole process, and takes no lock.
    """

    def __init__(self, path: Path) -> None:
        # The user modules that code in this folder has imported, by name.
        self._modules: dict[str, ModuleType] = {}

        # The value of `sys.path` inside the context. The standard library comes before the folder,
        # so that a bot in a file called random.py can still import Python's `random`.
        standard_entries = [entry for entry in sys.path if _is_in_standard_library(entry)]
        self._search_path = [*standard_entries, str(path), *sys.path]

        # The top-level module names that the files in this folder could provide.
        stems = {file.stem for file in _list_folder(path)}
        self._importable_names = stems - {"__main__", *sys.stdlib_module_names}

        # The names of the modules that were loaded by code outside this folder.
        self._outside_names: set[str] = set()
        # The names of the modules, loaded from elsewhere, that share a name with a module here.
        self._clashing_names: list[str] = []

    def __enter__(self) -> None:
        while _leftover_module_names:
            sys.modules.pop(_leftover_module_names.pop(), None)

        # This method runs before every call to a bot. For speed, it searches `sys.modules` for
        # names that clash with the folder's modules only when the number of modules has changed.
        if len(sys.modules) != len(self._outside_names):
            self._clashing_names = [name for name in list(sys.modules) if self._clashes_with(name)]
            self._outside_names = set(sys.modules)

        self._displaced_modules = {
            name: sys.modules.pop(name) for name in self._clashing_names if name in sys.modules
        }
        sys.modules.update(self._modules)
        self._module_count_on_entry = len(sys.modules)

        self._outside_search_path = sys.path
        sys.path = self._search_path

    def __exit__(self, *exc_info: object) -> None:
        # Keep any change that the user's code made to `sys.path`, for the next time the code runs.
        self._search_path = sys.path
        sys.path = self._outside_search_path

        folder_names = list(self._modules)
        if len(sys.modules) != self._module_count_on_entry:
            folder_names += self._user_modules_loaded_inside()
        self._modules = {
            name: sys.modules.pop(name) for name in folder_names if name in sys.modules
        }
        sys.modules.update(self._displaced_modules)

        # Leave the modules from this bot's folder in `sys.modules` until another bot runs, because
        # the bot's own threads or exit handlers may still need them. A module is left out if a
        # different module already has its name.
        _leftover_module_names.extend(name for name in self._modules if name not in sys.modules)
        sys.modules.update({name: self._modules[name] for name in _leftover_module_names})

    def _clashes_with(self, module_name: str) -> bool:
        """Return whether a loaded module clashes by name with a module in this folder."""
        if module_name in self._modules:
            return True
        top_level_name = module_name.partition(".")[0]
        return top_level_name in self._importable_names and _is_user_module(module_name)

    def _user_modules_loaded_inside(self) -> list[str]:
        """Return the names of the user modules that were imported by this folder's code."""
        names = []
        for name in list(sys.modules):
            is_from_outside = name in self._outside_names and name not in self._displaced_modules
            if not is_from_outside and _is_user_module(name):
                names.append(name)
        return names


_cached_module_folder = cache(ModuleFolder)


def module_folder_for(file: Path) -> ModuleFolder:
    """Return the `ModuleFolder` that is shared by all the files in the same folder as `file`."""
    return _cached_module_folder(Path(os.path.realpath(file)).parent)


def _is_in_standard_library(search_path_entry: str) -> bool:
    path = Path(search_path_entry).resolve()
    return path.is_relative_to(STANDARD_LIBRARY_DIR) and "site-packages" not in path.parts


def _list_folder(folder: Path) -> list[Path]:
    """Return the paths in a folder, or an empty list if the folder cannot be read."""
    try:
        return list(folder.iterdir())
    except OSError:
        return []


def _is_user_module(name: str) -> bool:
    """Return whether the loaded module with the given name came from a user's file or folder."""
    spec = getattr(sys.modules.get(name), "__spec__", None)
    if spec is None or name.partition(".")[0] in sys.stdlib_module_names:
        return False
    if spec.has_location:
        return is_user_code(spec.origin)

    # A package with no __init__.py has folders but no file. Listing the package's folders raises
    # `KeyError` if its parent package has been taken out of `sys.modules`.
    with suppress(KeyError):
        return any(map(is_user_code, spec.submodule_search_locations or []))
    return False
