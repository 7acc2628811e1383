"""Hankelite for PySpark. The stages are in hankelite.ml."""
