"""Seeded data of each kind, and the comparison of models by what they predict on it."""

import json
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from pathlib import Path

import numpy as np
from harness import Word, hankelite
from numpy.typing import ArrayLike, NDArray

SERIES_FLAGS = ("--time", "time", "--inputs", "valve", "--outputs", "level", "--window", "3")
SERIES_SETTINGS = ("--states", "3", "--ridge", "1e-6", "--gamma", "0.5", "--no-refine")
FORECAST_COLUMNS = ("--id", "meter", "--time", "time", "--inputs", "price", "--outputs", "load")
# Berlin has a holiday on 8 March.
FORECAST_FLAGS = (*FORECAST_COLUMNS, "--steps", "24", "--holidays", "DE-BE")
FIRST_DAY = datetime(2026, 3, 1)
ROWS_A_DAY = 1440


@dataclass(frozen=True)
class Dataset:
    kind: str
    path: Path
    flags: tuple[str, ...]
    predicted_column: str
    # What Spark's log calls the pass that does most work.
    main_pass: str
    # Files of the inputs that a forecast needs.
    future: tuple[Path, ...] = ()

    def fit(self, model: Word, source: Word | None = None) -> list[Word]:
        """Returns the arguments of a fit, on this data or on a copy of it."""
        paths: list[Word] = ["--input", source or self.path, "--model", model]
        return ["fit", self.kind, *paths, *self.flags, "--partitions", 4]

    @cached_property
    def local_model(self) -> Path:
        """The model fitted on this machine, where data of this size never reaches Spark."""
        model = self.path.with_name("local-model.json")
        hankelite(*self.fit(model))
        return model

    @cached_property
    def local_predictions(self) -> NDArray[np.float64]:
        return self.predictions(self.local_model)

    def assert_is_local_model(self, model: Path) -> None:
        assert_alike(self.predictions(model), self.local_predictions)

    def predictions(self, model: Path) -> NDArray[np.float64]:
        output = model.with_suffix(".jsonl")
        hankelite(
            "predict", "--model", model, "--input", self.path, *self.future, "--output", output
        )
        return self.read_predictions(output.read_text())

    def read_predictions(self, lines: str) -> NDArray[np.float64]:
        values = [json.loads(line).get(self.predicted_column) for line in lines.splitlines()]
        return np.ravel([value for value in values if value is not None])


def assert_alike(values: ArrayLike, expected: NDArray[np.float64]) -> None:
    actual = np.ravel(values)
    assert actual.shape == expected.shape
    assert np.sum((actual - expected) ** 2) < 1e-12 * np.sum((expected - expected.mean()) ** 2)


def examples(path: Path, per_length: int = 300, inputs: int = 3) -> Dataset:
    """Noisy outputs of a linear 2-RNN with three states."""
    random = np.random.default_rng(1)
    weights = random.normal(size=(3, inputs, 3)) / np.sqrt(3 * inputs)
    with path.open("w") as out:
        for length in (2, 4, 5):
            x = random.normal(size=(per_length, length, inputs)).round(3)
            state = np.ones((per_length, 3))
            for step in range(length):
                state = np.einsum("bi,bs,isj->bj", state, x[:, step], weights)
            y = state[:, 0] + 0.01 * random.normal(size=per_length)
            for steps, output in zip(x.tolist(), y.tolist(), strict=True):
                out.write(json.dumps({"x": steps, "y": output}) + "\n")
    flags = ("--basis-length", "2", "--states", "3", "--ridge", "1e-6", "--no-refine")
    return Dataset("examples", path, flags, "prediction", "summing")


def series(folder: Path, days: int) -> Dataset:
    """A bilinear tank, measured each minute, in one file a day."""
    random = np.random.default_rng(2)
    folder.mkdir()
    level = 0.0
    for day in range(days):
        start = FIRST_DAY + timedelta(days=day)
        rows = ["time,valve,level"]
        for minute, valve in enumerate(random.uniform(-1, 1, ROWS_A_DAY)):
            level = (0.5 + 0.3 * valve) * level + valve + 0.01 * random.normal()
            rows.append(f"{start + timedelta(minutes=minute)},{valve:.5f},{level:.5f}")
        (folder / f"{start.date()}.csv").write_text("\n".join(rows) + "\n")
    return Dataset(
        "series", folder, SERIES_FLAGS + SERIES_SETTINGS, "level_predicted", "summing windows"
    )


def meters(folder: Path, days: int) -> Dataset:
    """Hourly loads of three sizes, with a daily cycle and a price, in one file a day.

    The folder `plans` beside it has each day's prices as known ahead, rounded, and one day more.
    """
    random = np.random.default_rng(4)
    plans = folder.with_name("plans")
    folder.mkdir()
    plans.mkdir()
    for day in range(days + 1):
        start = FIRST_DAY + timedelta(days=day)
        rows, planned = ["meter,time,load,price"], ["meter,time,load,price"]
        for meter, hour in np.ndindex(3, 24):
            key, price = f"m{meter},{start + timedelta(hours=hour)}", random.uniform()
            load = 4 + np.sin(np.pi * hour / 12 + meter) - price + 0.2 * random.normal()
            rows.append(f"{key},{10**meter * load:.4f},{price:.3f}")
            planned.append(f"{key},,{price:.1f}")
        (plans / f"{start.date()}.csv").write_text("\n".join(planned) + "\n")
        if day < days:
            (folder / f"{start.date()}.csv").write_text("\n".join(rows) + "\n")
    future = (max(plans.iterdir()),)
    return Dataset("forecast", folder, FORECAST_FLAGS, "load_predicted", "forecasting", future)


def symbols(path: Path) -> Dataset:
    """Walks on a Markov chain of three symbols."""
    random = np.random.default_rng(3)
    moves = random.dirichlet(np.ones(3), size=3)
    with path.open("w") as out:
        for _ in range(2000):
            walk = [0]
            while random.random() > 0.25:
                walk.append(random.choice(3, p=moves[walk[-1]]))
            out.write(" ".join(("idle", "fill", "drain")[state] for state in walk) + "\n")
    flags = ("--format", "lines", "--states", "4", "--no-refine")
    return Dataset("symbols", path, flags, "log_probability", "reading")


def spoiled(path: Path) -> Dataset:
    """Examples with a fault in line 500, far enough in for an executor to be the one to find it."""
    data = examples(path)
    lines = path.read_text().splitlines()
    lines[499] = '{"x": [[1, 2, 3], [1, 2, "oops"]], "y": 1}'
    path.write_text("\n".join(lines) + "\n")
    return data


def refusal(arguments: list[Word]) -> str:
    """Returns the message with which a run on this machine refuses spoiled data."""
    message = hankelite(*arguments, code=3).stderr.partition("hankelite: ")[2].strip()
    assert "line 500" in message
    return message


def row_counts(model: Path) -> dict[str, int]:
    return json.loads(model.read_text())["report"]["counts"]
