"""A stand-in for Airflow's Spark provider, which conda-forge does not carry.

It takes the arguments that the DAG uses, runs the real spark-submit, and judges by its exit code.
"""

import os
import subprocess
from typing import Any

from airflow.sdk import BaseOperator, Context


class SparkSubmitOperator(BaseOperator):
    template_fields = ("application", "conf", "name", "application_args")

    def __init__(
        self,
        *,
        application: str,
        java_class: str,
        name: str,
        application_args: Any,
        conf: dict[str, str],
        deploy_mode: str | None = None,
        durable: bool = True,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.application = application
        self.java_class = java_class
        self.name = name
        self.application_args = application_args
        self.conf = conf
        self.deploy_mode = deploy_mode
        self.durable = durable

    def execute(self, context: Context) -> None:
        options = ["--master", "local[2]", "--name", self.name, "--class", self.java_class]
        for key, value in self.conf.items():
            options += ["--conf", f"{key}={value}"]
        submit = os.environ["SPARK_HOME"] + "/bin/spark-submit"
        subprocess.run([submit, *options, self.application, *self.application_args], check=True)
