"""Ids, times and names come back as they went in, and what cannot be read is refused."""

import uuid
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal

import hankelite
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from pandas.testing import assert_series_equal
from samples import command, plant, sales

KEYS = {"id": "item", "time": "day", "outputs": "sold"}


@pytest.mark.parametrize(
    "ids",
    [
        pd.Series(["007", "7"]),
        pd.Series([" True", "e\u0301\u00a0x "]),
        pd.Series(['-a,"b"', "=1+1"], dtype="string[pyarrow]"),
        pd.Series([3, 20], dtype="int8"),
        pd.Series([3, 2**63 + 1], dtype="uint64"),
        pd.Series([3, 20], dtype="Int64"),
        pd.Series([0.1, 20.5], dtype="float32"),
        pd.Series([False, True]),
        pd.Series(pd.Categorical([1, 2], categories=[9, 2, 1], ordered=True)),
        pd.Series([Decimal("1.50"), Decimal("2.25")]),
        pd.Series([date(2025, 1, 1), date(2025, 1, 2)]),
        pd.Series([time(6), time(14, 30)]),
        pd.Series(pd.date_range("2025-01-01 06:00", periods=2, tz="Asia/Tokyo")),
        pd.Series(pd.period_range("2025-01", periods=2, freq="M")),
        pd.Series([uuid.UUID(int=1), uuid.UUID(int=2)]),
    ],
    ids=lambda ids: f"{ids.dtype} {ids[0]}",
)
def test_ids(forecaster, ids):
    found = forecaster.predict(sales(ids))

    assert_series_equal(found.item, ids.repeat(3), check_index=False, check_names=False)


DAYS = pd.date_range("2026-01-01", periods=43)


@pytest.mark.parametrize(
    "times",
    [
        DAYS.as_unit("s"),
        DAYS.as_unit("ns"),
        DAYS.date,
        DAYS.strftime("%Y-%m-%d"),
        DAYS.astype(pd.ArrowDtype(pa.timestamp("ms"))),
        DAYS.tz_localize("UTC"),
        DAYS.tz_localize(timezone(timedelta(hours=-3.5))),
        # The clocks change among the forecasts, and nowhere in the history.
        pd.date_range("2026-02-17", periods=43, tz="Europe/Berlin"),
        pd.period_range("2020-01", periods=43, freq="M"),
        pd.timedelta_range(0, periods=43, freq="100ms"),
        pd.timedelta_range("100D", periods=43, freq="100ms").as_unit("ms"),
        np.arange(43, dtype="int16"),
        np.arange(43) / 4,
    ],
    ids=lambda times: f"{times.dtype} {times[0]}",
)
def test_times(times):
    history = sales(["tea"], times[:40])

    found = hankelite.fit_forecast(history, **KEYS, steps=3).predict(history)

    assert_series_equal(found.day, pd.Series(times[40:]), check_names=False)
    assert_series_equal(found.origin, pd.Series(times[[39] * 3]), check_names=False)


def test_a_forecast_follows_the_zone_of_each_frame():
    berlin, tokyo = (
        pd.date_range("2026-02-17", periods=43, tz=zone) for zone in ("Europe/Berlin", "Asia/Tokyo")
    )
    model = hankelite.fit_forecast(sales(["tea"], berlin[:40]), **KEYS, steps=3)

    assert model.predict(sales(["tea"], tokyo[:40])).day.tolist() == list(tokyo[40:])


def test_pythons_own_times_keep_their_offsets_and_must_be_of_one_kind(forecaster):
    days = pd.date_range("2026-03-01", periods=43, tz="Europe/Berlin")
    typed = pd.Series([datetime.fromisoformat(str(day)) for day in days], dtype=object)

    found = forecaster.predict(sales(["tea"], typed[:40]))

    assert list(map(str, found.day)) == list(map(str, days[40:]))
    for odd in (date(2026, 2, 28), datetime(2026, 2, 28), 5):
        with pytest.raises(hankelite.Error, match="'day' holds"):
            forecaster.predict(sales(["tea"], pd.Series([*typed[:40], odd], dtype=object)))


def test_a_series_carries_any_column_of_polars(monitor):
    rows = pl.from_pandas(plant().reset_index()).with_columns(
        tags=pl.lit(["a", "b"]), Level=pl.lit("hi", pl.Enum(["lo", "hi"]))
    )

    found = monitor.predict(rows)

    assert list(found.tags[0]) == ["a", "b"]
    assert list(found.Level.cat.categories) == ["lo", "hi"]


def test_an_index_of_times_is_the_time_and_categories_of_numbers_are_levels():
    promo = np.random.default_rng(0).integers(1, 4, size=200)
    days = pd.date_range("2026-01-01", periods=200)
    rows = pd.DataFrame({"promo": pd.Categorical(promo), "sold": 50.0 + 30 * (promo == 2)}, days)
    newest_first = rows.assign(sold=rows.sold.where(days < days[-7]))[::-1]

    model = hankelite.fit_forecast(newest_first, inputs="promo", outputs="sold", steps=7)
    week = model.predict(newest_first)

    assert week["index"].tolist() == list(days[-7:])
    np.testing.assert_allclose(week.sold_predicted, rows.sold[-7:], atol=2)


def test_prepare_keeps_booleans_and_codes():
    raw = pd.DataFrame(
        {"t": [0, 1, 4], "on": [True, False, True], "code": pd.Categorical([1, 5, 1])}
    )

    found = hankelite.prepare(raw, time="t", interval=2)

    assert found.on.tolist() == [False, pd.NA, True]
    assert found.code.tolist() == [5, pd.NA, 1]


def test_symbols_that_are_whole_numbers_stay_such():
    log = pd.DataFrame({"case": np.repeat(np.arange(30), 2), "step": [7, 8] * 30})
    model = hankelite.fit_symbols(log, id="case", symbol="step", no_refine=True)

    assert model.predict(log[:2], per_step=True).symbol.tolist() == [7, 8, pd.NA]


def test_polars_gets_its_types_back(forecaster):
    history = pl.from_pandas(sales()).cast({"item": pl.Categorical, "day": pl.Date})

    found = pl.from_pandas(forecaster.predict(history))

    assert found.select("item", "day").schema == history.select("item", "day").schema
    assert found["day"].max() == date(2026, 3, 4)


@pytest.mark.parametrize(
    "names",
    [
        ["a,b", "--steps", "-h", '5" pipe, "old"', "a", "c"],
        [" x ", "@at", "predict", "t*", "<é>\\", "it's $HOME"],
        [0, 1, 2, 3, 4, 5],
    ],
)
def test_names_pass_unchanged(names):
    data = sales().assign(price=np.arange(120) % 3, site=1, other=lambda d: 2 * d.sold)
    item, day, sold, price, site, other = names
    data = data.set_axis(names, axis="columns")

    model = hankelite.fit_forecast(
        data, id=[item, site], time=day, outputs=[sold, other], inputs=[price], steps=3
    )
    found = model.predict(data, every=3)

    assert model.describe()["columns"]["inputs"] == [str(price)]
    assert list(found.columns[:3]) == [item, site, day]
    assert list(found.columns[5:7]) == [f"{sold}_predicted", f"{other}_predicted"]
    assert list(found.columns[-2:]) == [sold, other]


@pytest.mark.parametrize("odd", [1j, b"\xff", {"a": 1}, object(), "text among numbers"])
def test_a_column_that_cannot_be_read_matters_only_if_it_is_used(forecaster, odd):
    data = sales().assign(odd=[1] + [odd] * 119)

    assert len(forecaster.predict(data)) == 6
    with pytest.raises(hankelite.Error, match=f"'odd' holds .*{type(odd).__name__}"):
        hankelite.fit_forecast(data, **KEYS, inputs="od*", steps=3)
    with pytest.raises(hankelite.Error, match="'sold' holds"):
        forecaster.predict(data.assign(sold=data.odd))
    with pytest.raises(hankelite.Error, match="'odd' holds"):
        hankelite.prepare(data, time="day", interval="1w")


def test_a_refusal_is_the_commands():
    sales().to_csv("sales.csv")
    flags = ["--id=item", "--time=day", "--outputs=sold", "--steps=3", "--holidays=XX"]
    refused = command("fit", "forecast", "--input=sales.csv", "--model=m.json", *flags)

    with pytest.raises(hankelite.Error) as raised:
        hankelite.fit_forecast(sales(), **KEYS, steps=3, holidays="XX")

    assert (f"hankelite: {raised.value}\n", raised.value.code) == (refused.stderr, 2)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (
            lambda m: m.predict(sales(), quantile=0.1),
            "no keyword 'quantile'. Did you mean 'quantiles'",
        ),
        (lambda m: hankelite.fit_forecast(sales(), outputs="sold"), "missing .* 'steps'"),
        (lambda m: m.predict(sales().drop(columns="sold")), "^The data has no column 'sold'"),
        (lambda m: m.predict(sales().assign(day=pd.NaT)), "^The data, row 1, column 'day'"),
        (lambda m: m.predict(sales()[["item", "day", "sold", "sold"]]), "2 columns named 'sold'"),
        (lambda m: m.predict(sales().assign(**{"a,b": 1}), id=["a", "b"]), "would be taken for"),
        (lambda m: m.predict({"sold": [1]}), "and is a dict"),
        (lambda m: m.predict(pl.from_pandas(sales()).lazy()), "collect"),
        (lambda m: m.predict("absent.csv"), "absent.csv matches no file"),
        (lambda m: m.detect(sales()), "detect is for models of"),
        (lambda m: m.save(None), "None is not a path"),
        (lambda m: m.save("."), "Cannot write ."),
        (lambda m: hankelite.load(__file__), "cannot be read as JSON"),
    ],
)
def test_mistakes_get_one_clear_error(forecaster, call, message):
    with pytest.raises(hankelite.Error, match=message) as raised:
        call(forecaster)

    assert "java" not in str(raised.value).lower()
