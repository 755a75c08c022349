"""A quick start for commands that use Neo4j."""

import sys
from importlib import import_module


def import_driver_alone() -> None:
    """Import Neo4j's driver without the array libraries, which it loads only to accept their types.

    They take two thirds of its import time, and no command sends it their values. A program that uses kb as
    a library may, so this is for the command line only.
    """
    hidden = [name for name in ("numpy", "pandas", "pyarrow") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]  # None makes an import fail
    try:
        import_module("neo4j")
    finally:
        for name in hidden:
            del sys.modules[name]
