import pytest

from tests.lms.exports import course_with


@pytest.fixture
def course(tmp_path):
    return course_with(tmp_path)
