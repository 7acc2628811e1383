# One entry for each model; its name is the DAG's. Days are in UTC.
plant_level:
  # Where Hankelite is, already built, on the Airflow workers.
  home: /opt/hankelite
  # examples, series or symbols; for forecast, see the next entry.
  kind: series
  # A day's files. {day} becomes 2026-03-01, and {day:%Y/%m/%d} becomes 2026/03/01.
  # A series with --time may do without it, and is then cut out of the whole table.
  input: /data/plant/{day}.csv
  # The first day that has data.
  first_day: 2026-03-01
  # A folder for this DAG's statistics and candidate models.
  work: /data/hankelite/plant_level
  # The published model.
  model: /data/models/plant_level.json
  # Flags of `hankelite stats`, quoted as in a shell but never run by one.
  data_flags: --time time --inputs valve --outputs level --window 4

  # The rest is optional, and shown with its default.

  # Flags of `hankelite fit stats`.
  fit_flags: ""
  # How many days a model is trained on.
  days: 30
  # Days known to have no data. Any other day without statistics stops the merge.
  missing_days: []
  # The hour by which yesterday's data is complete.
  hour: 2
  retries: 2
  # launcher or spark_submit. Unset, it is spark_submit wherever the Spark provider is installed,
  # unless only launcher_options is filled in.
  operator: null
  # For launcher: spark-submit options, such as --master yarn --deploy-mode cluster.
  launcher_options: ""
  # For spark_submit: arguments of SparkSubmitOperator, such as {conn_id: spark_yarn, driver_memory: 8g}.
  operator_arguments: {}

# Forecasts. Every optional setting above applies here too.
meter_load:
  home: /opt/hankelite
  kind: forecast
  # Without {day}, the days are cut out of the whole table.
  input: /data/meters/{day}.csv
  first_day: 2026-03-01
  work: /data/hankelite/meter_load
  model: /data/models/meter_load.json
  # Flags of `hankelite fit forecast`. --time is needed; --inputs, --holidays and --absent go here.
  data_flags: --id meter --time time --outputs load --steps 24
  # Where a run writes its forecasts. {day} is the day after the last one that it read.
  forecasts: /data/forecasts/meter_load/{day}.csv

  # The rest is optional, and shown with its default.

  # How many days a model is trained on.
  days: 30
  # The latest days, which are kept from the fit to test it. They must hold at least --steps rows.
  test_days: 3
  # Flags of `hankelite predict`, such as --level 0.8 or --quantiles 0.1,0.9.
  predict_flags: ""
  # For --inputs: rows with the input's columns, which hold the inputs of the times to forecast and
  # blank outputs, such as /data/prices/{day}.csv. {day} is optional, and is that of forecasts.
  # If input has no {day}, these rows may be in that table instead.
  future: null
  # Where the backtest writes each id's scores. It needs {day}, which is that of forecasts.
  scores: null
