"""Hankelite's spark.ml stages. They need the jar, which `hankelite.add_jar` gives a session.

Each class wraps the Java class of the same name, which holds the defaults and does the work.
A setting that is left unset is chosen on held-out data. Every Param has a setter and a getter.
"""

from __future__ import annotations

import inspect
import json
from typing import Any, ClassVar, TypeVar

from pyspark.ml.evaluation import JavaEvaluator
from pyspark.ml.param import TypeConverters
from pyspark.ml.util import JavaMLReadable, JavaMLReader, JavaMLWritable
from pyspark.ml.wrapper import JavaEstimator, JavaModel, JavaParams
from pyspark.sql import DataFrame
from pyspark.sql.utils import is_remote

from hankelite._session import require_classic, require_stages
from hankelite._settings import Setting, Settings
from hankelite._weights import weights_of

__all__ = [
    "ExampleRegression",
    "ExampleRegressionModel",
    "Forecaster",
    "ForecasterModel",
    "PerplexityEvaluator",
    "SeriesRegression",
    "SeriesRegressionModel",
    "SymbolDistribution",
    "SymbolDistributionModel",
]

_M = TypeVar("_M", bound="_Model")

_READ_THE_FILE = "save the model and read the model.json in its folder"

_INT, _FLOAT, _FLAG = TypeConverters.toInt, TypeConverters.toFloat, TypeConverters.toBoolean
_NAME, _NAMES = TypeConverters.toString, TypeConverters.toListString


class _Stage(JavaParams, JavaMLReadable[Any], JavaMLWritable):
    @classmethod
    def read(cls) -> JavaMLReader[Any]:
        require_stages()
        return super().read()

    @classmethod
    def _java_name(cls) -> str:
        return f"{__name__}.{cls.__name__}"


class _Model(JavaModel, _Stage):
    @classmethod
    def fromFile(cls: type[_M], path: str) -> _M:
        """Returns a stage that runs a model file of the commands."""
        require_classic("fromFile", "load a saved stage instead")
        require_stages()
        model: _M = cls._from_java(cls._new_java_obj(f"{cls._java_name()}.fromFile", path))
        return model

    def describe(self) -> dict[str, Any]:
        """Returns what `inspect --json` prints: the kind, the states and the fit's report."""
        require_classic("describe", _READ_THE_FILE)
        return dict(json.loads(self._call_java("describe")))

    def weights(self) -> dict[str, Any]:
        """Returns the weights by name, as numpy arrays. See docs/pyspark.md for the shapes."""
        require_classic("weights", _READ_THE_FILE)
        java_model: Any = self._java_obj
        return weights_of(java_model.fitted())


class _Created(_Stage, Settings):
    """A stage that users create, and that takes its settings as keywords."""

    def __init__(self, **settings: Any) -> None:
        inspect.signature(type(self)).bind(**settings)
        super().__init__()
        require_stages()
        self._java_obj = self._new_java_obj(self._java_name(), self.uid)
        # The Java twin holds the defaults. Under Spark Connect, each call makes a new one.
        if not is_remote():
            self._transfer_params_from_java()
        self.setParams(**settings)


class _Estimator(_Created, JavaEstimator[_M]):
    _model: ClassVar[Any]

    def _create_model(self, java_model: Any) -> _M:
        model: _M = self._model(java_model)
        return model


class _FitParams(Settings):
    states: Setting[int] = Setting(_INT, "number of states")
    refine: Setting[bool] = Setting(_FLAG, "whether the spectral model is refined")
    seed: Setting[int] = Setting(_INT, "seed of random starts")


class _RegressionParams(_FitParams):
    ridge: Setting[float] = Setting(
        _FLOAT, "penalty for each example or window; 0 is plain least squares"
    )


class _InvalidRowParams(Settings):
    handleInvalid: Setting[str] = Setting(
        _NAME, "error, skip or keep; if unset, a batch fails and a stream skips"
    )


class _ExampleParams(Settings):
    featuresCol: Setting[str] = Setting(
        _NAME, "column of sequences: arrays of steps, each an array of numbers or a vector"
    )
    predictionCol: Setting[str] = Setting(_NAME, "column for the output after the last step")


class _TimeParams(Settings):
    zone: Setting[str] = Setting(
        _NAME, "clock of days and of times without an offset, such as Europe/Berlin"
    )
    timeFormat: Setting[str] = Setting(_NAME, "pattern of times in text or numbers, such as yyyyMM")


class _KeyParams(Settings):
    idCol: Setting[str] = Setting(
        _NAME, "column that separates records or cases, or several, as in a,b"
    )
    timeCol: Setting[str] = Setting(_NAME, "column of times or step numbers, which orders the rows")


class _RecordParams(_KeyParams, _TimeParams):
    labelCols: Setting[list[str]] = Setting(_NAMES, "columns to predict")


class _MonitorParams(_InvalidRowParams):
    falseAlarms: Setting[float] = Setting(
        _FLOAT, "share of normal data that may alarm; adds score, alarm and cause"
    )
    threshold: Setting[float] = Setting(
        _FLOAT, "score above which to alarm, in place of falseAlarms"
    )
    stateTimeout: Setting[str] = Setting(
        _NAME, "how long a stream remembers a silent id, such as 30min or 7d"
    )


class _SeriesParams(_MonitorParams):
    simulate: Setting[bool] = Setting(_FLAG, "whether the model is tuned for, and makes, free runs")
    dropIncomplete: Setting[bool] = Setting(
        _FLAG,
        "whether rows without a prediction or a label are left out, as Spark's evaluators need",
    )
    incidents: Setting[bool] = Setting(
        _FLAG, "whether to give one row for each incident, in place of the rows"
    )


class _ForecastParams(Settings):
    level: Setting[float] = Setting(_FLOAT, "share of the values that an interval should hold")
    every: Setting[int] = Setting(_INT, "rows between the forecasts of a backtest")
    backtestFrom: Setting[str] = Setting(_NAME, "time of the first row that a backtest forecasts")
    quantiles: Setting[list[float]] = Setting(
        TypeConverters.toListFloat, "probabilities whose quantiles get columns"
    )
    actuals: Setting[bool] = Setting(_FLAG, "whether to add the labels' actual values")


class _ScoreParams(Settings):
    scoreCol: Setting[str] = Setting(_NAME, "column of each row's scores, as a struct")


class _SymbolParams(_KeyParams, _ScoreParams, _MonitorParams):
    inputCol: Setting[str] = Setting(_NAME, "column of sequences: arrays of strings")
    symbolCol: Setting[str] = Setting(_NAME, "column of single events, in place of inputCol")
    open: Setting[bool] = Setting(_FLAG, "whether cases are still running, and so have no end")
    perStep: Setting[bool] = Setting(_FLAG, "whether a sequence's scores list its steps")
    next: Setting[int] = Setting(_INT, "how many of the likeliest next events to list")
    reach: Setting[list[str]] = Setting(
        _NAMES, "symbols; adds the probability that one is still to come"
    )
    remaining: Setting[bool] = Setting(
        _FLAG, "whether to add the seconds to the next event and to the end"
    )
    level: Setting[float] = Setting(_FLOAT, "share of the durations that an interval should hold")
    deadline: Setting[str] = Setting(
        _NAME, "duration, such as 30d; adds the chance that a case takes longer"
    )
    now: Setting[str] = Setting(
        _NAME, "time from which durations count, and by which a case may have stalled"
    )


class ExampleRegressionModel(_Model, _ExampleParams, _InvalidRowParams, init=False):
    """Adds each sequence's last output: a double if the model has one output, or else an array."""


class ExampleRegression(_Estimator[ExampleRegressionModel], _ExampleParams, _RegressionParams):
    """Learns a linear 2-RNN from one sequence in each row, as `fit examples` does."""

    _model = ExampleRegressionModel

    labelCol: Setting[str] = Setting(_NAME, "column of outputs, for the last step or for each")
    basisLength: Setting[int] = Setting(_INT, "L: the spectral step reads lengths up to 2L+1")
    constant: Setting[bool] = Setting(_FLAG, "whether each step also has the input 1")


class SeriesRegressionModel(_Model, _SeriesParams, init=False):
    """Adds each label's prediction and 95% interval, and alarms if asked. It takes streams too."""


class SeriesRegression(
    _Estimator[SeriesRegressionModel], _SeriesParams, _RecordParams, _RegressionParams
):
    """Learns to predict the rows of long records, as `fit series` does."""

    _model = SeriesRegressionModel

    inputCols: Setting[list[str]] = Setting(_NAMES, "columns known at the time predicted")
    pastCols: Setting[list[str]] = Setting(_NAMES, "columns known only as far as the labels are")
    window: Setting[int] = Setting(_INT, "steps that a prediction reads")
    horizon: Setting[int] = Setting(_INT, "steps ahead to predict")
    gamma: Setting[float] = Setting(
        _FLOAT, "factor that shrinks each further degree of interaction"
    )
    family: Setting[str] = Setting(_NAME, "kind of model: auto, linear, window or state-space")


class ForecasterModel(_Model, _ForecastParams, init=False):
    """Turns a history into its forecasts: one row for each id, origin and lead."""

    def scores(self, dataset: DataFrame) -> DataFrame:
        """Backtests a history, and returns what `evaluate --scores` writes for each id."""
        require_classic("scores", "set every and actuals, and score the rows that transform gives")
        self._transfer_params_to_java()
        scores: DataFrame = self._call_java("scores", dataset)
        return scores


class Forecaster(_Estimator[ForecasterModel], _ForecastParams, _RecordParams):
    """Learns to forecast a whole horizon for each id, as `fit forecast` does."""

    _model = ForecasterModel

    steps: Setting[int] = Setting(_INT, "rows in one forecast")
    season: Setting[int] = Setting(_INT, "rows in one season; 1 means that there is none")
    inputCols: Setting[list[str]] = Setting(_NAMES, "columns that are known ahead")
    holidays: Setting[str] = Setting(_NAME, "country or region of public holidays, such as DE-BY")
    absent: Setting[str] = Setting(_NAME, "what a row that is not there means: zero or missing")


class SymbolDistributionModel(_Model, _SymbolParams, init=False):
    """Adds a struct of scores to each sequence, or to each event. It takes streams too."""


class SymbolDistribution(
    _Estimator[SymbolDistributionModel], _SymbolParams, _TimeParams, _FitParams
):
    """Learns a weighted automaton from rows of sequences or events, as `fit symbols` does."""

    _model = SymbolDistributionModel

    basisSize: Setting[int] = Setting(_INT, "number of prefixes and of suffixes")
    durations: Setting[bool] = Setting(_FLAG, "whether to learn from the times of events too")
    inputCols: Setting[list[str]] = Setting(
        _NAMES, "attributes of events or of cases to learn from"
    )
    end: Setting[list[str]] = Setting(
        _NAMES, "symbols that close a case; other cases are still open"
    )


class PerplexityEvaluator(_Created, JavaEvaluator, _ScoreParams):
    """The perplexity for each step, ends included, of what a SymbolDistributionModel scored."""

    def isLargerBetter(self) -> bool:
        # Under Spark Connect there is no Java twin to ask.
        return False
