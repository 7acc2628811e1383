"""Hankelite's spark.ml stages. They need the jar, which `hankelite.add_jar` gives a session.

Each class wraps the Java class of the same name, which holds the defaults and does the work.
A setting that is left unset is chosen on held-out data. Every Param has a setter and a getter.
"""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any, Callable, Generic, TypeVar

from pyspark import keyword_only
from pyspark.ml.evaluation import JavaEvaluator
from pyspark.ml.param import Param, Params, TypeConverters
from pyspark.ml.util import JavaMLReadable, JavaMLReader, JavaMLWritable
from pyspark.ml.wrapper import JavaEstimator, JavaModel, JavaParams
from pyspark.sql.utils import is_remote

from hankelite._session import require_classic, require_stages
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

_T = TypeVar("_T")
_M = TypeVar("_M", bound="_Model")
_S = TypeVar("_S", bound="_Stage")

_READ_THE_FILE = "save the model and read the model.json in its folder"

_INT, _FLOAT, _FLAG = TypeConverters.toInt, TypeConverters.toFloat, TypeConverters.toBoolean
_NAME, _NAMES = TypeConverters.toString, TypeConverters.toListString


def _param(name: str, doc: str, convert: Callable[[Any], _T]) -> Param[_T]:
    return Param(Params._dummy(), name, doc, convert)


def _add_accessors(stage: type, param: Param[Any]) -> None:
    """Gives the class `setStates` and `getStates` for the Param `states`, and so on."""
    name = param.name

    def setter(self: _Stage, value: Any) -> _Stage:
        return self.setParams(**{name: value})

    def getter(self: _Stage) -> Any:
        return self.getOrDefault(name) if self.isDefined(name) else None

    for verb, method in (("set", setter), ("get", getter)):
        method.__name__ = f"{verb}{name[0].upper()}{name[1:]}"
        method.__doc__ = f"{verb.title()}s {name}: {param.doc}."
        if not hasattr(stage, method.__name__):
            setattr(stage, method.__name__, method)


class _Stage(JavaParams, JavaMLReadable[Any], JavaMLWritable):
    _input_kwargs: dict[str, Any]

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        for owner in cls.__mro__:
            for member in list(vars(owner).values()):
                if isinstance(member, Param):
                    _add_accessors(cls, member)

    if TYPE_CHECKING:
        # A type checker cannot see the accessors.
        def __getattr__(self, accessor: str) -> Callable[..., Any]: ...

    def setParams(self: _S, **settings: Any) -> _S:
        """Sets parameters by name. None leaves one unset."""
        for name, value in settings.items():
            param = self.getParam(name)
            if value is not None:
                self._set(**{name: value})
            elif self.isSet(param):
                self.clear(param)
                # Under Spark Connect, the call above does nothing.
                Params.clear(self, param)
        return self

    @classmethod
    def read(cls) -> JavaMLReader[Any]:
        require_stages()
        return super().read()

    def _start(self, settings: dict[str, Any]) -> None:
        """Creates the Java twin, takes its defaults, and sets whatever is not None."""
        require_stages()
        self._java_obj = self._new_java_obj(self._java_name(), self.uid)
        # Under Spark Connect, the server makes a new twin for each call.
        if not is_remote():
            self._transfer_params_from_java()
        self.setParams(**settings)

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
        """Returns the weights by name, as numpy arrays. See docs/python.md for their shapes."""
        require_classic("weights", _READ_THE_FILE)
        java_model: Any = self._java_obj
        return weights_of(java_model.fitted())


class _Estimator(JavaEstimator[_M], _Stage, Generic[_M]):
    states = _param("states", "number of states", _INT)
    refine = _param("refine", "whether the spectral model is refined", _FLAG)
    seed = _param("seed", "seed of random starts", _INT)


class _InvalidRowParams(Params):
    handleInvalid = _param(
        "handleInvalid", "error, skip or keep; if unset, a batch fails and a stream skips", _NAME
    )


class _ExampleParams(Params):
    featuresCol = _param("featuresCol", "column of sequences: arrays of steps", _NAME)
    predictionCol = _param("predictionCol", "column for the output after the last step", _NAME)


class ExampleRegressionModel(_Model, _ExampleParams, _InvalidRowParams):
    """Adds each sequence's last output: a double if the model has one output, or else an array."""


class ExampleRegression(_Estimator[ExampleRegressionModel], _ExampleParams):
    """Learns a linear 2-RNN from one sequence in each row, as `fit examples` does."""

    labelCol = _param("labelCol", "column of outputs, for the last step or for each", _NAME)
    basisLength = _param("basisLength", "L: the spectral step reads lengths up to 2L+1", _INT)
    constant = _param("constant", "whether each step also has the input 1", _FLAG)
    ridge = _param("ridge", "penalty for each example; 0 is plain least squares", _FLOAT)

    @keyword_only
    def __init__(
        self,
        *,
        featuresCol: str | None = None,
        labelCol: str | None = None,
        predictionCol: str | None = None,
        basisLength: int | None = None,
        constant: bool | None = None,
        ridge: float | None = None,
        states: int | None = None,
        refine: bool | None = None,
        seed: int | None = None,
    ) -> None:
        super().__init__()
        self._start(self._input_kwargs)

    def _create_model(self, java_model: Any) -> ExampleRegressionModel:
        return ExampleRegressionModel(java_model)


class _TimeParams(Params):
    zone = _param(
        "zone", "clock of days and of times without an offset, such as Europe/Berlin", _NAME
    )
    timeFormat = _param("timeFormat", "pattern of times in text or numbers, such as yyyyMM", _NAME)


class _MonitorParams(_InvalidRowParams):
    falseAlarms = _param(
        "falseAlarms", "share of normal data that may alarm; adds score, alarm and cause", _FLOAT
    )
    threshold = _param("threshold", "score above which to alarm, in place of falseAlarms", _FLOAT)
    stateTimeout = _param(
        "stateTimeout", "how long a stream remembers a silent id, such as 30min or 7d", _NAME
    )


class _SeriesParams(_MonitorParams):
    simulate = _param("simulate", "whether the model is tuned for, and makes, free runs", _FLAG)
    dropIncomplete = _param(
        "dropIncomplete", "whether rows without a prediction or a label are left out", _FLAG
    )


class SeriesRegressionModel(_Model, _SeriesParams):
    """Adds each label's prediction and 95% interval, and alarms if asked. It takes streams too."""


class SeriesRegression(_Estimator[SeriesRegressionModel], _SeriesParams, _TimeParams):
    """Learns to predict the rows of long records, as `fit series` does."""

    labelCols = _param("labelCols", "columns to predict", _NAMES)
    inputCols = _param("inputCols", "columns known at the time predicted", _NAMES)
    pastCols = _param("pastCols", "columns known only as far as the labels are", _NAMES)
    timeCol = _param("timeCol", "column that orders rows and shows gaps", _NAME)
    idCol = _param("idCol", "column that separates records, or several, as in a,b", _NAME)
    window = _param("window", "steps that a prediction reads", _INT)
    horizon = _param("horizon", "steps ahead to predict", _INT)
    ridge = _param("ridge", "penalty for each window; 0 is plain least squares", _FLOAT)
    gamma = _param("gamma", "factor that shrinks each further degree of interaction", _FLOAT)
    family = _param("family", "kind of model: auto, linear, window or state-space", _NAME)

    @keyword_only
    def __init__(
        self,
        *,
        labelCols: list[str] | None = None,
        inputCols: list[str] | None = None,
        pastCols: list[str] | None = None,
        timeCol: str | None = None,
        idCol: str | None = None,
        zone: str | None = None,
        timeFormat: str | None = None,
        window: int | None = None,
        horizon: int | None = None,
        simulate: bool | None = None,
        dropIncomplete: bool | None = None,
        ridge: float | None = None,
        gamma: float | None = None,
        family: str | None = None,
        falseAlarms: float | None = None,
        threshold: float | None = None,
        stateTimeout: str | None = None,
        handleInvalid: str | None = None,
        states: int | None = None,
        refine: bool | None = None,
        seed: int | None = None,
    ) -> None:
        super().__init__()
        self._start(self._input_kwargs)

    def _create_model(self, java_model: Any) -> SeriesRegressionModel:
        return SeriesRegressionModel(java_model)


class _ForecastParams(Params):
    level = _param("level", "share of the values that an interval should hold", _FLOAT)
    every = _param("every", "rows between the forecasts of a backtest", _INT)
    backtestFrom = _param("backtestFrom", "time of the first row that a backtest forecasts", _NAME)


class ForecasterModel(_Model, _ForecastParams):
    """Turns a history into its forecasts: one row for each id, origin and lead."""


class Forecaster(JavaEstimator[ForecasterModel], _Stage, _ForecastParams, _TimeParams):
    """Learns to forecast a whole horizon for each id, as `fit forecast` does."""

    labelCols = _param("labelCols", "columns to forecast", _NAMES)
    timeCol = _param("timeCol", "column of times or step numbers", _NAME)
    idCol = _param("idCol", "column that separates series, or several, as in a,b", _NAME)
    steps = _param("steps", "rows in one forecast", _INT)
    season = _param("season", "rows in one season; 1 means that there is none", _INT)

    @keyword_only
    def __init__(
        self,
        *,
        labelCols: list[str] | None = None,
        timeCol: str | None = None,
        idCol: str | None = None,
        steps: int | None = None,
        season: int | None = None,
        zone: str | None = None,
        timeFormat: str | None = None,
        level: float | None = None,
        every: int | None = None,
        backtestFrom: str | None = None,
    ) -> None:
        super().__init__()
        self._start(self._input_kwargs)

    def _create_model(self, java_model: Any) -> ForecasterModel:
        return ForecasterModel(java_model)


class _ScoreParams(Params):
    scoreCol = _param("scoreCol", "column of each row's scores, as a struct", _NAME)


class _SymbolParams(_ScoreParams, _MonitorParams):
    inputCol = _param("inputCol", "column of sequences: arrays of strings", _NAME)
    symbolCol = _param("symbolCol", "column of single events, in place of inputCol", _NAME)
    idCol = _param("idCol", "column that tells which case an event belongs to", _NAME)
    timeCol = _param("timeCol", "column that orders a case's events", _NAME)
    open = _param("open", "whether cases are still running, and so have no end", _FLAG)
    perStep = _param("perStep", "whether a sequence's scores list its steps", _FLAG)
    next = _param("next", "how many of the likeliest next events to list", _INT)
    reach = _param("reach", "symbols; adds the probability that one is still to come", _NAMES)


class SymbolDistributionModel(_Model, _SymbolParams):
    """Adds a struct of scores to each sequence, or to each event. It takes streams too."""


class SymbolDistribution(_Estimator[SymbolDistributionModel], _SymbolParams, _TimeParams):
    """Learns a weighted automaton from rows of sequences or events, as `fit symbols` does."""

    basisSize = _param("basisSize", "number of prefixes and of suffixes", _INT)

    @keyword_only
    def __init__(
        self,
        *,
        inputCol: str | None = None,
        symbolCol: str | None = None,
        idCol: str | None = None,
        timeCol: str | None = None,
        zone: str | None = None,
        timeFormat: str | None = None,
        scoreCol: str | None = None,
        open: bool | None = None,
        perStep: bool | None = None,
        next: int | None = None,
        reach: list[str] | None = None,
        falseAlarms: float | None = None,
        threshold: float | None = None,
        stateTimeout: str | None = None,
        handleInvalid: str | None = None,
        basisSize: int | None = None,
        states: int | None = None,
        refine: bool | None = None,
        seed: int | None = None,
    ) -> None:
        super().__init__()
        self._start(self._input_kwargs)

    def _create_model(self, java_model: Any) -> SymbolDistributionModel:
        return SymbolDistributionModel(java_model)


class PerplexityEvaluator(JavaEvaluator, _Stage, _ScoreParams):
    """The perplexity for each step, ends included, of what a SymbolDistributionModel scored."""

    @keyword_only
    def __init__(
        self,
        *,
        scoreCol: str | None = None,
    ) -> None:
        super().__init__()
        self._start(self._input_kwargs)

    def isLargerBetter(self) -> bool:
        # Under Spark Connect there is no Java twin to ask.
        return False
