"""Imports the heavy libraries that a submission uses, before its clock starts."""

import contextlib
import importlib
import sys
from collections.abc import Collection
from typing import Any

PRELOADS = {
    "_bridge": [f"{__package__}.bridge.student"],
    "IPython": ["IPython.display"],
    "matplotlib": ["matplotlib.pyplot", "matplotlib.backends.backend_agg"],
    "multiprocessing": ["multiprocessing.pool", "multiprocessing.queues"],
    "pandas": ["pandas"],
    "pylab": ["pylab", "matplotlib.backends.backend_agg"],
    "random": ["random", "numpy.random"],  # apart, as it adds a third to the cost of a fork
    "scipy": ["scipy.linalg", "scipy.optimize", "scipy.special", "scipy.stats"],
    "seaborn": ["seaborn"],
    "sklearn": ["sklearn.datasets", "sklearn.linear_model", "sklearn.model_selection"],
    "sympy": ["sympy"],
    "tensorflow": ["tensorflow"],
    "torch": ["torch", "torch._dynamo"],  # which the first optimizer would import
}


def preload(libraries: Collection[str]) -> Any:
    """Import what is installed. Return an IPython shell if one is among the libraries."""
    for library in sorted(libraries):
        for module in PRELOADS[library]:
            # A library that is not installed fails again in the student's own statement.
            with contextlib.suppress(ImportError):
                importlib.import_module(module)
    if threadpoolctl := sys.modules.get("threadpoolctl"):
        # scikit-learn uses it. It saw /proc at its import, but a child will not.
        vars(threadpoolctl)["_HAS_PROCFS"] = False
    if "IPython" not in libraries:
        return None
    from .shell import start_shell

    return start_shell()
