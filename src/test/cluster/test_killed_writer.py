"""A driver that dies in the middle of writing its model."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from datasets import Dataset
from harness import LAUNCHER, SPARK_41, background, hankelite

ATTEMPTS = 10


def has_begun_a_draft(folder: Path) -> bool:
    with suppress(FileNotFoundError), os.scandir(folder) as entries:
        return any(each.name.startswith(".") and each.stat().st_size > 0 for each in entries)
    return False


def test_the_previous_model_stays_whole(examples: Dataset, series: Dataset, tmp_path: Path) -> None:
    model = tmp_path / "models" / "model.json"
    model.parent.mkdir()
    command = [LAUNCHER, "--master", "local[2]", *series.fit(model)]

    # Writing takes milliseconds. A draft that is left over proves that the kill fell within them.
    for _ in range(ATTEMPTS):
        shutil.copy(examples.local_model, model)
        with background(tmp_path / "fit.log", *command, env={"SPARK_HOME": SPARK_41}) as driver:
            while driver.poll() is None and not has_begun_a_draft(model.parent):
                pass
            driver.kill()
        if has_begun_a_draft(model.parent):
            break

    assert has_begun_a_draft(model.parent)
    assert model.read_bytes() == examples.local_model.read_bytes()
    examples.assert_is_local_model(model)
    hankelite(*series.fit(model))
    series.assert_is_local_model(model)
