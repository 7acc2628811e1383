"""Each call gives what its command does."""

import html
import inspect
import json
import pickle
import re
from datetime import timedelta
from pathlib import Path

import hankelite
import numpy as np
import pandas as pd
import polars as pl
import pytest
from pandas.testing import assert_frame_equal
from samples import command, plant, sales, tickets


def test_frames_and_files_give_the_commands_numbers(forecaster):
    sales().to_csv("sales.csv", index=False)
    flags = ["--input", "sales.csv", "--model", "theirs.json"]
    command("fit", "forecast", *flags, "--id=item", "--time=day", "--outputs=sold", "--steps=3")
    command("predict", *flags, "--quantiles", "0.1,0.9", "--output", "theirs.csv")
    expected = pd.read_csv("theirs.csv", float_precision="round_trip").filter(like="sold")
    forecaster.save("ours.json")
    figures = command(
        "evaluate", "--input=sales.csv", "--model=ours.json", "--json", "--from=2026-02-20"
    )

    for model in (
        forecaster,
        hankelite.load("theirs.json"),
        pickle.loads(pickle.dumps(forecaster)),
    ):
        for data in (sales(), pl.from_pandas(sales()), "sales.csv", [Path("sales.csv")]):
            found = model.predict(data, quantiles=[0.1, 0.9])
            assert_frame_equal(found.filter(like="sold"), expected, check_exact=True)
        assert model.evaluate(sales(), from_=pd.Timestamp("2026-02-20")) == json.loads(
            figures.stdout
        )


def test_a_series_keeps_its_own_rows_and_index(monitor):
    rows = plant().sample(frac=1, random_state=0).assign(note=[{"any": object}] * 600)

    found = monitor.predict(rows)

    assert_frame_equal(found[rows.columns], rows)
    assert list(found.columns[3:]) == ["level_predicted", "level_lower", "level_upper"]
    assert (found.level - found.level_predicted).abs().max() < 0.3


def test_detect_gives_rows_or_incidents(monitor):
    rows = plant()
    rows.iloc[400:403, 1] += 5

    scored = monitor.detect(rows, from_="2026-03-29 03:00", false_alarms=0.005, calibrate=plant())
    incidents = monitor.detect(rows, incidents=True)

    assert scored.index[0] == pd.Timestamp("2026-03-29 03:00", tz="Europe/Berlin")
    assert scored.alarm[rows.index[400]] == 1
    assert scored.attrs["alarms"] == scored.alarm.sum()
    assert incidents.start.dtype == incidents.end.dtype == rows.index.dtype
    worst = incidents.loc[incidents.peak_score.idxmax()]
    assert worst.start <= rows.index[400] <= worst.end


def test_cases_are_predicted_and_judged():
    log = tickets()
    model = hankelite.fit_symbols(
        log, id="case", symbol="step", time="at", durations=True, end="-close"
    )
    begun = log[log.step == "open"].head(3)

    found = model.predict(begun, next=1, reach=["a, b"], remaining=True, deadline=timedelta(days=1))

    assert found.id.tolist() == [0, 1, 2]
    assert found.id.dtype == "int32"
    assert set(found.symbol) == {"a, b"}
    assert found.reach.min() > 0.9
    assert found.remaining_predicted.between(3 * 3600, 5 * 3600).all()
    with pytest.warns(hankelite.Warning, match="too few"):
        stalled = model.detect(begun, open=True, now=log["at"].max())
    assert set(stalled.kind) == {"stalled"}


def test_prepare_follows_the_days_of_the_frames_zone():
    times = pd.date_range("2026-03-28", periods=71, freq="h", tz="Europe/Berlin")
    raw = pd.DataFrame({"site": np.int16(7), "at": times, "start": 1})

    days = hankelite.prepare(
        raw, id="site", time="at", interval=timedelta(days=1), aggregate={"start": "sum"}
    )

    assert days.start.tolist() == [24, 23, 24]
    assert days.dtypes[:2].equals(raw.dtypes[:2])
    assert days["at"].tolist() == list(pd.date_range("2026-03-28", periods=3, tz="Europe/Berlin"))
    assert days.attrs["input_rows"] == 71


def test_outputs_can_go_to_files(forecaster, monitor):
    assert monitor.predict(plant(), output="rows.csv") is None
    monitor.detect(plant(), incidents="incidents.csv")
    monitor.export("plant.json", format="linear", at={"valve": 0.5})
    scores = forecaster.evaluate(sales(), scores=True)["scores"]
    forecaster.evaluate(sales(), scores="scores.csv")

    assert list(pd.read_csv("rows.csv").columns[:4]) == ["at", "valve", "level", "level_predicted"]
    assert "peak_score" in pd.read_csv("incidents.csv")
    assert json.loads(Path("plant.json").read_text())["input_offset"] == [0.5]
    assert_frame_equal(pd.read_csv("scores.csv"), scores)


def test_a_notebook_shows_the_summary_and_the_page(forecaster):
    page = forecaster.report(sales(["<b>tea", "rum"]), output="page.html")

    assert repr(forecaster).startswith("A model of forecast")
    assert "Held-out MASE" in forecaster._repr_html_()
    assert "Wrote" not in repr(forecaster)
    assert Path("page.html").read_text() == page.html
    assert "Measured on the data." in page.html
    assert "<b>tea" not in page.html
    [inline] = re.findall(r'<iframe [^>]*srcdoc="([^"<]*)"', page._repr_html_())
    assert html.unescape(inline) == page.html


def test_progress_is_shown_and_warnings_point_at_the_caller(capsys):
    holes = sales().drop([10, 11])

    with pytest.warns(hankelite.Warning, match="Filled 2") as caught:
        model = hankelite.fit_forecast(
            holes, id="item", time="day", outputs="sold", steps=3, model="m.json"
        )

    assert caught[0].filename == __file__
    assert "Forecasting 3 steps" in capsys.readouterr().err
    assert repr(hankelite.load("m.json")) == repr(model)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (hankelite.fit_forecast, "fit forecast"),
        (hankelite.fit_series, "fit series"),
        (hankelite.fit_symbols, "fit symbols"),
        (hankelite.prepare, "prepare"),
        (hankelite.Model.predict, "predict"),
        (hankelite.Model.evaluate, "evaluate"),
        (hankelite.Model.detect, "detect"),
        (hankelite.Model.report, "report"),
    ],
)
def test_the_keywords_are_the_flags(call, words):
    usage = command(*words.split(), "--help").stdout
    flags = set(re.findall(r"^ {2,6}(?:-\w, )?--([\w-]+)", usage, re.M))
    keywords = {name.rstrip("_").replace("_", "-") for name in inspect.signature(call).parameters}
    of_a_shell = {"help", "verbose", "result-file", "json", "dry-run", "table", "input", "model"}
    # A model of symbols is fitted without these.
    unused = {"ridge", "recovery"} if call is hankelite.fit_symbols else set()

    assert keywords - {"self", "data", "model"} == flags - of_a_shell - unused
