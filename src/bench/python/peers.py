"""Prints the MASE and the CPU time of Hankelite and of statsforecast on public series.

Needs the wheel and statsforecast, and takes the folder of the public data:

    python src/bench/python/peers.py DATA
"""

import os
import sys
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path

import hankelite
import pandas as pd
from statsforecast import StatsForecast
from statsforecast.models import MSTL, AutoETS, DynamicOptimizedTheta

# The name, the file, the steps and the season.
SETS = [
    ("M3 monthly", "m3_monthly", 18, 12),
    ("M3 quarterly", "m3_quarterly", 8, 4),
    ("M3 yearly", "m3_yearly", 6, 1),
    ("Tourism monthly", "tourism_monthly", 24, 12),
    ("Tourism quarterly", "tourism_quarterly", 8, 4),
    ("Car parts", "carparts", 12, 12),
    ("M4 hourly", "Hourly", 48, 24),
]
HOURS_IN_A_WEEK = 168

Method = Callable[[pd.DataFrame, int], pd.DataFrame]


def read(folder: Path, name: str) -> pd.DataFrame:
    """Returns each series' rows in order, with the columns id, date and value."""
    if name != "Hourly":
        return pd.read_csv(folder / f"{name}.csv.gz", dtype={"id": str})
    parts = [pd.read_csv(folder / f"Hourly-{part}.csv", index_col=0) for part in ("train", "test")]
    values = pd.concat(parts, axis="columns", ignore_index=True).stack().dropna()
    rows = values.droplevel(1).rename_axis("id").reset_index(name="value")
    return rows.assign(date=rows.groupby("id").cumcount())


def ours(history: pd.DataFrame, steps: int) -> pd.DataFrame:
    model = hankelite.fit_forecast(history, id="id", time="date", outputs="value", steps=steps)
    forecasts = model.predict(history)
    # Java's time counts only once it has ended.
    hankelite.stop()
    return forecasts.rename(columns={"value_predicted": "forecast"})


def theirs(model: object, history: pd.DataFrame, steps: int) -> pd.DataFrame:
    rows = pd.DataFrame(
        {"unique_id": history.id, "ds": history.groupby("id").cumcount(), "y": history.value}
    )
    forecasts = StatsForecast([model], freq=1, n_jobs=1).forecast(df=rows, h=steps)
    return forecasts.set_axis(["id", "row", "forecast"], axis="columns")


def score(method: Method, rows: pd.DataFrame, steps: int, season: int) -> str:
    """Holds out each series' last steps. Series that never change over a season have no MASE."""
    is_test = rows.groupby("id").cumcount(ascending=False) < steps
    history = rows[~is_test]
    # Whatever either has to compile or to cache, it does on these.
    method(history[history.id.isin(history.id.unique()[:3])], steps)
    before = sum(os.times()[:4])
    forecasts = method(history, steps)
    seconds = sum(os.times()[:4]) - before
    actual, predicted = (
        each.set_index(["id", each.groupby("id").cumcount()]) for each in (rows[is_test], forecasts)
    )
    errors = (actual.value - predicted.forecast).abs().groupby(level=0).mean(skipna=False)
    scales = history.groupby("id").value.diff(season).abs().groupby(history.id).mean()
    return f"{(errors / scales)[scales > 0].mean(skipna=False):.3f} in {seconds:.0f} s"


def main(data: Path) -> None:
    warnings.simplefilter("ignore")
    print("| Series | Hankelite | AutoETS | Theta | MSTL |\n|---|---|---|---|---|")
    for title, name, steps, season in SETS:
        rows = read(data / "forecast", name)
        peers = [AutoETS(season), DynamicOptimizedTheta(season)]
        peers += [MSTL([season, HOURS_IN_A_WEEK])] if name == "Hourly" else []
        methods: list[Method] = [ours, *(partial(theirs, peer) for peer in peers)]
        cells = [score(method, rows, steps, season) for method in methods]
        print(f"| {title} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
