"""Uses the parts of Spark that the tests do, so that .ci/install can archive their classes."""

import sys

from pyspark.ml import Pipeline, PipelineModel
from pyspark.ml.feature import StringIndexer
from pyspark.sql import SparkSession

[folder] = sys.argv[1:]
spark = SparkSession.builder.getOrCreate()
rows = spark.sql("select string(id % 3) as id, timestamp(id) as time, rand() as y from range(99)")
for form in ("csv", "json", "parquet"):
    rows.write.format(form).save(f"{folder}/{form}")
    rows = spark.read.format(form).schema(rows.schema).load(f"{folder}/{form}").sort("time")
Pipeline(stages=[StringIndexer(inputCol="id", outputCol="index")]).fit(rows).save(f"{folder}/model")
PipelineModel.load(f"{folder}/model").transform(rows).groupBy("index").avg("y").collect()
