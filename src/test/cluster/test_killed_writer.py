"""A driver that dies in the middle of writing its model."""

import shutil
import time
from pathlib import Path

from datasets import Dataset
from harness import LAUNCHER, SPARK_41, background, hankelite, wait_for

ATTEMPTS = 10


def has_begun_a_draft(folder: Path) -> bool:
    return any(folder.glob(".hankelite-*"))


def test_the_previous_model_stays_whole(examples: Dataset, series: Dataset, tmp_path: Path) -> None:
    model, log = tmp_path / "models" / "model.json", tmp_path / "fit.log"
    model.parent.mkdir()
    command = [LAUNCHER, "--master", "local[2]", *series.fit(model)]

    # Writing takes milliseconds. A draft that is left over proves that the kill fell within them.
    for _ in range(ATTEMPTS):
        shutil.copy(examples.local_model, model)
        with background(log, *command, env={"SPARK_HOME": SPARK_41}) as driver:
            # Before its plan, a fit makes a draft only to see whether it may write.
            wait_for(lambda: "Plan: " in log.read_text(), driver)
            while driver.poll() is None and not has_begun_a_draft(model.parent):
                time.sleep(0.001)
            driver.kill()
        if has_begun_a_draft(model.parent):
            break

    assert has_begun_a_draft(model.parent)
    assert model.read_bytes() == examples.local_model.read_bytes()
    examples.assert_is_local_model(model)
    hankelite(*series.fit(model))
    series.assert_is_local_model(model)
