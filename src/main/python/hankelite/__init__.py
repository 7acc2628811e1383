"""Hankelite: forecasts, simulations, alarms and predicted events, from data frames or files.

    model = hankelite.fit_forecast(sales, id="item", time="day", outputs="sold", steps=14)
    model.predict(sales)

For PySpark, call `add_jar` on a session, then use the stages of `hankelite.ml`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hankelite._errors import Error, Warning
from hankelite._fit import fit_forecast, fit_series, fit_symbols, load, prepare
from hankelite._launcher import HOME
from hankelite._model import Model
from hankelite._report import Report
from hankelite._worker import stop

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

__all__ = [
    "Error",
    "Model",
    "Report",
    "Warning",
    "add_jar",
    "fit_forecast",
    "fit_series",
    "fit_symbols",
    "load",
    "prepare",
    "stop",
]


def add_jar(spark: SparkSession) -> SparkSession:
    """Gives the jar to a running session, classic or Spark Connect, and returns the session."""
    # The command comes through this module too, and should not wait for PySpark to load.
    from hankelite._session import add_to

    add_to(spark, HOME / "target" / "hankelite.jar")
    return spark
