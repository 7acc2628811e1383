"""The programs of docs/api.md, and the PySpark wrapper, as another project would use them."""

import json
import re
import shutil
import sys
from contextlib import chdir
from pathlib import Path

import pytest
from datasets import Dataset, assert_alike
from harness import JAR, QUICK_JVM, ROOT, SPARK_35, Word, each_spark, run

PAGE = (ROOT / "docs" / "api.md").read_text()
MAVEN = ["mvn", "-B", "-q"]
DEPENDENT = """<project><modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId><artifactId>dependent</artifactId><version>1</version>
  <dependencies>{}</dependencies>
</project>"""
# The library of holidays finds its parts and its calendars on the class path.
HOLIDAYS = """
import hankelite.*;
import hankelite.local.LocalLearner;
import java.time.*;
import java.util.*;

public class Epiphany {
  public static void main(String[] args) {
    var closed = new HashSet<LocalDate>();
    for (String easter : List.of("2023-04-09", "2024-03-31", "2025-04-20")) {
      for (int days : new int[] {-2, 1, 39, 50, 60}) {
        closed.add(LocalDate.parse(easter).plusDays(days));
      }
      for (String day : "01-01 01-06 05-01 08-15 10-03 11-01 12-25 12-26".split(" ")) {
        closed.add(LocalDate.parse(easter.substring(0, 5) + day));
      }
    }
    var zone = ZoneId.of("Europe/Berlin");
    var random = new Random(1);
    var days = LocalDate.of(2023, 1, 1).datesUntil(LocalDate.of(2026, 1, 1)).toList();
    var times = days.stream().mapToDouble(day -> day.atStartOfDay(zone).toEpochSecond());
    var sold = days.stream().mapToDouble(d -> random.nextGaussian(closed.contains(d) ? 50 : 99, 2));
    var sales = Series.builder().times(times.toArray()).output("sold", sold.toArray()).build();
    var options = ForecastOptions.ofSteps(14).withZone(zone).withHolidays("DE-BY");
    var january = LocalLearner.fitForecast(sales, options).forecast(sales, 0.95).get(0);
    System.out.println(january.predicted("sold")[5] / january.predicted("sold")[12]);
  }
}
"""


def blocks(language: str) -> list[str]:
    return re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.M | re.S)


def promised_output(program: str) -> str:
    [comment] = re.findall(r"print.*(?://|#) (.*)", program)
    return f"{comment}\n"


def submit(spark: Path, *arguments: Word) -> str:
    options = ["--master", "local[2]", "--jars", str(JAR)]
    options += ["--properties-file", str(ROOT / "conf" / "local.conf")]
    env: dict[str, Word] = {"SPARK_HOME": spark, "PYSPARK_PYTHON": sys.executable}
    return run(spark / "bin" / "spark-submit", *options, *arguments, env=env).stdout


@pytest.fixture(scope="module")
def class_path(tmp_path_factory: pytest.TempPathFactory) -> str:
    """What Maven gives a project that depends on the installed library."""
    folder = tmp_path_factory.mktemp("maven")
    # A copy is built, so that the jar under test stays as it is.
    shutil.copytree(ROOT / "src" / "main", folder / "library" / "src" / "main")
    shutil.copy(ROOT / "pom.xml", folder / "library")
    run(*MAVEN, "-f", folder / "library", "-Dquick", "-DskipTests", "install")
    (folder / "pom.xml").write_text(DEPENDENT.format(*blocks("xml")))
    resolve = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath"
    run(*MAVEN, "-f", folder, resolve, f"-Dmdep.outputFile={folder / 'path'}")
    return (folder / "path").read_text()


def test_the_library_runs_without_spark(class_path: str, tmp_path: Path) -> None:
    program = blocks("java")[0]
    (tmp_path / "LearnToAdd.java").write_text(program)
    (tmp_path / "Epiphany.java").write_text(HOLIDAYS)

    with chdir(tmp_path):
        ended = run("java", *QUICK_JVM.split(), "-cp", class_path, "LearnToAdd.java")
        holiday = run("java", *QUICK_JVM.split(), "-cp", class_path, "Epiphany.java")

    assert not re.search("spark|scala|hadoop", " ".join(re.findall(r"[^/]+\.jar", class_path)))
    assert ended.stdout == promised_output(program)
    # 6 January against the same weekday a week later.
    assert 0.35 < float(holiday.stdout) < 0.75


def test_the_java_pipeline(class_path: str, tmp_path: Path) -> None:
    program = blocks("java")[1]
    (tmp_path / "ForecastLevel.java").write_text(program)

    with chdir(tmp_path):
        run("javac", "-proc:none", "-cp", f"{class_path}:{SPARK_35}/jars/*", "ForecastLevel.java")
        run("jar", "cf", "job.jar", "ForecastLevel.class")
        output = submit(SPARK_35, "--class", "ForecastLevel", "job.jar")

    assert output == promised_output(program)


@each_spark
def test_saved_pyspark_stages_give_the_local_models(
    spark: Path,
    examples: Dataset,
    series: Dataset,
    symbols: Dataset,
    meters: Dataset,
    tmp_path: Path,
) -> None:
    job = Path(__file__).with_name("pyspark_job.py")
    paths = [examples.path, series.path, symbols.path, meters.path, *meters.future]

    with chdir(tmp_path):
        submit(spark, "--py-files", JAR, job, *paths)

    for data in (examples, series, symbols, meters):
        values = json.loads((tmp_path / f"{data.kind}.json").read_text())
        assert_alike(values, data.local_predictions)
