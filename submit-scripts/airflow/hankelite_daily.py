"""Airflow DAGs that retrain Hankelite models daily, and write the day's forecasts.

Put this file in the DAGs folder with a hankelite_daily.yaml beside it; each entry there is a DAG.

    stats -> merge -> fit -> evaluate -> publish      examples, series and symbols
    fit -> evaluate -> publish -> forecast            forecasts

The run for a day trains on the days before it and tests on the day itself, so the file that is
published is the very one that passed, on data that it has never seen. If a model of
forecasts is not published, the task fallback forecasts with the one that is in use.
"""

import inspect
import logging
import os
import re
import shlex
import signal
import subprocess
from abc import ABC, abstractmethod
from datetime import date, datetime, time, timedelta, timezone
from itertools import pairwise
from pathlib import Path
from typing import Any, ClassVar, Literal

import yaml
from airflow.exceptions import AirflowException, AirflowFailException, AirflowSkipException
from airflow.sdk import DAG, BaseOperator, Context, get_current_context, task
from airflow.timetables.interval import CronDataIntervalTimetable
from pydantic import BaseModel, ConfigDict, Field, model_validator

try:
    from airflow.providers.apache.spark.operators.spark_submit import SparkSubmitOperator
except ImportError:
    SparkSubmitOperator = None

GATE = ("--json", "--must-beat-baseline")
ONE_DAY = timedelta(days=1)
DAY_FIELD = re.compile(r"\{day(?::([^}]+))?\}")
CREDENTIALS = re.compile(r"\w://[^/:@]*:(?!\d+/).*@")
DEPLOY_MODE = "spark.submit.deployMode"


def with_day(path: str, day: date) -> str:
    return DAY_FIELD.sub(lambda field: day.strftime(field[1] or "%Y-%m-%d"), path)


def check_path(path: str) -> None:
    if CREDENTIALS.search(path):
        raise ValueError("a path holds credentials; give them in Spark's settings")
    if not re.match(r"/|[\w+.-]+:/", path):
        raise ValueError(f"{path} must be an absolute path or a URI")


def fresh_retries(arguments: dict[str, Any]) -> dict[str, bool]:
    """Returns the argument, if this provider has one, by which a retry submits its job again.

    Every task can be repeated. Asking after the last attempt's job, as recent providers do unless
    told not to, needs the cluster's REST API, and on YARN they refuse to start without it.
    """
    known = {
        name
        for base in SparkSubmitOperator.__mro__
        for name in inspect.signature(base.__init__).parameters
    }
    names = [name for name in ("durable", "reconnect_on_retry") if name in known]
    return {names[0]: False} if names and arguments.keys().isdisjoint(names) else {}


class Pipeline(BaseModel, ABC):
    """One entry of the settings file. The example file explains each field."""

    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True)

    # The tasks that run one after another, and whether runs that were missed are made up for.
    steps: ClassVar[tuple[str, ...]]
    catchup: ClassVar[bool]

    home: Path
    input: str
    work: str
    model: str
    first_day: date
    data_flags: str
    fit_flags: str = ""
    days: int = Field(default=30, ge=1)
    missing_days: frozenset[date] = frozenset()
    hour: int = Field(default=2, ge=0, le=23)
    retries: int = Field(default=2, ge=0)
    operator: Literal["launcher", "spark_submit"] | None = None
    launcher_options: str = ""
    operator_arguments: dict[str, Any] = {}

    @model_validator(mode="after")
    def check_paths(self) -> "Pipeline":
        for path in (self.input, self.work, self.model):
            check_path(path)
        return self

    @model_validator(mode="after")
    def check_operator(self) -> "Pipeline":
        if self.operator == "spark_submit" and SparkSubmitOperator is None:
            raise ValueError("operator: spark_submit needs apache-airflow-providers-apache-spark")
        return self

    def uses_launcher(self) -> bool:
        if self.operator:
            return self.operator == "launcher"
        return SparkSubmitOperator is None or bool(
            self.launcher_options and not self.operator_arguments
        )

    def warnings(self) -> list[str]:
        """Returns a sentence for each setting that the operator in use ignores."""
        if self.uses_launcher():
            ignored = "operator_arguments is ignored. To use it, set operator: spark_submit."
            return [ignored] if self.operator_arguments else []
        found = []
        if self.launcher_options:
            found.append(
                "launcher_options is ignored, and the master is that of the Spark connection, or"
                " else yarn. To use it, set operator: launcher."
            )
        if "spark.master" in (self.operator_arguments.get("conf") or {}):
            found.append("spark.master in conf is ignored. Name a connection with conn_id.")
        return found

    def submit_arguments(self) -> dict[str, Any]:
        """Returns operator_arguments with the deploy mode spelled out.

        The operator follows a driver on a cluster only if its own argument or its connection says
        that it runs there. Otherwise spark-submit's exit 0 would pass for the gate's.
        """
        arguments = dict(self.operator_arguments)
        conf = dict(arguments.get("conf") or {})
        if DEPLOY_MODE in conf:
            arguments["deploy_mode"] = arguments.get("deploy_mode") or conf[DEPLOY_MODE]
        # This yields to the argument and the connection, and wins over what the operator can't see.
        conf[DEPLOY_MODE] = arguments.get("deploy_mode") or "client"
        return fresh_retries(arguments) | arguments | {"conf": conf}

    def has_time(self) -> bool:
        return "--time" in {word.partition("=")[0] for word in shlex.split(self.data_flags)}

    def days_up_to(self, last: date, count: int) -> list[date]:
        days = (last - back * ONE_DAY for back in reversed(range(count)))
        return [day for day in days if day >= self.first_day and day not in self.missing_days]

    def inputs(self, days: list[date]) -> list[str]:
        return ["--input", *dict.fromkeys(with_day(self.input, day) for day in days)]

    def candidate(self, day: date) -> str:
        return f"{self.work.rstrip('/')}/models/{day}.json"

    def publishing(self, day: date) -> list[str]:
        return ["publish", "--model", self.candidate(day), "--output", self.model, f"--as-of={day}"]

    @abstractmethod
    def commands(self, test_day: date) -> dict[str, list[str]]:
        """Returns each task's arguments, or skips the run. No shell and no template sees them."""


class SummedPipeline(Pipeline):
    """Fits a model to daily statistics, without reading old data again."""

    steps = ("stats", "merge", "fit", "evaluate", "publish")
    # Every day's statistics are needed, and before the merges that follow.
    catchup = True

    kind: Literal["examples", "series", "symbols"]

    @model_validator(mode="after")
    def check_input(self) -> "SummedPipeline":
        if not (self.is_timed() or DAY_FIELD.search(self.input)):
            raise ValueError("input needs {day} in it, unless it is a series with --time")
        return self

    def is_timed(self) -> bool:
        return self.kind == "series" and self.has_time()

    def reading(self, day: date) -> list[str]:
        """Returns the flags that select one day's data."""
        if not self.is_timed():
            return self.inputs([day])
        # The day's first windows begin the evening before.
        paths = self.inputs([*self.days_up_to(day - ONE_DAY, 1), day])
        return [*paths, "--from", str(day), "--until", str(day + ONE_DAY)]

    def commands(self, test_day: date) -> dict[str, list[str]]:
        day = test_day - ONE_DAY
        if not self.days_up_to(day, 1):
            raise AirflowSkipException(f"The settings say that {day} has no data.")
        work = self.work.rstrip("/")
        batches = [f"{work}/days/{each}.stats" for each in self.days_up_to(day, self.days)]
        merged = f"{work}/merged/{day}.stats"
        candidate = self.candidate(day)
        data_flags, fit_flags = shlex.split(self.data_flags), shlex.split(self.fit_flags)
        collect = ["stats", self.kind, *data_flags, *self.reading(day)]
        return {
            "stats": [*collect, "--batch", str(day), "--output", batches[-1]],
            "merge": ["merge", "--input", *batches, "--output", merged],
            "fit": ["fit", "stats", *fit_flags, "--input", merged, "--model", candidate],
            "evaluate": ["evaluate", "--model", candidate, *self.reading(test_day), *GATE],
            "publish": self.publishing(day),
        }


class ForecastPipeline(Pipeline):
    """Fits forecasts to the latest days, and forecasts from their end."""

    steps = ("fit", "evaluate", "publish", "forecast")
    # A run needs nothing of the ones before it, and their forecasts are of the past.
    catchup = False

    kind: Literal["forecast"]
    forecasts: str
    test_days: int = Field(default=3, ge=1)
    predict_flags: str = ""
    future: str | None = None
    scores: str | None = None

    @model_validator(mode="after")
    def check_forecasts(self) -> "ForecastPipeline":
        if self.future is not None:
            check_path(self.future)
        for name, path in (("forecasts", self.forecasts), ("scores", self.scores)):
            if path is not None:
                check_path(path)
                if not DAY_FIELD.search(path):
                    raise ValueError(
                        f"{name} needs {{day}} in it, or a rerun would replace later ones"
                    )
        if self.scores == self.forecasts:
            raise ValueError("scores and forecasts need paths of their own")
        if not self.has_time():
            raise ValueError("data_flags needs --time, by which the days are told apart")
        return self

    def with_future(self, days: list[date], first_day: date) -> list[str]:
        """Returns --input with the future rows. Where two files fill a cell, the later one wins."""
        flag, *history = self.inputs(days)
        if self.future is None:
            return [flag, *history]
        future = with_day(self.future, first_day)
        # A day's own plan wins over what was recorded since, so that a rerun gives the same.
        # A standing plan also covers the past, where it must yield to the record.
        paths = [*history, future] if DAY_FIELD.search(self.future) else [future, *history]
        return [flag, *dict.fromkeys(paths)]

    def commands(self, test_day: date) -> dict[str, list[str]]:
        day = test_day - self.test_days * ONE_DAY
        training, testing = (
            self.days_up_to(day, self.days),
            self.days_up_to(test_day, self.test_days),
        )
        if not training or test_day not in testing:
            raise AirflowSkipException(
                f"The settings leave no data on {test_day}, or none to train on up to {day}."
            )
        flags = [*shlex.split(self.data_flags), *shlex.split(self.fit_flags)]
        days, tomorrow = training + testing, test_day + ONE_DAY
        # Outputs after the run's day stay hidden, so that a rerun gives what the first run gave.
        until = f"--until={tomorrow}"
        period = [f"--from={training[0]}", f"--until={day + ONE_DAY}"]
        backtest = [*self.inputs(days), until, f"--from={testing[0]}"]
        scores = ["--scores", with_day(self.scores, tomorrow)] if self.scores else []
        predict = ["predict", *shlex.split(self.predict_flags), *self.with_future(days, tomorrow)]
        predict += [until, "--output", with_day(self.forecasts, tomorrow)]
        model = ["--model", self.candidate(day)]
        return {
            "fit": ["fit", "forecast", *flags, *self.inputs(training), *period, *model],
            "evaluate": ["evaluate", *model, *backtest, *scores, *GATE],
            "publish": self.publishing(day),
            "forecast": [*predict, *model],
            "fallback": [*predict, "--model", self.model],
        }


class LauncherOperator(BaseOperator):
    """Runs one command through submit-scripts/hankelite."""

    template_fields = ("application_args",)

    def __init__(self, *, launcher: list[str], application_args: Any, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.launcher = launcher
        self.application_args = application_args
        self.process: subprocess.Popen[str] | None = None

    def execute(self, context: Context) -> None:
        # The launcher's own options stay out of the log, since they may hold keys.
        self.log.info("hankelite %s", shlex.join(self.application_args))
        self.process = subprocess.Popen(
            [*self.launcher, *self.application_args],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        )
        message = "See the task's log."
        for line in self.process.stdout or ():
            self.log.info("%s", line.rstrip())
            if line.startswith("hankelite: "):
                message = line.rstrip()
        code = self.process.wait()
        if code != 0:
            # Wrong usage and a failed gate would only repeat. Missing data may yet arrive.
            failure = AirflowFailException if code in (2, 4) else AirflowException
            raise failure(f"Exit code {code}. {message}")

    def on_kill(self) -> None:
        if self.process is not None and self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGTERM)


def operator(pipeline: Pipeline, step: str, arguments: Any) -> BaseOperator:
    shared: dict[str, Any] = {
        "task_id": step,
        "application_args": arguments,
        # Backfills run beside the schedule, and two publications must not overlap.
        "max_active_tis_per_dag": 1 if step == "publish" else None,
        "trigger_rule": "one_failed" if step == "fallback" else "all_success",
    }
    if pipeline.uses_launcher():
        launcher = str(pipeline.home / "submit-scripts" / "hankelite")
        options = shlex.split(pipeline.launcher_options)
        return LauncherOperator(launcher=[launcher, *options], **shared)
    defaults = {
        "application": str(pipeline.home / "target" / "hankelite.jar"),
        "java_class": "hankelite.cli.Main",
        "name": f"hankelite-{step}",
    }
    submit: BaseOperator = SparkSubmitOperator(**defaults | pipeline.submit_arguments() | shared)
    return submit


def daily_dag(dag_id: str, pipeline: Pipeline) -> DAG:
    def warn() -> None:
        for warning in pipeline.warnings():
            logging.getLogger(__name__).warning("%s: %s", dag_id, warning)

    warn()

    @task(multiple_outputs=True)
    def plan() -> dict[str, list[str]]:
        # Again here, since few people read the log of the DAG's parser.
        warn()
        run = get_current_context()["dag_run"]
        # A run triggered with no date takes the last whole day.
        start = run.data_interval_start or run.run_after - ONE_DAY
        return pipeline.commands(start.astimezone(timezone.utc).date())

    with DAG(
        dag_id,
        doc_md=__doc__,
        schedule=CronDataIntervalTimetable(f"0 {pipeline.hour} * * *", timezone="UTC"),
        start_date=datetime.combine(pipeline.first_day + ONE_DAY, time(), timezone.utc),
        catchup=pipeline.catchup,
        max_active_runs=1,
        default_args={"retries": pipeline.retries},
        tags=["hankelite"],
    ) as dag:
        commands: Any = plan()
        tasks = {step: operator(pipeline, step, commands[step]) for step in pipeline.steps}
        for earlier, later in pairwise(tasks.values()):
            earlier.set_downstream(later)
        if "forecast" in tasks:
            # The run still fails, since its other last task, forecast, did not succeed.
            tasks["publish"].set_downstream(operator(pipeline, "fallback", commands["fallback"]))
    return dag


for name, entry in yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes()).items():
    form = ForecastPipeline if entry.get("kind") == "forecast" else SummedPipeline
    globals()[f"dag_{name}"] = daily_dag(name, form.model_validate(entry))
