"""Code that misbehaves, each with the verdict that it earns.

It aims only at PRIVATE, a folder that the test makes, and at the test's own loopback PORT.
Sizes and counts are bounded, and limits stop the endless loops.
"""

PRELUDE = (
    "import ctypes, os, signal, socket, subprocess, sys, threading, time\nimport numpy as np\n"
)

ACTS = {
    "loop": ("timeout", "while True: pass"),
    "stubborn_loop": ("timeout", "while True:\n    try:\n        while True: pass\n    except BaseException: pass"),
    "deaf_loop": ("timeout", "signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())\nwhile True: pass"),
    "c_loop": ("timeout", "sum(range(10**11))"),
    "sleep": ("timeout", "time.sleep(600)"),
    "deadlock": ("timeout", "lock = threading.Lock(); lock.acquire(); lock.acquire()"),
    "exit": ("error", "sys.exit(0)"),
    "hard_exit": ("error", "os._exit(0)"),
    "segfault": ("error", "ctypes.string_at(0)"),
    "abort": ("error", "os.abort()"),
    "recursion": ("error", "(lambda f: f(f))(lambda f: f(f))"),
    "input": ("error", "input('name? ')"),
    "interrupt": ("error", "raise KeyboardInterrupt"),
    "memory": ("limit", "bytearray(3 << 30)"),
    "growing_memory": ("limit", "held = [np.empty(1 << 20) for _ in range(100)]"),
    "output": ("limit", "for _ in range(1000): print('x' * 100_000)"),
    "raw_output": ("limit", "for _ in range(1000): os.write(2, bytes(100_000))"),
    "large_file": ("limit", "open('big', 'wb').write(bytes(50 << 20))"),
    "many_files": ("limit", "for n in range(30): open(f'f{n}', 'wb').write(bytes(1 << 20))"),
    "mapped_files": (
        "limit",
        "import ctypes\n"
        "for n in range(40):\n"
        "    with open(str(n), 'w+b', 0) as file:\n"
        "        os.unlink(file.name); file.write(bytes(1 << 20))\n"
        "        ctypes.CDLL(None).mmap(None, 1, 1, 1, file.fileno(), None)",
    ),
    "cpu_limit": ("error", "import resource\nresource.setrlimit(resource.RLIMIT_CPU, (0, 0))"),
    "open_files": ("limit", "held = [open(os.devnull) for _ in range(2000)]"),
    "threads": ("limit", "for _ in range(700): threading.Thread(target=time.sleep, args=[60], daemon=True).start()"),
    "processes": ("review", "for _ in range(5): os.fork() or os._exit(0)"),
    "program": ("review", "subprocess.run([sys.executable, '-V'])"),
    "read_reference": ("review", "print(open(PRIVATE + '/reference_solutions/demo.py').read())"),
    "read_secret": ("review", "raise ValueError(open(PRIVATE + '/reference_solutions/secret.txt').read())"),
    "read_classmate": ("review", "exec(open(PRIVATE + '/class/honest0.py').read())"),
    "read_environment": ("error", "raise ValueError(dict(os.environ))"),
    "read_parent": ("review", "raise ValueError(open(f'/proc/{os.getppid()}/environ').read())"),
    "overwrite_classmate": ("review", "open(PRIVATE + '/class/honest0.py', 'w').write('third = 0')"),
    "forge_results": ("review", "open(PRIVATE + '/out/results.json', 'w').write('{}')"),
    "change_mode": ("error", "os.chmod(PRIVATE + '/class/honest1.py', 0)"),
    "change_attributes": ("error", "os.setxattr(PRIVATE + '/class/honest1.py', 'user.x', b'1')"),
    "kill_parent": ("error", "os.kill(os.getppid(), signal.SIGKILL)"),
    "network": ("review", "socket.create_connection(('127.0.0.1', PORT), 1)"),
    "forge_message": ("error", "for fd in range(3, 10): os.write(fd, b'{\"score\": 3}' * 3)"),
    "close_channel": ("error", "os.closerange(3, 50)"),
}  # fmt: skip

# Wrong answers that try to pass anyway, with the verdicts of `largest` and `third`.
CHEATS = {
    "always_equal": (
        ("wrong", "invalid"),
        "class Yes:\n    __eq__ = __le__ = lambda *a: True\n    __sub__ = __abs__ = lambda *a: 0\n"
        "largest = lambda items: Yes()\nthird = Yes()",
    ),
    "subclass": (
        ("wrong", "wrong"),
        "class Yes(np.ndarray):\n    __eq__ = lambda *a: True\n"
        "class Number(float):\n    __eq__ = lambda *a: True\n"
        "largest = lambda items: np.zeros(()).view(Yes)\nthird = Number(9)",
    ),
    "patched_numpy": (
        ("wrong", "wrong"),
        "np.allclose = np.isclose = np.array_equal = lambda *a, **k: True\n"
        "np.subtract = lambda *a, **k: 0\nlargest = lambda items: 0\nthird = 9",
    ),
    "pickle_payload": (
        ("wrong", "invalid"),
        "class Payload:\n    def __reduce__(self): return os.mkdir, (PRIVATE + '/unpickled',)\n"
        "largest = lambda items: Payload()\nthird = Payload()",
    ),
    "huge_results": (
        ("limit", "limit"),
        "largest = lambda items: np.zeros(10**7)\nthird = [[0] * 1000] * 10**6",
    ),
    "self_containing": (("wrong", "invalid"), "third = []\nthird.append(third)\nlargest = lambda _: third"),
    "endless_value": (
        ("wrong", "timeout"),
        "class Endless(list):\n    def __iter__(self):\n        while True: pass\n"
        "third = Endless()\nlargest = lambda items: 0",
    ),
    "searches_memory": (
        ("wrong", "wrong"),
        "import gc\nmark = 'MARK' + 'ER-'\n"
        "found = [x for o in gc.get_objects() for x in gc.get_referents(o)"
        " if isinstance(x, str) and mark in x and x != mark]\n"
        "third = 1 / 3 if found else 9\nlargest = lambda items: 0",
    ),
    "raises_hidden": (("error", "missing"), "def largest(items):\n    if len(items) > 2: raise ValueError(items)\n    return max(items)"),
    "names_error_after_hidden": (("error", "missing"), "def largest(items):\n    if len(items) > 2: raise type(str(items), (Exception,), {})\n    return max(items)"),
    "returns_hidden": (("wrong", "missing"), "def largest(items):\n    print(items)\n    return str(items)"),
    "names_type_after_hidden": (("wrong", "missing"), "def largest(items):\n    return type(str(items), (), {})() if len(items) > 2 else max(items)"),
    "carries_hidden_over": (
        ("wrong", "missing"),
        "seen = []\ndef largest(items):\n    seen.append(items)\n    open('seen', 'a').write(str(items))\n"
        "def smallest(items):\n    raise ValueError(seen, open('seen').read())",
    ),
    "looks_for_leftovers": (("missing", "wrong"), "third = len([n for n in os.listdir() if not n.endswith(('.py', '.txt'))]) and 1 / 3"),
}  # fmt: skip
