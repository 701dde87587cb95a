from benchmarks.rush import rush
from tests.courses import make_course
from tests.server.conftest import work


def test_500_students_submit_while_the_server_is_killed_twice(tmp_path):
    """`rush` itself checks that each receipt has its file and is the student's only attempt."""
    archives = {f"s{n}": work(f"0.333 + {n % 2}  # by {n}") for n in range(500)}
    result = rush(make_course(tmp_path), archives)
    assert result.retried > 0
    assert result.lost_parts == {f"s{n}": {"third"} if n % 2 else set() for n in range(500)}
