"""Runs one function on many jobs, in local processes or on a Dask cluster. It knows no game."""

from trove_ai._workers.runner import run_jobs

__all__ = ["run_jobs"]
