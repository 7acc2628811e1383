"""Scores the streams `rows` and `events`, and lists the `incidents` of the rows, from checkpoints.

The arguments are a Kafka broker, or `files`, and the part of the data that has just come. After
part 1 it runs until it is killed. After part 2 it catches up, and writes KIND.json: what the sink
holds, what a batch gives, and how many invalid rows this run counted.
"""

import json
import shutil
import sys
from pathlib import Path

from hankelite.ml import SeriesRegressionModel, SymbolDistributionModel
from pyspark.sql import SparkSession
from pyspark.sql.functions import from_json, get_json_object

SCHEMAS = {
    "rows": "id string, time timestamp, valve double, level double",
    "events": "id string, time timestamp, event string",
}
SOURCES = {"rows": "rows", "events": "events", "incidents": "rows"}
LINES_A_BATCH = 200

source, part = sys.argv[1:]
spark = SparkSession.builder.config("spark.sql.session.timeZone", "UTC").getOrCreate()
models = {
    "rows": SeriesRegressionModel.fromFile("rows.model").setFalseAlarms(0.05),
    "incidents": SeriesRegressionModel.fromFile("rows.model").setParams(
        falseAlarms=0.05, incidents=True
    ),
    "events": SymbolDistributionModel.fromFile("events.model").setParams(
        falseAlarms=0.05, open=True, next=2, reach=["drain"]
    ),
}


def from_files(kind):
    Path(f"{kind}-inbox").mkdir(exist_ok=True)
    shutil.copytree(f"{kind}-{part}", f"{kind}-inbox", dirs_exist_ok=True)
    return spark.readStream.option("maxFilesPerTrigger", 1).text(f"{kind}-inbox")


def from_kafka(kind):
    broker = {"kafka.bootstrap.servers": source}
    lines = spark.read.text(f"{kind}-{part}.jsonl")
    keyed = lines.withColumn("key", get_json_object("value", "$.id"))
    # On a new topic, a request that overtakes a refused one can stall the producer for good.
    in_turn = {"kafka.max.in.flight.requests.per.connection": 1}
    keyed.write.format("kafka").options(**broker, **in_turn, topic=kind).save()
    return (
        spark.readStream.format("kafka")
        .options(**broker, subscribe=kind, startingOffsets="earliest")
        .option("maxOffsetsPerTrigger", LINES_A_BATCH)
        .load()
        .selectExpr("string(value) as value")
    )


def scored(kind, lines):
    rows = lines.select(from_json("value", SCHEMAS[SOURCES[kind]]).alias("row")).select("row.*")
    return models[kind].transform(rows)


def start(kind, lines):
    writer = scored(kind, lines).writeStream.option("checkpointLocation", f"{kind}-checkpoint")
    if part == "2":
        writer = writer.trigger(availableNow=True)
    return writer.format("parquet").start(f"{kind}-sink")


def listed(frame):
    return [json.loads(line) for line in frame.toJSON().collect()]


feeds = {kind: from_files(kind) if source == "files" else from_kafka(kind) for kind in SCHEMAS}
for kind, query in {kind: start(kind, feeds[feed]) for kind, feed in SOURCES.items()}.items():
    query.awaitTermination()
    # A batch that only moves the watermark may have no metrics.
    busy = [batch for batch in query.recentProgress if batch["numInputRows"] > 0]
    metrics = [each for batch in busy for each in batch["observedMetrics"].values()]
    result = {
        "stream": listed(spark.read.parquet(f"{kind}-sink")),
        "batch": listed(scored(kind, spark.read.text(f"{SOURCES[kind]}.jsonl"))),
        "invalid": sum(each["invalid"] for each in metrics),
    }
    Path(f"{kind}.json").write_text(json.dumps(result))
