"""Small tables for the tests of the installed package, which test_wheel.py runs."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd


def command(*words):
    program = Path(sys.executable).with_name("hankelite")
    return subprocess.run([program, *map(str, words)], capture_output=True, text=True)


def sales(ids=("tea", "rum"), times=None):
    times = pd.date_range("2026-01-01", periods=60) if times is None else times
    random = np.random.default_rng(0)
    rows = np.tile(np.arange(len(times)), len(ids))
    return pd.DataFrame(
        {
            "item": pd.Series(ids).repeat(len(times)).reset_index(drop=True),
            "day": pd.Series(times).take(rows).reset_index(drop=True),
            "sold": 20 + 5 * np.sin(rows * 2 * np.pi / 7) + random.normal(size=len(rows)),
        }
    )


def plant(rows=600):
    random = np.random.default_rng(1)
    valve = random.normal(size=rows)
    level = np.convolve(valve, 0.8 ** np.arange(30))[:rows] + 0.05 * random.normal(size=rows)
    times = pd.date_range("2026-03-28 20:00", periods=rows, freq="min", tz="Europe/Berlin")
    return pd.DataFrame({"valve": valve, "level": level}, index=times.rename("at"))


def tickets(cases=60):
    random = np.random.default_rng(2)
    steps = ["open", "a, b", "-close"]
    start = pd.Timestamp("2026-01-01", tz="America/New_York")
    rows = [
        (case, step, start + pd.Timedelta(hours=5 * case + 2 * k, minutes=random.integers(60)))
        for case in range(cases)
        for k, step in enumerate(steps)
    ]
    return pd.DataFrame(rows, columns=["case", "step", "at"]).astype({"case": "int32"})
