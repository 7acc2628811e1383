"""Compares the CPU time and the MASE of Hankelite and statsforecast's AutoETS on M3 monthly.

Needs statsforecast 2.0, and takes the folder of the public data:

    python src/bench/python/auto_ets.py ../shared/data
"""

import csv
import gzip
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from statistics import fmean

LAUNCHER = Path(__file__).resolve().parents[3] / "submit-scripts" / "hankelite"
STEPS = 18
SEASON = 12

Fleet = dict[str, list[tuple[str, float]]]
Forecasts = dict[str, list[float]]


def read(data: Path) -> Fleet:
    fleet: Fleet = {}
    with gzip.open(data / "forecast" / "m3_monthly.csv.gz", "rt") as lines:
        for row in csv.DictReader(lines):
            fleet.setdefault(row["id"], []).append((row["date"], float(row["value"])))
    return fleet


def training_rows(fleet: Fleet) -> list[tuple[str, str, float]]:
    return [(name, *row) for name, rows in fleet.items() for row in rows[:-STEPS]]


def cpu_seconds(work: Callable[[], None]) -> float:
    """Returns the user and system time of all threads, those of child processes included."""
    before = sum(os.times()[:4])
    work()
    return sum(os.times()[:4]) - before


def hankelite(fleet: Fleet, folder: Path) -> tuple[float, Forecasts]:
    table, model, output = folder / "m3.csv", folder / "m3.json", folder / "forecasts.csv"
    with table.open("w", newline="") as out:
        csv.writer(out).writerows([("id", "date", "value"), *training_rows(fleet)])
    flags = ["--id", "id", "--time", "date", "--outputs", "value", "--steps", str(STEPS)]

    def run(*words: str | Path) -> None:
        command = [LAUNCHER, *words, "--input", table, "--model", model]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

    def fit() -> None:
        run("fit", "forecast", *flags)

    # The first command may build the jar and the archive of classes.
    fit()
    seconds = cpu_seconds(fit) + cpu_seconds(lambda: run("predict", "--output", output))
    forecasts: Forecasts = {}
    with output.open(newline="") as lines:
        for row in csv.DictReader(lines):
            forecasts.setdefault(row["id"], []).append(float(row["value_predicted"]))
    return seconds, forecasts


def auto_ets(fleet: Fleet) -> tuple[float, Forecasts]:
    # By name, since the machine that checks the types has neither package.
    pandas, statsforecast = import_module("pandas"), import_module("statsforecast")
    model = import_module("statsforecast.models").AutoETS(season_length=SEASON)
    forecaster = statsforecast.StatsForecast(models=[model], freq="MS", n_jobs=1)
    frame = pandas.DataFrame(training_rows(fleet), columns=["unique_id", "ds", "y"])
    frame["ds"] = pandas.to_datetime(frame["ds"])
    # Whatever numba compiles, it compiles on these.
    forecaster.forecast(df=frame[frame["unique_id"].isin(list(fleet)[:3])], h=STEPS)
    results = []
    seconds = cpu_seconds(lambda: results.append(forecaster.forecast(df=frame, h=STEPS)))
    return seconds, {name: list(rows["AutoETS"]) for name, rows in results[0].groupby("unique_id")}


def mase(fleet: Fleet, forecasts: Forecasts) -> float:
    scores = []
    for name, rows in fleet.items():
        values = [value for _, value in rows]
        past, actual = values[:-STEPS], values[-STEPS:]
        scale = fmean(abs(a - b) for a, b in zip(past, past[SEASON:], strict=False))
        if scale > 0:
            error = fmean(abs(a - b) for a, b in zip(actual, forecasts[name], strict=True))
            scores.append(error / scale)
    return fmean(scores)


def main(data: Path) -> None:
    fleet = read(data)
    with tempfile.TemporaryDirectory() as folder:
        ours = hankelite(fleet, Path(folder))
    theirs = auto_ets(fleet)
    print(f"| M3 monthly, {len(fleet):,} series | CPU time | MASE |\n|---|---|---|")
    for name, (seconds, forecasts) in (("Hankelite", ours), ("AutoETS", theirs)):
        print(f"| {name} | {seconds:.1f} s | {mase(fleet, forecasts):.3f} |")
    print(f"\nAutoETS takes {theirs[0] / ours[0]:.1f} times the CPU time.")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
