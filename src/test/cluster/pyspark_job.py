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


def check(kind, estimator, frame, predicted):
    Pipeline(stages=[estimator]).save(f"{kind}-pipeline")
    Pipeline.load(f"{kind}-pipeline").fit(frame).save(kind)
    loaded = PipelineModel.load(kind)
    [model] = loaded.stages
    [file] = Path(kind).glob("stages/*/model.json")

    rows = loaded.transform(frame).selectExpr("*", f"{predicted} as checked").collect()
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


examples, series, symbols, meters = sys.argv[1:]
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

weights, _ = check(
    "forecast",
    ml.Forecaster(idCol="meter", timeCol="time", labelCols=["load"], steps=24),
    spark.read.csv(meters, "meter string, time timestamp, load double", header=True).sort("time"),
    "load_predicted",
)
assert weights["maps"][0]["direct"][0]["whole"]["future"].shape[0] == 24
