"""Finds what submit-scripts/hankelite needs. The wheel's `hankelite` command then becomes it."""

import os
import shutil
import signal
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

from hankelite._errors import UNEXPECTED, Error

# Where the wheel puts the jar, the launcher and conf/, laid out as in a built clone.
HOME = Path(__file__).with_name("_home")


def main() -> NoReturn:
    try:
        words, variables = command(), environment()
    except Error as missing:
        sys.exit(f"hankelite: {missing}")
    # Python ignores these two, and the launcher would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    os.execve(words[0], [*words, *sys.argv[1:]], variables)


def command() -> list[str]:
    """Returns bash and the launcher."""
    bash = shutil.which("bash") or shutil.which("bash", path=os.defpath)
    if bash is None or os.name != "posix":
        raise Error("Hankelite needs bash, on Linux or macOS. On Windows, use WSL.", UNEXPECTED)
    launcher = HOME / "submit-scripts" / "hankelite"
    if not launcher.is_file():
        raise Error("This copy of hankelite holds no launcher. Install the wheel.", UNEXPECTED)
    return [bash, str(launcher)]


def environment() -> dict[str, str]:
    pyspark = find_spec("pyspark")
    homes = [*(pyspark and pyspark.submodule_search_locations or []), os.environ.get("SPARK_HOME")]
    for home in homes:
        if home and Path(home, "jars").is_dir():
            return {**os.environ, "HANKELITE_INSTALLED_SPARK": os.path.abspath(home)}
    raise Error("Cannot find Spark's jars. Install pyspark, or set SPARK_HOME.", UNEXPECTED)
