"""Work that ran on the student's computer is graded as it ran there, or waits for a person."""

import socket

import pytest

from tests.courses import DEMO_REFERENCE, DEMO_SPEC, grade, make_course, notebook, write

F = "def largest(items): return max(items)\n"
V = "third = 1 / 3\n"
COLAB = "# Commented out IPython magic to ensure Python compatibility.\n"
REFERENCE = DEMO_REFERENCE + "    cases(largest, shown=True)(lambda rng: [([1, 2],)])\n"
SPEC = DEMO_SPEC + "    files: [data/k.txt]\n"


def reads(path, before=""):
    return f"{before}\n{F}third = float(open({path!r}).read())\n"


def inside(line, before=""):
    return f"{before}\n{V}def largest(items):\n    {line}\n    return max(items)\n"


RIGHT = {
    "cd.ipynb": notebook("%cd data", reads("k.txt")),
    "cd_back.ipynb": notebook("%cd data\n%cd ..", reads("data/k.txt")),
    "cd_bare.ipynb": notebook("cd data", reads("k.txt")),
    "cd_drive.ipynb": notebook("%cd '/content/drive/My Drive/hw 1'", reads("data/k.txt")),
    "cd_drive_data.ipynb": notebook("%cd /content/drive/MyDrive/data", reads("k.txt")),
    "chdir.py": reads("data/k.txt", "import os\nos.chdir(r'C:\\Users\\ann\\hw')"),
    "colab_path.py": reads("/content/data/k.txt"),
    "drive.py": reads("/content/drive/MyDrive/ML/k.txt"),
    "drive_relative.py": reads("drive/MyDrive/k.txt"),
    "windows.py": reads("C:\\Users\\Ann\\Desktop\\data\\k.txt"),
    "backslash.py": reads("data\\k.txt"),
    "mac.py": reads("/Users/ann/Downloads/K.TXT"),
    "above.py": reads("../data/k.txt"),
    "flat.py": reads("k.txt"),
    "loadtxt.py": f"import numpy as np\n{F}third = np.loadtxt('/content/' + 'k.txt')",
    "path_object.py": f"import pathlib\n{F}third = (pathlib.Path.home() / 'hw/k.txt').read_text()",
    "globbed.py": f"import glob\n{F}third = open(glob.glob('/content/data/*.txt')[0]).read()",
    "own_file/hw.py": reads("D:\\uni\\mine.txt"),
    "own_file/mine.txt": "0.333",
    "two_files/hw.py": reads("/home/ann/new/m.txt"),
    "two_files/new/m.txt": "0.333",
    "two_files/old/m.txt": "9",
    "colab_output.py": reads("/content/out/o.txt", "import os\nos.makedirs('/content/out')\nwith open('/content/out/o.txt', 'w') as f: f.write('0.333')"),
    "copies.py": reads("b/k.txt", "import os, shutil\nos.makedirs('b/data/x')\nshutil.copy('data/k.txt', 'b/k.txt')"),
    "reset.ipynb": notebook(F, V, "%reset -f"),
    "reset_between.ipynb": notebook(V + "max = 3", "%reset -f", F),
    "xdel.ipynb": notebook(F, V, "%xdel third\n%reset_selective -f lar"),
    "deleted.py": f"{F}{V}del third, largest",
    "deleted_helper.py": f"import numpy as np\ndef largest(x): return np.max(x)\n{V}del np",
    "deleted_shadow.py": f"{F}{V}max = 1\ndel max",
    "cleared.py": f"{F}{V}for n in dir():\n    if not n.startswith('_'): del globals()[n]",
    "colab_time.py": f"third = ...\n\n{COLAB}# %%time\n# def largest(items):\n# \n#     # best\n#     return max(items)\n\n{COLAB}# %%capture\n# %%time\n# !ls\n# {V}\n# third = 5\n",
    "colab_lines.py": f"{COLAB}import os\n# %matplotlib inline\n# %time {V}\n# %time third = 5\n{F}",
    "colab_writefile.py": f"{COLAB}# %%writefile u.py\n# pick = max\n\nfrom u import pick as largest\n{V}",
    "nbconvert.py": "def largest(items):\n    pass\n# In[2]:\nget_ipython().run_line_magic('matplotlib', 'inline')\nget_ipython().system('pip install x')\n"
    + f"get_ipython().run_cell_magic('time', '', {'1 / 0' + chr(10) + F!r})\nget_ipython().run_line_magic('time', 'third = 1 / 3')",
    "package/pkg/__init__.py": "",
    "package/pkg/low.py": "pick = max\none = 1",
    "package/pkg/high.py": "from .low import pick\nfrom . import low\ndef largest(x): return pick(x)\nthird = low.one / 3",
    "deep/README.md": "x",
    "deep/src/pkg/__init__.py": "from .sub.high import largest",
    "deep/src/pkg/low.py": "pick = max",
    "deep/src/pkg/sub/high.py": f"from ..low import pick\nimport pkg.low\n{V}def largest(x): return pick(x) if pkg.low.pick else 0",
    "flat_package/low.py": "pick = max",
    "flat_package/high.py": f"from .low import pick\n{V}def largest(x): return pick(x)",
    "taken_name/README.md": "x",
    "taken_name/code/low.py": "pick = max",
    "taken_name/code/high.py": f"from .low import pick\n{V}def largest(x): return pick(x)",
    "dotted/README.md": "x",
    "dotted/v1.0/low.py": "pick = max",
    "dotted/v1.0/high.py": f"from .low import pick\n{V}def largest(x): return pick(x)",
    "pool.py": inside("with mp.Pool(4) as p: items = p.map(same, items)", "import multiprocessing as mp\ndef same(x): return x"),
    "pool_copies.py": inside("mp.get_context('spawn').Pool().apply(list.clear, [items])", "import multiprocessing as mp"),
    "executor.py": inside("with E(2) as p: items = list(p.map(abs, items, chunksize=2))", "from concurrent.futures import ProcessPoolExecutor as E"),
    "joblib_jobs.py": inside("items = Parallel(n_jobs=2)(delayed(abs)(x) for x in items)", "from joblib import Parallel, delayed"),
    "unused_import.py": f"import absent\n{F}{V}",
}  # fmt: skip

# The part that waits, and what its feedback names.
HELD = {
    "import.py": ("largest", "import absent", inside("absent.go()", "import absent")),
    "import_inside.py": ("largest", "import absent", inside("import absent")),
    "import_value.py": ("third", "import helper", f"from helper import w\n{F}x = w * 2\nthird = x"),
    "import_star.py": ("largest", "import helper", inside("go()", "from helper import *")),
    "import_answers.py": ("third", "import helper", f"from helper import *\n{F}"),
    "import_caught.py": ("third", "import fast", f"try:\n    from fast import w\nexcept ImportError:\n    w = 0\n{F}third = w"),
    "import_in_loop.py": ("third", "import bar", f"from bar import bar\n{F}w = [0]\ndef go():\n    for _ in bar(9): w[0] = 1 / 3\ngo()\nthird = w[0]"),
    "import_newer.py": ("largest", "import numpy.newer", inside("newer()", "from numpy import newer")),
    "older_numpy.py": ("largest", "numpy.float", inside("one", "import numpy as np\none = np.float(1)")),
    "run.ipynb": ("largest", "helper.py", notebook("%run helper.py", inside("go()"))),
    "file.py": ("third", "mine.csv", reads("mine.csv")),
    "file_inside.py": ("largest", "mine.csv", inside("np.loadtxt('/content/mine.csv')", "import numpy as np")),
    "file_caught.py": ("third", "mine.csv", f"import os\n{F}third = open('mine.csv').read() if os.path.exists('mine.csv') else 0"),
    "file_older_value.py": ("third", "mine.csv", reads("mine.csv", "third = 0")),
    "file_guessed.py": ("third", "other/k.txt", f"{F}third = float(open('other/k.txt').read()) + 1"),
    "network.py": ("third", "the network", f"import urllib.request as r\n{F}third = r.urlopen('http://127.0.0.1:PORT').read()"),
    "variable.py": ("third", "DATA_DIR", f"import os\n{F}third = os.environ['DATA_DIR']"),
    "unzip.ipynb": ("third", "unzip a.zip", notebook("!unzip a.zip", f"import glob\n{F}third = len(glob.glob('*.csv'))")),
    "sed.ipynb": ("third", "sed -i", notebook("!sed -i s/0/1/ data/k.txt", f"{F}third = float(open('data/k.txt').read()) - 1")),
    "process.py": ("largest", "another process", inside("mp.Process(target=print).start()", "import multiprocessing as mp")),
    "queue.py": ("largest", "another process", inside("mp.Queue()", "import multiprocessing as mp")),
    "hidden_import.py": ("largest", "import absent", inside("if len(items) > 3:\n        import absent")),
    "hidden_named_file.py": ("largest", "mine.csv", inside("len(items) > 3 and open('mine.csv')")),
    "rebound.ipynb": ("largest", "`k`, which rebound.ipynb, cell 3, line 2 (`for k in range(3): pass`) changes", notebook("k = 1", f"{V}def largest(x): return k * max(x)", "n = 0\nfor k in range(3): pass")),
    "emptied.py": ("largest", "`t`, which emptied.py, line 4 changes", f"t = [max]\n{V}def largest(x): return t[0](x)\nt.clear()"),
    "hidden_file.py": ("largest", "needs a file that", inside("len(items) > 3 and open(f'{items}.txt')")),
}  # fmt: skip

SPIN = "while True: "
MODEL = "class M:\n    w = 0\n    def step(self): self.w = 1 / 3\nm = M()\n"
# The part that is lost for good, its verdict, and what its feedback says.
LOST = {
    "wrong_beside_import.py": ("third", "wrong", "", f"import absent\n{F}x = [1]\nprint(absent, x)\nthird = x[0]"),
    "wrong_beside_plot.py": ("third", "wrong", "", f"import absent as plt\n{F}x = [1]\nplt.plot(x)\nthird = x[0]"),
    "wrong_with_dead_import.py": ("largest", "wrong", "", inside("return min(items) if items else absent", "import absent")),
    "wrong_beside_shell.ipynb": ("third", "wrong", "", notebook("!pip install x\n!head data/k.txt", f"{F}third = len(open('/content/k.txt').read())")),
    "wrong_with_cache.py": ("third", "wrong", "", f"import os\n{F}def f():\n    if not os.path.exists('c.txt'): open('c.txt', 'w')\n    return 1\nthird = f()"),
    "wrong_beside_loop.py": ("third", "wrong", "", f"{F}{MODEL}third = m.w\n{SPIN}m.step()"),
    "own_module/hw.py": ("largest", "error", "Before that, hw.py, line 1 raised ImportError", inside("pick(1)", "from u import pick")),
    "replaced.ipynb": ("third", "invalid", "line 1 (`third = max`) gives third a new value", notebook(F + V, "third = max")),
    "slow_method.py": ("third", "timeout", "line 6 ran out of time (the limit is 0.5 s)", f"{F}{MODEL}{SPIN}m.step()\nthird = m.w"),
    "slow_alias.py": ("third", "timeout", "line 7", f"{F}{MODEL}o = [m]\n{SPIN}o[0].step()\nthird = m.w"),
    "slow_call.py": ("third", "timeout", "at slow_call.py, line 7", f"{F}{MODEL}def train(a):\n    {SPIN}a.step()\ntrain(m)\nthird = m.w"),
    "slow_global.py": ("third", "timeout", "line 6", f"{F}third = 0\ndef train():\n    global third\n    {SPIN}third = 1 / 3\ntrain()"),
    "slow_model.py": ("largest", "timeout", "line 3", f"def fit():\n    {SPIN}pass\nm = fit()\ndef largest(x): return m(x)\n{V}"),
    "slow_function.py": ("largest", "timeout", "(the limit is 0.5 s) at slow_function.py, line 3.", inside(f"{SPIN}[abs(x) for x in items]")),
    "slow_when_hidden.py": ("largest", "timeout", "ran out of time (the limit is 0.5 s).", inside("while len(items) > 3: pass")),
}  # fmt: skip


def student_of(file):
    return file.split("/")[0].split(".")[0]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    limits = "limits: {statement_seconds: 0.5, call_seconds: 0.5}"
    course = make_course(tmp_path_factory.mktemp("saw"), SPEC, REFERENCE, limits)
    write(course, {"exercises/data/k.txt": "0.333"})
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = str(listener.getsockname()[1])
        others = {file: row[-1].replace("PORT", port) for file, row in (HELD | LOST).items()}
        return grade(course, RIGHT | others | {"own_module/u.py": "x = 1"})


@pytest.mark.parametrize("student", sorted(set(map(student_of, RIGHT))))
def test_it_gets_full_marks(run, student):
    row = run.students[student]
    assert (row["score"], row["held"]) == (3, False), row


@pytest.mark.parametrize("file", HELD)
def test_points_lost_to_something_that_the_grader_lacks_wait(run, file):
    name, named, _ = HELD[file]
    student = student_of(file)
    assert run.verdicts(student) == {"largest": "correct", "third": "correct", name: "review"}
    assert named in run.part(student, name)["message"] and run.students[student]["held"]


@pytest.mark.parametrize("file", LOST)
def test_other_losses_are_final_and_name_their_cause(run, file):
    name, verdict, said, _ = LOST[file]
    part = run.part(student := student_of(file), name)
    assert part["verdict"] == verdict and said in part["message"], part
    assert not run.students[student]["held"]


def test_a_file_that_a_case_names_may_be_missing_on_purpose(tmp_path):
    spec = "title: t\nparts: [{name: size, type: function, points: 1}]"
    reference = "from grader import examples\ndef size(path): return 0\nexamples(size)(lambda: [('no.txt',)])"
    done = grade(
        make_course(tmp_path, spec, reference),
        {"ann.py": "def size(p): return len(open(p).read())"},
    )
    assert done.verdicts("ann") == {"size": "error"}


DRAWS = {
    "generator": "import numpy as np\nx = np.random.default_rng().random(), np.random.RandomState().rand()",
    "reseeded": "import numpy as np, random\nnp.random.seed(); random.seed()\nx = np.random.rand(), random.random()",
    "instance": "import random\nx = random.Random().random(), random.SystemRandom().random()",
    "system": "import os, uuid, secrets\nx = os.urandom(8), uuid.uuid4(), secrets.token_hex()",
    "temporary": "import os, tempfile\nx = os.path.basename(tempfile.mkdtemp())",
    "late": "x = __import__('ran' + 'dom').getrandbits(60)",
}


def drawn(course, draws):
    files = {
        f"{name}{n}.py": f"{code}\nraise ValueError(x)"
        for name, code in draws.items()
        for n in range(4)
    }
    done = grade(course, files, "--jobs", "2")
    for name in draws:
        rows = (done.students[f"{name}{n}"] for n in range(4))
        yield {row["notes"][0].partition("ValueError: ")[2] for row in rows}


def test_equal_files_draw_equal_numbers(tmp_path):
    for values in drawn(make_course(tmp_path), DRAWS):
        assert len(values) == 1 and "" not in values


def test_unseeded_generators_still_differ_from_each_other(tmp_path):
    code = "import numpy as np, uuid\nr = np.random.default_rng\n"
    code += f"{F}third = (r().random() != r().random() and uuid.uuid4() != uuid.uuid4()) / 3"
    assert grade(make_course(tmp_path), {"ann.py": code}).students["ann"]["score"] == 3


def test_pytorch_is_seeded_loads_data_and_trains(tmp_path):
    pytest.importorskip("torch")
    course = make_course(tmp_path, settings="limits: {statement_seconds: 1}")
    model = f"import torch\n{F}net = torch.nn.Linear(1, 1)\nopt = torch.optim.SGD(net.parameters(), 0.2)\n"
    step = "    opt.zero_grad(); ((net(torch.zeros(1)) - 1 / 3) ** 2).backward(); opt.step()\nthird = net.bias.item()"
    loader = "torch.utils.data.DataLoader(range(60), num_workers=2, shuffle=True, persistent_workers=True)"
    files = {
        "loader.py": f"{model}for batch in {loader}:\n{step}",
        "endless.py": f"{model}while True:\n{step}",
        "gpu.py": f"{model}third = torch.ones(1).to('cuda').item() / 3",
        "apple.py": f"{model}third = torch.ones(1).to('mps').item() / 3",
        "compiled.py": f"{model}third = torch.compile(lambda x: x / 3)(torch.ones(1)).item()",
        "streamed.py": f"{model}from torch.utils.data import *\nclass D(IterableDataset):\n    def __iter__(self): yield 1\nthird = len(list(DataLoader(D(), num_workers=2))) / 6",
    }
    draw = (
        "import torch\nx = torch.rand(2), torch.nn.Linear(1, 1).bias, torch.seed(), torch.rand(1)"
    )
    files |= {f"draw{n}.py": f"{draw}\nraise ValueError(x)" for n in range(4)}
    done = grade(course, files, "--jobs", "1")
    expected = dict.fromkeys(["loader", "compiled"], "correct") | {"endless": "timeout"}
    expected |= dict.fromkeys(["gpu", "apple", "streamed"], "review")
    assert {name: done.verdicts(name)["third"] for name in expected} == expected
    (value,) = {done.students[f"draw{n}"]["notes"][0].partition("ValueError")[2] for n in range(4)}
    assert "tensor" in value
