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

    with chdir(tmp_path):
        ended = run("java", *QUICK_JVM.split(), "-cp", class_path, "LearnToAdd.java")

    assert not re.search("spark|scala|hadoop", " ".join(re.findall(r"[^/]+\.jar", class_path)))
    assert ended.stdout == promised_output(program)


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

    with chdir(tmp_path):
        submit(spark, "--py-files", JAR, job, examples.path, series.path, symbols.path, meters.path)

    for data in (examples, series, symbols, meters):
        values = json.loads((tmp_path / f"{data.kind}.json").read_text())
        assert_alike(values, data.local_predictions)
