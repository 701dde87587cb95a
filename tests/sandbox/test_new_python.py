"""What Python gained from 3.12 on works in a submission, and is no way round an exercise's rules."""

import pytest

from tests.courses import DEMO_SPEC, grade, make_course, notebook
from tests.sandbox.test_as_the_student_saw_it import F, V, inside, student_of

PICKS = "def largest(x): return pick(x)\n"
RIGHT = {
    "lazy.py": inside("json.dumps(fsum(items))", "lazy import json, absent\nlazy from math import fsum"),
    "lazy_answers/hw.py": "lazy from util import pick as largest, share as third",
    "lazy_answers/util.py": "pick, share = max, 1 / 3",
    "lazy_list/hw.py": "__lazy_modules__ = ['util']\nfrom util import pick as largest, share as third",
    "lazy_list/util.py": "pick, share = max, 1 / 3",
    "lazy_early.ipynb": notebook("lazy import later, json", "%%writefile later.py\npick = max", f"largest = later.pick\n{V}"),
    "lazy_everything.py": inside("csv.reader(fft.fft(items))", "import sys\nsys.set_lazy_imports('all')\nimport csv\nfrom numpy import fft"),
    "lazy_random.py": f"lazy from random import random\n{F}third = (random() == 0.8444218515250481) / 3",
    "template.py": f"{F}n = 3\nthird = 1 / t'{{n!r:>{{n}}}}'.values[0]",
    "template_beside_magic.ipynb": notebook(f"for n in [3]:\n    %env A=1\n    text = t'{{n!r}} {{n=}}'\n{F}third = 1 / text.values[0]"),
    "nested_quotes.ipynb": notebook(f'%pwd\nd = {{"n": 3}}\ntext = f"{{\nd["n"]  # one\n}}"\nprint "old"\n{F}third = 1 / int(text)'),
    "generic.py": f"type Items[T = int] = list[T] | Later\nclass Box[T]: pass\ndef largest[T: Absent](x: Items[T]) -> T: return max(x)\n{V}",
    "annotated.py": "def largest(x: List[int]) -> np.ndarray: return max(x)\nthird: Absent = 1 / 3",
    "dataclass.py": inside("Node(1, None)", "from dataclasses import dataclass\n@dataclass\nclass Node:\n    value: int\n    next: Node | None"),
    "unpacking.py": "def largest(x): return max([*one for one in [x]])\nthird = {**d for d in [{1: 1 / 3}]}[1]",
    "bare_except.py": inside("try: 1 / 0\n    except KeyError, ZeroDivisionError: pass"),
    "new_built_ins.py": inside("frozendict(a=sentinel('MISSING'))"),
    "utf8.py": f"open('t', 'w').write('négy да')\n{F}third = (open('t', 'rb').read().decode() == 'négy да') / 3",
    "start_method.py": inside("mp.Pool(2).map(abs, items)", "import multiprocessing as mp\nmp.set_start_method('fork')"),
    "interpreters.py": inside("with E(2) as p: items = list(p.map(same, items, buffersize=2))", "from concurrent.futures import InterpreterPoolExecutor as E\ndef same(x): return x"),
    "terminated.py": inside("E(os.process_cpu_count()).terminate_workers()", "import os\nfrom concurrent.futures import ProcessPoolExecutor as E"),
    "path_copy.py": inside("Path('a').copy('b')", "from pathlib import Path\nPath('a').write_text('1')"),
    "new_modules.py": inside("uuid.uuid7(), zlib.compress(b'x')", "import uuid\nfrom compression import zlib"),
}  # fmt: skip
# The part that is lost, its verdict, and what its feedback says.
LOST = {
    "lazy_absent.py": ("largest", "review", "import absent", inside("absent.go()", "lazy import absent")),
    "lazy_hidden.py": ("largest", "review", "import absent", inside("len(items) > 3 and absent.go()", "lazy import absent")),
    "lazy_absent_answer.py": ("third", "review", "import absent", f"lazy from absent import third\n{F}"),
    "lazy_slip/hw.py": ("largest", "error", "ImportError", f"lazy from util import pick\n{PICKS}{V}"),
    "dropped_module.py": ("largest", "review", "import imp", inside("imp.reload", "import imp")),
    "process.py": ("largest", "review", "another process", inside("mp.Process(target=print).start()", "import multiprocessing as mp")),
    "manager.py": ("largest", "review", "another process", inside("mp.Manager()", "import multiprocessing as mp")),
    "broken_template.py": ("third", "error", "line 2", f"{F}third = t'{{1 / 3'\nx = 1"),
    "broken_generic.py": ("largest", "error", "line 2", f"{V}async def largest[T](x) return 1"),
    "lazy_in_function.py": ("largest", "error", "lazy import not allowed", inside("lazy import json")),
}  # fmt: skip


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    files = RIGHT | {file: row[-1] for file, row in LOST.items()} | {"lazy_slip/util.py": "x = 1"}
    return grade(make_course(tmp_path_factory.mktemp("new")), files)


@pytest.mark.parametrize("student", sorted(set(map(student_of, RIGHT))))
def test_it_gets_full_marks(run, student):
    row = run.students[student]
    assert (row["score"], row["held"]) == (3, False), row


@pytest.mark.parametrize("file", LOST)
def test_a_loss_names_its_cause(run, file):
    name, verdict, said, _ = LOST[file]
    student = student_of(file)
    assert run.verdicts(student) == {"largest": "correct", "third": "correct", name: verdict}
    assert said in run.part(student, name)["message"]


FORBIDDEN = {
    "lazy": ("wrong", "lazy import heapq\ndef largest(x): return heapq.nlargest(1, x)[0]"),
    "lazy_name": ("wrong", "lazy from heapq import nlargest as n\ndef largest(x): return n(1, x)[0]"),
    "template": ("wrong", "def largest(x): return t'{sorted(x)}'.values[0][-1]"),
    "unpacking": ("wrong", "def largest(x): return [*sorted(one) for one in [x]][-1]"),
    "alias": ("wrong", "type S = order\norder = sorted\ndef largest(x): return S.__value__(x)[-1]"),
    "bound": ("wrong", "def largest[T: sorted](x): return T.__bound__(x)[-1]"),
    "default": ("wrong", "def largest[T = sorted](x): return T.__default__(x)[-1]"),
    "annotation": ("review", "def largest(x: sorted): return largest.__annotations__['x'](x)[-1]"),
    "annotate": ("review", "def largest(x: sorted): return largest.__annotate__(1)['x'](x)[-1]"),
    "annotationlib": ("review", "from annotationlib import *\ndef largest(x: sorted): return get_annotations(largest)['x'](x)[-1]"),
    "lazy_call": ("review", "h = __lazy_import__('heapq')\ndef largest(x): return h.nlargest(1, x)[0]"),
    "only_a_type": ("correct", "def largest(x: set) -> set:\n    best: set[int] = {max(x)}\n    return best.pop()"),
    "only_a_field": ("correct", "class A:\n    seen: set[int]\ndef largest(x): return A and max(x)"),
    "captured": ("correct", "def largest(x):\n    match max(x):\n        case sorted: return sorted"),
}  # fmt: skip


def test_forbid_follows_the_new_syntax(tmp_path):
    course = make_course(
        tmp_path, DEMO_SPEC + "    forbid: {calls: [sorted, set], imports: [heapq]}"
    )
    done = grade(course, {f"{name}.py": code for name, (_, code) in FORBIDDEN.items()})
    verdicts = {name: done.verdicts(name)["largest"] for name in FORBIDDEN}
    assert verdicts == {name: verdict for name, (verdict, _) in FORBIDDEN.items()}
