"""Prints the rows of docs/performance.md on calls from Python.

Needs the wheel, and takes the folder of the public data:

    python src/bench/python/frames.py DATA
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import hankelite
import pandas as pd

ROUNDS = 5
STEPS = 18
BARE_JOB = """
import sys
from pyspark.sql import SparkSession
builder = SparkSession.builder.master("local[*]").config("spark.ui.enabled", "false")
for key in ("spark.driver.host", "spark.driver.bindAddress"):
    builder = builder.config(key, "127.0.0.1")
builder.getOrCreate().read.text(sys.argv[1]).count()
"""


def best_seconds(*works: Callable[[], object]) -> list[float]:
    """Returns each work's shortest time. They take turns, so that a busy spell hits all."""
    best = [float("inf")] * len(works)
    for _ in range(ROUNDS):
        for k, work in enumerate(works):
            start = time.perf_counter()
            work()
            best[k] = min(best[k], time.perf_counter() - start)
    return best


def run(program: str, *words: object) -> None:
    command = [str(word) for word in (Path(sys.executable).with_name(program), *words)]
    subprocess.run(command, check=True, capture_output=True)


def fit(history: pd.DataFrame) -> hankelite.Model:
    return hankelite.fit_forecast(history, id="id", time="date", outputs="value", steps=STEPS)


def row(name: str, ours: float, other: float) -> None:
    print(f"| {name} | {ours / other:.2f}× | {ours:.2f} s and {other:.2f} s |")


def main(data: Path, folder: Path) -> None:
    rows = pd.read_csv(data / "forecast" / "m3_monthly.csv.gz", parse_dates=["date"])
    history = rows[rows.groupby("id").cumcount(ascending=False) >= STEPS]
    history.to_csv(folder / "m3.csv", index=False)
    files = ["--input", folder / "m3.csv", "--model", folder / "m3.json"]
    flags = ["--id=id", "--time=date", "--outputs=value", f"--steps={STEPS}"]
    models = []

    def cold_fit() -> None:
        hankelite.stop()
        models.append(fit(history))

    frame_fit, frame_predict, file_fit, file_predict = best_seconds(
        cold_fit,
        lambda: models[-1].predict(history),
        lambda: run("hankelite", "fit", "forecast", *files, *flags),
        lambda: run("hankelite", "predict", *files, "--output", folder / "next.csv"),
    )
    row(
        "M3 monthly fitted and forecast from a pandas frame, over the commands on a CSV file",
        frame_fit + frame_predict,
        file_fit + file_predict,
    )
    row("The fit alone, with Java's start", frame_fit, file_fit)

    short = history[history.id.isin(history.id.unique()[:100])]

    def second_predict() -> float:
        hankelite.stop()
        models[-1].predict(short)
        start = time.perf_counter()
        models[-1].predict(short)
        return time.perf_counter() - start

    [bare] = best_seconds(lambda: run("python", "-c", BARE_JOB, folder / "m3.csv"))
    row(
        "A second `predict` of 100 short ids, over a Spark job that counts rows",
        min(second_predict() for _ in range(ROUNDS)),
        bare,
    )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
