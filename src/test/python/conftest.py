import hankelite
import pytest
import samples


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def forecaster():
    return hankelite.fit_forecast(samples.sales(), id="item", time="day", outputs="sold", steps=3)


@pytest.fixture(scope="session")
def monitor():
    return hankelite.fit_series(
        samples.plant(), time="at", inputs="valve", outputs="level", family="linear"
    )
