"""The shipped DAG, run by a real Airflow."""

import csv
import json
import shlex
import shutil
from dataclasses import dataclass, replace
from datetime import timedelta
from pathlib import Path

import datasets
import pytest
import yaml
from datasets import FIRST_DAY, SERIES_FLAGS, SERIES_SETTINGS, Dataset
from harness import LOOPBACK, ROOT, SPARK_41, TOOLS, hankelite, run

SHIPPED = ROOT / "submit-scripts" / "airflow"


@dataclass(frozen=True)
class Airflow:
    home: Path

    def __call__(self, *arguments: str, code: int = 0) -> str:
        env = {
            "AIRFLOW_HOME": self.home,
            "AIRFLOW__CORE__LOAD_EXAMPLES": "false",
            "SPARK_HOME": SPARK_41,
        }
        ended = run(TOOLS / "tools/bin/airflow", *arguments, env=env, code=code)
        return ended.stdout + ended.stderr

    def configure(self, dag: str, model: Path, **changes: object) -> None:
        settings = yaml.safe_load((SHIPPED / "hankelite_daily.yaml").read_text())
        paths = {"home": str(ROOT), "work": str(self.home.parent / "work"), "model": str(model)}
        settings[dag] |= {**paths, "retries": 0, **changes}
        (self.home / "dags" / "hankelite_daily.yaml").write_text(yaml.safe_dump(settings))

    def configure_plant(self, data: Dataset, model: Path, **changes: object) -> None:
        flags = {"data_flags": shlex.join(SERIES_FLAGS), "fit_flags": shlex.join(SERIES_SETTINGS)}
        self.configure("plant_level", model, input=f"{data.path}/{{day}}.csv", **flags, **changes)

    def train_on(self, day: int, code: int = 0, dag: str = "plant_level") -> str:
        """Runs the DAG as on the morning when the day after the given one, its test, is over."""
        morning = FIRST_DAY + timedelta(days=day + 1, hours=3)
        return self("dags", "test", dag, morning.isoformat(), code=code)


@pytest.fixture(scope="module")
def empty_database(tmp_path_factory: pytest.TempPathFactory) -> Path:
    home = tmp_path_factory.mktemp("airflow")
    Airflow(home)("db", "migrate")
    return home / "airflow.db"


@pytest.fixture
def airflow(empty_database: Path, tmp_path: Path) -> Airflow:
    installed = Airflow(tmp_path / "airflow")
    (installed.home / "dags").mkdir(parents=True)
    shutil.copy(SHIPPED / "hankelite_daily.py", installed.home / "dags")
    shutil.copy(empty_database, installed.home)
    return installed


def use_stand_in(dag: Path) -> None:
    """Makes a copy of the DAG file find our stand-in where it looks for the Spark provider."""
    shutil.copy(Path(__file__).with_name("spark_provider.py"), dag.parent)
    provider = "airflow.providers.apache.spark.operators.spark_submit"
    dag.write_text(dag.read_text().replace(provider, "spark_provider"))


# Loads the DAG file, and prints what each gate became.
GATES = """
import json, os, runpy, sys
sys.path.append(os.path.dirname(sys.argv[1]))
dags = {k: v for k, v in runpy.run_path(sys.argv[1]).items() if k.startswith("dag_")}
gates = {dag.dag_id: dag.get_task("evaluate") for dag in dags.values()}
print(json.dumps({
    name: "launcher" if hasattr(gate, "launcher")
    else [gate.deploy_mode, gate.conf["spark.submit.deployMode"], gate.durable]
    for name, gate in gates.items()
}))
"""


def test_the_operator_its_mode_and_its_retries_are_explicit(tmp_path: Path) -> None:
    dag = Path(shutil.copy(SHIPPED / "hankelite_daily.py", tmp_path))
    use_stand_in(dag)
    shipped = yaml.safe_load((SHIPPED / "hankelite_daily.yaml").read_text())["plant_level"]
    changes = {
        "chosen": {"operator": "launcher"},
        "implied": {"launcher_options": "--master local"},
        "unset": {},
        "mixed": {"operator": "spark_submit", "launcher_options": "--master local"},
        "by_conf": {"operator_arguments": {"conf": {"spark.submit.deployMode": "cluster"}}},
        "durable": {"operator_arguments": {"durable": True}},
    }
    entries = {name: shipped | change for name, change in changes.items()}
    dag.with_suffix(".yaml").write_text(yaml.safe_dump(entries))

    python = TOOLS / "tools/bin/python"
    ended = run(python, "-c", GATES, dag, env={"AIRFLOW_HOME": tmp_path})

    assert json.loads(ended.stdout.splitlines()[-1]) == {
        "chosen": "launcher",
        "implied": "launcher",
        "unset": [None, "client", False],
        "mixed": [None, "client", False],
        "by_conf": ["cluster", "cluster", False],
        "durable": [None, "client", True],
    }
    log = ended.stdout + ended.stderr
    assert "mixed: launcher_options is ignored" in log
    assert log.count("is ignored") == 1


def test_a_day_runs_through_plain_spark_submit(airflow: Airflow, tmp_path: Path) -> None:
    use_stand_in(airflow.home / "dags" / "hankelite_daily.py")
    data = datasets.series(tmp_path / "plant", days=2)
    model = tmp_path / "it's {{ ds }}" / "level.json"
    local = {"spark.ui.enabled": "false", "spark.driver.host": LOOPBACK}
    airflow.configure_plant(
        data, model, operator="spark_submit", operator_arguments={"conf": local}
    )

    airflow.train_on(1)

    replace(data, path=min(data.path.iterdir())).assert_is_local_model(model)


def test_days_reruns_and_the_gate(airflow: Airflow, tmp_path: Path) -> None:
    data = datasets.series(tmp_path / "plant", days=5)
    days = sorted(data.path.iterdir())
    # A shell or a template would turn this name into another.
    model = tmp_path / "it's $(echo a) {{ ds }}" / "level.json"
    airflow.configure_plant(data, model, days=3)

    for day in (1, 2, 3):
        airflow.train_on(day)
    published = model.read_bytes()
    assert "Kept the published model" in airflow.train_on(2)
    assert model.read_bytes() == published

    three_days = replace(data, path=tmp_path / "three-days")
    three_days.path.mkdir()
    for file in days[:3]:
        shutil.copy(file, three_days.path)
    three_days.assert_is_local_model(model)

    # On the fifth day the sensor sticks, and the last value is then the better forecast.
    header, *rows = days[4].read_text().splitlines()
    days[4].write_text("\n".join([header, *(f"{row.rpartition(',')[0]},1" for row in rows)]))
    assert "Exit code 4. hankelite: " in airflow.train_on(4, code=1)
    assert model.read_bytes() == published


def test_forecasts_are_written_whether_or_not_the_gate_passes(
    airflow: Airflow, tmp_path: Path
) -> None:
    # One table holds all the days, so only the DAG's flags keep the later ones unread.
    data = datasets.meters(tmp_path / "meters", days=14)
    model, written = tmp_path / "load.json", tmp_path / "forecasts"
    plans, scores = tmp_path / "plans", tmp_path / "scores"
    airflow.configure(
        "meter_load",
        model,
        input=str(data.path),
        data_flags=shlex.join(data.flags),
        forecasts=f"{written}/{{day}}.csv",
        future=f"{plans}/{{day}}.csv",
        scores=f"{scores}/{{day}}.csv",
        test_days=2,
    )

    def beats_baseline(day: str) -> dict[str, bool]:
        rows = csv.DictReader((scores / f"{day}.csv").read_text().splitlines())
        return {row["meter"]: float(row["mase"]) < float(row["baseline_mase"]) for row in rows}

    def forecast_from(days: int) -> str:
        output = tmp_path / "expected.csv"
        # The plan's prices count, and not those that the table has recorded since.
        history = [*sorted(data.path.iterdir())[:days], sorted(plans.iterdir())[days]]
        hankelite("predict", "--model", model, "--input", *history, "--output", output)
        return output.read_text()

    airflow.train_on(11, dag="meter_load")
    published = model.read_bytes()
    assert datasets.row_counts(model)["rows"] == 3 * 24 * 10
    forecasts = (written / "2026-03-13.csv").read_text()
    assert forecasts == forecast_from(days=12)
    assert [row["time"][:10] for row in csv.DictReader(forecasts.splitlines())] == [
        "2026-03-13"
    ] * 72
    assert beats_baseline("2026-03-13") == {"m0": True, "m1": True, "m2": True}

    # Then the export repeats one day, so that the last season is the perfect forecast.
    repeated = (data.path / "2026-03-12.csv").read_text()
    for day in ("2026-03-13", "2026-03-14"):
        (data.path / f"{day}.csv").write_text(repeated.replace("2026-03-12", day))
    assert "Exit code 4. hankelite: " in airflow.train_on(13, code=1, dag="meter_load")
    assert model.read_bytes() == published
    assert (written / "2026-03-15.csv").read_text() == forecast_from(days=14)
    assert beats_baseline("2026-03-15") == {"m0": False, "m1": False, "m2": False}
