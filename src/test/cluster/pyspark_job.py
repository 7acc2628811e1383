"""Fits, saves, loads and runs each stage from Python, and writes its predictions to KIND.json."""

import json
import sys
from pathlib import Path

import numpy as np
from hankelite import add_jar, ml
from pyspark.ml import Pipeline, PipelineModel
from pyspark.sql import SparkSession

CONVERTERS = {
    "IntParam": "toInt",
    "LongParam": "toInt",
    "DoubleParam": "toFloat",
    "DoubleArrayParam": "toListFloat",
    "BooleanParam": "toBoolean",
    "Param": "toString",
    "StringArrayParam": "toListString",
}


def assert_declared_alike(twin, python):
    """Both languages must give each parameter the same name, type and description."""
    in_java = {
        (each.name(), CONVERTERS[each.getClass().getSimpleName()], each.doc())
        for each in twin.params()
    }
    in_python = {(each.name, each.typeConverter.__name__, each.doc) for each in python().params}
    assert in_java == in_python, f"{python.__name__} differs in {in_java ^ in_python}"


def check(kind, estimator, frame, predicted, future=None):
    Pipeline(stages=[estimator]).save(f"{kind}-pipeline")
    Pipeline.load(f"{kind}-pipeline").fit(frame).save(kind)
    loaded = PipelineModel.load(kind)
    [model] = loaded.stages
    [file] = Path(kind).glob("stages/*/model.json")

    known = frame if future is None else frame.union(future)
    rows = loaded.transform(known).selectExpr("*", f"{predicted} as checked").collect()
    values = [row.checked for row in rows if row.checked is not None]

    assert model.describe()["kind"] == kind
    assert type(model).fromFile(str(file)).describe() == model.describe()
    for stage in (estimator, model):
        for param in stage.params:
            name = param.name[0].upper() + param.name[1:]
            value = getattr(stage, f"get{name}")()
            assert value == stage.extractParamMap().get(param)
            assert getattr(stage, f"set{name}")(value) is stage
    Path(f"{kind}.json").write_text(json.dumps(values))
    return model.weights(), rows


def output(weights, steps):
    state = weights["initial"]
    for step in steps:
        state = np.einsum("i,s,isj->j", state, step, weights["transitions"])
    return state @ weights["output"]


examples, series, symbols, meters, plan = sys.argv[1:]
spark = add_jar(SparkSession.builder.config("spark.sql.session.timeZone", "UTC").getOrCreate())
for stage in (getattr(ml, name) for name in ml.__all__):
    assert_declared_alike(stage._new_java_obj(stage._java_name()), stage)

weights, rows = check(
    "examples",
    ml.ExampleRegression(
        featuresCol="x", labelCol="y", basisLength=2, states=3, ridge=1e-6, refine=False
    ),
    spark.read.json(examples),
    "prediction",
)
assert np.allclose(output(weights, rows[0].x), rows[0].prediction)

plant = spark.read.csv(series, "time timestamp, valve double, level double", header=True)
weights, rows = check(
    "series",
    ml.SeriesRegression(
        timeCol="time",
        inputCols=["valve"],
        labelCols=["level"],
        window=3,
        states=3,
        ridge=1e-6,
        gamma=0.5,
        refine=False,
    ),
    plant.sort("time"),
    "level_predicted",
)
raw = np.array([[rows[t].valve, rows[t - 1].level] for t in (7, 8, 9)])
[level] = output(weights, np.insert((raw - weights["offset"]) @ weights["map"], 0, 1, axis=1))
assert np.isclose(weights["offset"][1] + level / weights["map"][1, 1], rows[9].level_predicted)

carried = ml.SeriesRegression(
    timeCol="time", inputCols=["valve"], labelCols=["level"], family="state-space", states=1
).fit(plant)
assert carried.describe()["report"]["settings"]["family"] == "state-space"
assert carried.weights()["networks"][0]["M"].shape == (2, 3)

weights, rows = check(
    "symbols",
    ml.SymbolDistribution(states=4, refine=False),
    spark.read.text(symbols).selectExpr("split(value, ' ') as symbols"),
    "score.log_probability",
)
longest = max(rows, key=lambda row: len(row.symbols))
moves = [weights["transitions"][weights["symbols"].index(each)] for each in longest.symbols]
weight = np.linalg.multi_dot([weights["initial"], *moves, weights["final"]])
assert np.isclose(weight, longest.score.weight, atol=0)

columns = "meter string, time timestamp, load double, price double"
history = spark.read.csv(meters, columns, header=True).sort("time")
weights, rows = check(
    "forecast",
    ml.Forecaster(
        idCol="meter",
        timeCol="time",
        labelCols=["load"],
        inputCols=["price"],
        holidays="DE-BE",
        absent="missing",
        steps=24,
        quantiles=[0.1, 0.9],
    ),
    history,
    "load_predicted",
    spark.read.csv(plan, columns, header=True),
)
assert weights["maps"][0]["direct"][0]["whole"]["future"].shape[0] == 24
assert len(rows) == 3 * 24
assert all(row.load_lower < row["load_q0.1"] < row["load_q0.9"] < row.load_upper for row in rows)

[model] = PipelineModel.load("forecast").stages
assert model.describe()["columns"]["inputs"] == ["price"]
assert "DE-BE" in json.dumps(model.describe())
# The scores come first, so that they alone must hand these parameters to Java.
model.setParams(every=24, backtestFrom="2026-03-08", level=0.5, actuals=True)
scores = model.scores(history).collect()
backtest = model.transform(history).collect()
assert sorted((each.meter, each.output) for each in scores) == [(f"m{n}", "load") for n in range(3)]
for score in scores:
    own = [row for row in backtest if row.meter == score.meter]
    assert len(own) == 3 * 24
    assert score.mase < score.baseline_mase
    assert np.isclose(score.bias, np.mean([row.load_predicted - row.load for row in own]))
    covered = [row.load_lower <= row.load <= row.load_upper for row in own]
    assert np.isclose(score.coverage, np.mean(covered))
