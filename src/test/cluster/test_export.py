"""What `export` writes, run by python-control and numpy, against what `predict` writes."""

import csv
import importlib.util
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import control
import numpy as np
import pytest
from harness import TOOLS, hankelite
from numpy.typing import NDArray

ROWS = 800
# These names could end a string of the module, or be taken for a part of its template.
VALVE, HEAT, LEVEL, FLOW = "it's '''open\\", 'heat "é😀"', "MODEL_JSON", "flow"
OUTPUTS = [LEVEL, FLOW]
FLAGS = {
    "arx": f"--family|linear|--window|3|--horizon|2|--past|{HEAT}|--inputs|{VALVE}",
    "linear": f"--family|linear|--simulate|--inputs|{VALVE},{HEAT}",
    "window": f"--family|window|--window|2|--powers|{LEVEL}=2|--inputs|{VALVE},gear|--past|{HEAT}",
    "networks": f"--family|state-space|--states|3|--inputs|{VALVE},gear,{HEAT}",
    "phases": f"--family|state-space|--states|2|--phase|day|--inputs|{VALVE},{HEAT}",
}
WITH_PANDAS = """
import numpy, pandas, plant_model
frame = pandas.read_csv("frame.csv").convert_dtypes()
assert all(any(cell is pandas.NA for cell in frame[name]) for name in ("gear", "flow"))
numpy.save("run.npy", plant_model.simulate(frame, frame))
"""

type Table = dict[str, NDArray[Any]]


def plant(seed: int) -> Table:
    """A slow, saturating level and a quick flow, every ten minutes across a change of clocks."""
    random = np.random.default_rng(seed)
    valve = np.repeat(random.uniform(-1, 1, ROWS // 4), 4)
    heat = random.normal(size=ROWS)
    gear = np.repeat(random.integers(1, 4, ROWS // 10), 10).astype(float)
    x = np.zeros((ROWS + 1, 2))
    for t in range(ROWS):
        x[t + 1] = [0.9, 0.5] * x[t] + [0.2 * valve[t] + 0.02 * gear[t], heat[t] + x[t, 0]]
    return {
        "time": 1774569600.0 + 600 * np.arange(ROWS),
        VALVE: 50 + 10 * valve,
        HEAT: heat,
        "gear": gear,
        LEVEL: 7 + 3 * np.tanh(x[:-1, 0]) + 0.05 * random.normal(size=ROWS),
        FLOW: x[:-1, 1] + 0.05 * random.normal(size=ROWS),
    }


def write(table: Table, path: Path) -> Path:
    with path.open("w", newline="") as out:
        writer = csv.writer(out)
        writer.writerow(table)
        for row in zip(*table.values(), strict=True):
            writer.writerow("" if cell != cell else cell for cell in row)
    return path


def stacked(table: Table, names: list[str]) -> NDArray[Any]:
    return np.column_stack([table[name] for name in names])


@dataclass(frozen=True)
class Model:
    path: Path

    def simulate(self, *records: Table) -> list[NDArray[np.float64]]:
        """Returns what `predict --simulate` writes for each record."""
        table = {name: np.concatenate([each[name] for each in records]) for name in records[0]}
        table["run"] = np.repeat([f"r{k}" for k in range(len(records))], ROWS)
        source, output = write(table, self.path.with_name("in.csv")), self.path.with_name("o.jsonl")
        files = ("--model", self.path, "--input", source, "--output", output)
        hankelite("predict", *files, "--id", "run", "--simulate")
        rows = map(json.loads, output.read_text().splitlines())
        values = [[row.get(f"{name}_predicted") for name in OUTPUTS] for row in rows]
        return np.split(np.array(values, dtype=float), len(records))

    def matrices(self, *flags: str) -> tuple[Any, dict[str, Any]]:
        output = self.path.with_name("linear.json")
        hankelite("export", "--model", self.path, "--format", "linear", "--output", output, *flags)
        file = json.loads(output.read_text())
        return control.ss(*(file[name] for name in ("A", "B", "C", "D", "dt"))), file

    def module(self) -> Any:
        output = self.path.with_name("plant_model.py")
        hankelite("export", "--model", self.path, "--format", "python", "--output", output)
        spec = importlib.util.spec_from_file_location("plant_model", output)
        assert spec and spec.loader
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module


@pytest.fixture(scope="module")
def models(tmp_path_factory: pytest.TempPathFactory) -> dict[str, Model]:
    source = write(plant(0), tmp_path_factory.mktemp("data") / "plant.csv")
    columns = ["--time", "time", "--time-unit", "s", "--zone", "Europe/Berlin"]
    columns += ["--outputs", ",".join(OUTPUTS)]
    fitted = {name: Model(tmp_path_factory.mktemp(name) / "model.json") for name in FLAGS}
    for name, flags in FLAGS.items():
        own = flags.split("|") + (["--categories", "gear"] if "gear" in flags else [])
        hankelite("fit", "series", "--input", source, "--model", fitted[name].path, *columns, *own)
    return fitted


def measured_until(rows: int) -> Table:
    table = plant(1)
    for name in OUTPUTS:
        table[name][rows:] = np.nan
    return table


def with_holes(share: float) -> Table:
    table, random = plant(1), np.random.default_rng(2)
    for name, rate in {VALVE: 0.01, HEAT: 0.01, "gear": 0.01, LEVEL: share, FLOW: share}.items():
        table[name][random.random(ROWS) < rate] = np.nan
    return table


@pytest.mark.parametrize("family", FLAGS)
def test_the_module_gives_the_runs_of_predict(models: dict[str, Model], family: str) -> None:
    records = [*map(measured_until, (0, 1, 2, 10, ROWS)), *map(with_holes, (0, 0.2, 0.7))]
    module = models[family].module()

    for record, expected in zip(records, models[family].simulate(*records), strict=True):
        measured = stacked(record, OUTPUTS)
        run = module.simulate(stacked(record, module.INPUTS), measured)

        predicted = ~np.isnan(expected)
        assert predicted.mean() > 0.4
        np.testing.assert_allclose(run[predicted], expected[predicted], rtol=0, atol=1e-8)
        kept = ~predicted & ~np.isnan(run)
        np.testing.assert_allclose(run[kept], measured[kept], rtol=0, atol=1e-8)


@pytest.mark.parametrize("family", ["window", "networks"])
def test_the_module_takes_a_data_frame_with_blanks(models: dict[str, Model], family: str) -> None:
    record, folder = with_holes(0.2), Path(models[family].module().__file__).parent
    write(record, folder / "frame.csv")

    python = TOOLS / "pyspark" / "bin" / "python"
    subprocess.run([python, "-c", WITH_PANDAS], cwd=folder, check=True)

    run, [expected] = np.load(folder / "run.npy"), models[family].simulate(record)
    predicted = ~np.isnan(expected)
    assert predicted.mean() > 0.4
    np.testing.assert_allclose(run[predicted], expected[predicted], rtol=0, atol=1e-8)


@pytest.mark.parametrize("zone", ["UTC+1", "GMT-03:30", "+05:45", "UT", "Etc/GMT+4"])
def test_the_module_knows_every_zone_that_the_command_does(tmp_path: Path, zone: str) -> None:
    record, model = measured_until(10), Model(tmp_path / "model.json")
    files = ("--input", write(plant(0), tmp_path / "plant.csv"), "--model", model.path)
    columns = ("--time", "time", "--time-unit", "s", "--inputs", HEAT, "--phase", "day")
    flags = ("--outputs", ",".join(OUTPUTS), "--family", "linear", "--window", "2", "--zone", zone)
    hankelite("fit", "series", *files, *columns, *flags)
    module = model.module()

    run = module.simulate(stacked(record, module.INPUTS), stacked(record, OUTPUTS))

    np.testing.assert_allclose(run[2:], model.simulate(record)[0][2:], rtol=0, atol=1e-8)


def test_the_module_falls_back_where_predict_does(models: dict[str, Model]) -> None:
    module, record = models["window"].module(), measured_until(10)
    record[HEAT][300:400] *= 30

    run = module.simulate(stacked(record, module.INPUTS), stacked(record, OUTPUTS))

    [expected] = models["window"].simulate(record)
    assert np.abs(expected[10:, 1]).max() > 10 * np.abs(plant(0)[FLOW]).max()
    np.testing.assert_allclose(run[10:], expected[10:], rtol=0, atol=1e-8)


def test_the_module_names_what_is_wrong_with_its_arguments(models: dict[str, Model]) -> None:
    module, record = models["window"].module(), plant(1)
    inputs, measured = stacked(record, module.INPUTS), stacked(record, OUTPUTS)[:6]

    with pytest.raises(ValueError, match=r"first_outputs has the shape \(2, 6\)"):
        module.simulate(inputs, measured.T)
    with pytest.raises(OverflowError, match="diverged at step"):
        module.simulate(inputs * [1e9, 1, 1], measured)
    with pytest.warns(UserWarning, match="'gear' has the level '9.0'"):
        assert np.isnan(module.simulate([[50.0, 9.0, 0.0]])).all()


def held(at: dict[str, float], moves: NDArray[np.float64], names: list[str]) -> Table:
    """Returns a record at constant inputs, to which some moves are added in its last rows."""
    table = measured_until(0) | {name: np.full(ROWS, value) for name, value in at.items()}
    for name, move in zip(names, moves, strict=True):
        table[name][-len(move) :] += move
    return table


@pytest.mark.parametrize("family", ["arx", "linear"])
def test_the_matrices_of_a_linear_model_are_the_model(
    models: dict[str, Model], family: str
) -> None:
    system, file = models[family].matrices()
    at = dict(zip(file["inputs"], file["input_offset"], strict=True))
    moves = np.random.default_rng(3).normal(size=(2, 200))
    steps = [held(at, np.outer(row, np.ones(ROWS)), file["inputs"]) for row in np.eye(2)]

    moved, *stepped = models[family].simulate(held(at, moves, file["inputs"]), *steps)

    assert (file["inputs"], file["outputs"], file["dt"]) == ([VALVE, HEAT], OUTPUTS, 600)
    response = control.forced_response(system, inputs=moves).outputs.T
    np.testing.assert_allclose(response + file["output_offset"], moved[-200:], rtol=0, atol=1e-6)
    gains = np.transpose([run[-1] - file["output_offset"] for run in stepped])
    np.testing.assert_allclose(system.dcgain(), gains, rtol=0, atol=1e-6)


@pytest.mark.parametrize("family", ["window", "networks"])
def test_the_matrices_follow_small_moves_around_a_given_point(
    models: dict[str, Model], family: str
) -> None:
    at, size = {VALVE: 53.0, HEAT: 0.5, "gear": 2.0}, 1e-4
    system, file = models[family].matrices("--at", ",".join(f"{k}={v}" for k, v in at.items()))
    moves = np.random.default_rng(3).normal(size=(2, 200))

    [moved] = models[family].simulate(held(at, size * moves, file["inputs"]))

    assert file["input_offset"] == [53, 0.5]
    response = control.forced_response(system, inputs=moves).outputs.T
    assert response.std(axis=0).min() > 0.01
    np.testing.assert_allclose((moved[-200:] - file["output_offset"]) / size, response, atol=1e-3)
