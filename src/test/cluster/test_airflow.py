"""The shipped DAG, run by a real Airflow."""

import shlex
import shutil
from dataclasses import dataclass, replace
from datetime import timedelta
from pathlib import Path

import datasets
import pytest
import yaml
from datasets import FIRST_DAY, SERIES_FLAGS, SERIES_SETTINGS
from harness import ROOT, TOOLS, run

SHIPPED = ROOT / "submit-scripts" / "airflow"


@dataclass(frozen=True)
class Airflow:
    home: Path

    def __call__(self, *arguments: str, code: int = 0) -> str:
        env = {"AIRFLOW_HOME": self.home, "AIRFLOW__CORE__LOAD_EXAMPLES": "false"}
        ended = run(TOOLS / "tools/bin/airflow", *arguments, env=env, code=code)
        return ended.stdout + ended.stderr

    def configure(self, **changes: object) -> None:
        settings = yaml.safe_load((SHIPPED / "hankelite_daily.yaml").read_text())
        settings["plant_level"] |= changes
        (self.home / "dags" / "hankelite_daily.yaml").write_text(yaml.safe_dump(settings))

    def train_on(self, day: int, code: int = 0) -> str:
        """Runs the DAG as on the morning when the day after the given one, its test, is over."""
        morning = FIRST_DAY + timedelta(days=day + 1, hours=3)
        return self("dags", "test", "plant_level", morning.isoformat(), code=code)


@pytest.fixture
def airflow(tmp_path: Path) -> Airflow:
    installed = Airflow(tmp_path / "airflow")
    (installed.home / "dags").mkdir(parents=True)
    shutil.copy(SHIPPED / "hankelite_daily.py", installed.home / "dags")
    installed("db", "migrate")
    return installed


def test_days_reruns_and_the_gate(airflow: Airflow, tmp_path: Path) -> None:
    data = datasets.series(tmp_path / "plant", days=5)
    days = sorted(data.path.iterdir())
    # A shell or a template would turn this name into another.
    model = tmp_path / "it's $(echo a) {{ ds }}" / "level.json"
    airflow.configure(
        home=str(ROOT),
        input=f"{data.path}/{{day}}.csv",
        work=str(tmp_path / "work"),
        model=str(model),
        data_flags=shlex.join(SERIES_FLAGS),
        fit_flags=shlex.join(SERIES_SETTINGS),
        days=3,
        retries=0,
    )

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
