"""A large class's pages are drawn on several cores."""

import multiprocessing
import os
import threading

import pytest

from grader.errors import CourseError, GraderError
from grader.reports.cores import ITEMS_PER_WORKER, map_on_cores, meanwhile

MANY = range(4 * ITEMS_PER_WORKER)


@pytest.fixture(autouse=True)
def single_threaded(monkeypatch):
    """Other tests leave idle threads behind."""
    monkeypatch.setattr(threading, "active_count", lambda: 1)


def test_results_come_in_order_from_other_processes():
    numbers, makers = zip(*map_on_cores(lambda n: (n, os.getpid()), MANY, jobs=2), strict=True)
    assert list(numbers) == list(MANY) and os.getpid() not in makers[1:]
    assert not multiprocessing.active_children()


@pytest.mark.parametrize(("items", "jobs"), [(MANY, 1), (range(ITEMS_PER_WORKER), 8)])
def test_one_job_or_a_small_class_starts_no_process(items, jobs):
    assert set(map_on_cores(lambda _: os.getpid(), items, jobs)) == {os.getpid()}


def test_a_workers_error_keeps_its_kind_and_words():
    def make(number):
        if number == MANY[-3]:
            raise CourseError("No draw meets the constraints.")

    with pytest.raises(CourseError, match="No draw meets"):
        list(map_on_cores(make, MANY, jobs=2))
    assert not multiprocessing.active_children()


def test_only_a_large_job_is_done_meanwhile_in_another_process():
    with meanwhile(os.getpid, len(MANY), jobs=2) as far, meanwhile(os.getpid, 1, jobs=2) as near:
        assert far() != near() == os.getpid()
    assert not multiprocessing.active_children()


def test_a_worker_that_dies_is_reported():
    with (
        pytest.raises(GraderError, match="ended from outside"),
        meanwhile(lambda: os._exit(1), len(MANY), jobs=2) as made,
    ):
        made()
