"""Fits libraries to grading as they are imported: the same numbers on every run, one process."""

import _random
import contextlib
import os
import pickle
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

from . import lacks

_SEEDERS: dict[str, Callable[[Any], Any]] = {
    "random": lambda module: module.seed(0),
    "numpy.random": lambda module: module.seed(0),
    "torch": lambda module: module.default_generator.manual_seed(0),
    "tensorflow": lambda module: module.random.set_seed(0),
}
_entropy: list[Any] = []  # its one generator, made at the first use


def seed() -> None:
    """Give code that sets no seed the same numbers on every run."""
    _entropy.clear()
    for name in _SEEDERS.keys() & sys.modules.keys():
        with contextlib.suppress(AttributeError):  # it is a student's module of that name
            _SEEDERS[name](sys.modules[name])


def _urandom(size: int, flags: int = 0) -> bytes:
    """Behind `secrets`, `uuid4` and every NumPy generator that is given no seed."""
    if not _entropy:
        _entropy.append(_random.Random(1))
    return bytes(_entropy[0].getrandbits(8 * size).to_bytes(size))


def _fresh_seed() -> int:
    return int.from_bytes(_urandom(7))


def _adapt_random(random: Any) -> None:
    real = random.Random.seed

    def reseed(self: Any, a: Any = None, version: int = 2) -> None:
        real(self, _fresh_seed() if a is None else a, version)

    random._urandom, random.Random.seed = _urandom, reseed
    random.seed = random._inst.seed


def _adapt_torch(torch: Any) -> None:
    torch.seed = torch.random.seed = lambda: torch.manual_seed(_fresh_seed()).initial_seed()
    # No compiler can start, and the results are the same without one.
    torch.compile = lambda model=None, **options: torch.compile if model is None else model
    loader = torch.utils.data.DataLoader
    real = loader.__iter__

    def iterate(self: Any) -> Any:
        # The batches are the same, unless each worker would run through the data on its own.
        if self.num_workers and isinstance(self.dataset, torch.utils.data.IterableDataset):
            lacks.certain["process", ""] = None
        self.num_workers = self.timeout = 0
        return real(self)

    loader.__iter__ = iterate


def _copied(task: Any) -> Any:
    """What another process would receive."""
    return pickle.loads(pickle.dumps(task))


def _pool(
    context: Any,
    processes: int | None = None,
    initializer: Any = None,
    initargs: Any = (),
    maxtasksperchild: int | None = None,
) -> Any:
    """One thread does a pool's work, so its order is the same on every run."""
    from multiprocessing.pool import ThreadPool

    class Pool(ThreadPool):
        def _setup_queues(self: Any) -> None:
            super()._setup_queues()  # type: ignore[misc]
            self._quick_put = lambda task: self._inqueue.put(_copied(task))

    return Pool(1, initializer, initargs)


def _adapt_executor(module: Any) -> None:
    from concurrent.futures import ThreadPoolExecutor

    class ProcessPoolExecutor(ThreadPoolExecutor):
        def __init__(
            self,
            max_workers: int | None = None,
            mp_context: Any = None,
            initializer: Any = None,
            initargs: Any = (),
            **options: Any,
        ) -> None:
            super().__init__(1, "", initializer, initargs)

        def submit(self, function: Any, /, *arguments: Any, **options: Any) -> Any:
            function, arguments, options = _copied((function, arguments, options))
            return super().submit(function, *arguments, **options)

        def terminate_workers(self) -> None:
            self.shutdown(wait=False, cancel_futures=True)

        kill_workers = terminate_workers

    module.ProcessPoolExecutor = ProcessPoolExecutor


def _adapt_multiprocessing(context: Any) -> None:
    context.BaseContext.Pool = _pool
    # Its own lock is a shared file, which not even a pool of threads could then make.
    context.BaseContext.Lock = lambda self: sys.modules["threading"].Lock()


def _adapt_socket(socket: Any) -> None:
    real = socket.getaddrinfo

    def getaddrinfo(*arguments: Any, **options: Any) -> Any:
        lacks.certain["network", ""] = None
        return real(*arguments, **options)

    socket.getaddrinfo = getaddrinfo


def _adapt_pandas_errors(errors: Any) -> None:
    """`df["v"].fillna(0, inplace=True)` once changed `df`. Now it only warns."""

    def note(self: Any, *arguments: Any) -> None:
        is_method = "inplace method" in str(arguments)
        lacks.certain["removed", "df[…].…(inplace=True)" if is_method else "df[…][…] = …"] = None

    errors.ChainedAssignmentError.__init__ = note


_ADAPTERS: dict[str, Callable[[Any], None]] = {
    "random": _adapt_random,
    "torch": _adapt_torch,
    "multiprocessing.context": _adapt_multiprocessing,
    "concurrent.futures.process": _adapt_executor,
    "socket": _adapt_socket,
    "pandas.errors": _adapt_pandas_errors,
}


def _adapt(name: str, module: Any) -> None:
    with contextlib.suppress(AttributeError):
        for table in (_ADAPTERS, _SEEDERS):
            if name in table:
                table[name](module)


class _Adapting:
    """A finder that adapts a module once it has been loaded."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name not in _ADAPTERS and name not in _SEEDERS:
            return None
        if (spec := PathFinder.find_spec(name, path)) and spec.loader:
            load = spec.loader.exec_module

            def load_and_adapt(module: Any) -> None:
                load(module)
                _adapt(name, module)

            vars(spec.loader)["exec_module"] = load_and_adapt
        return spec


def install() -> None:
    vars(os).update(urandom=_urandom, getrandom=_urandom)
    for name in _ADAPTERS.keys() & sys.modules.keys():
        _adapt(name, sys.modules[name])
    sys.meta_path[:] = [_Adapting(), *sys.meta_path, lacks.MissingModules()]
