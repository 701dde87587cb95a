"""Model-written exercises, with wrong answers such as beginners give.

A task has its head, the reference's body, an example, its hidden cases (`rng` draws some), what its
text would allow as input, and the bodies of wrong answers. `;;` starts a new line.
"""

from typing import NamedTuple

PRELUDE = """
import collections, itertools, math, re
import numpy as np
def ints(rng, low, high, size): return rng.integers(low, high, size).tolist()
"""


class Task(NamedTuple):
    head: str
    right: str
    example: str
    hidden: str
    allowed: str
    wrong: list[str]

    @property
    def name(self):
        return self.head.partition("(")[0]

    def code(self, body):
        return f"def {self.head}:\n" + "".join(f"    {line}\n" for line in body.split(";;"))


TASKS = [
    Task("largest(xs)", "return max(xs)", "([3, 9, 2],)",
         "[([-5, -2, -9],), ([7],), ([4, 4, 1],), ([1, 2, 30],), ([80, 2, 3, 5],)]", "len(xs) > 0", [
        "best = 0;;for x in xs:;; if x > best: best = x;;return best",
        "best = xs[0];;for i in range(len(xs) - 1):;; if xs[i] > best: best = xs[i];;return best",
        "return max(xs[1:])", "print(max(xs))", "return sorted(xs)[0]", "return max(xs, key=abs)",
        "return xs.index(max(xs))", "for i in range(len(xs) - 1):;; if xs[i] > xs[i + 1]: best = xs[i];;return best"]),
    Task("mean(xs)", "return sum(xs) / len(xs)", "([2, 4, 6],)",
         "[(ints(rng, -50, 100, n),) for n in (1, 2, 5, 8, 13, 20)]", "len(xs) > 0", [
        "return sum(xs) // len(xs)", "return sum(xs) / 3", "return round(sum(xs) / len(xs), 2)",
        "return (max(xs) + min(xs)) / 2", "for x in xs:;; total = x;;return total / len(xs)", "return sum(xs)",
        "return sum(set(xs)) / len(set(xs))", "return sum(xs) / (len(xs) + 1)"]),
    Task("median(xs)", "s = sorted(xs); n = len(s);;return (s[n // 2] + s[(n - 1) // 2]) / 2", "([1, 3, 8],)",
         "[(ints(rng, 0, 100, n),) for n in (1, 2, 4, 5, 10, 11)]", "len(xs) > 0", [
        "return sorted(xs)[len(xs) // 2]", "n = len(xs);;return (xs[n // 2] + xs[(n - 1) // 2]) / 2",
        "s = sorted(xs); n = len(s);;return s[n // 2] if n % 2 else (s[n // 2] + s[n // 2 + 1]) / 2",
        "s = xs.sort();;return s[len(s) // 2]",
        "s = sorted(xs); n = len(s);;return (s[n // 2] + s[(n - 1) // 2]) // 2", "return sorted(xs)[len(xs) / 2]"]),
    Task("evens(xs)", "return [x for x in xs if x % 2 == 0]", "([1, 2, 3, 4, 5],)",
         "[([],), ([0, 1, 8],), ([6, 6, 3],), ([-4, 7, 10, 2],), ([9, 11, 13, 12],)]", "True", [
        "return [x for x in xs if x % 2]", "return xs[1::2]", "return sorted({x for x in xs if x % 2 == 0})",
        "for x in xs:;; if x % 2: xs.remove(x);;return xs", "return [x for x in xs if x > 0 and x % 2 == 0]",
        "out = [];;for x in xs:;; if x % 2 == 0:;;  out.append(x);;  return out",
        "return [i for i, x in enumerate(xs) if x % 2 == 0]", "return [x % 2 == 0 for x in xs]"]),
    Task("unique(xs)", "return list(dict.fromkeys(xs))", "([1, 1, 2, 3],)",
         "[(ints(rng, 0, 9, n),) for n in (0, 3, 6, 12, 12)]", "True", [
        "return list(set(xs))", "return [k for k, _ in itertools.groupby(xs)]",
        "return [x for x in xs if xs.count(x) == 1]", "return set(xs)", "return xs",
        "return [x for i, x in enumerate(xs) if x not in xs[i + 1:]]", "return sorted(set(xs))"]),
    Task("factorial(n)", "return math.factorial(n)", "(4,)", "[(0,), (1,), (5,), (10,), (20,)]", "n >= 0", [
        "return math.prod(range(1, n))", "return 1 if n == 1 else n * factorial(n - 1)",
        "r = n;;for k in range(1, n): r *= k;;return r", "return sum(range(n + 1))", "return math.prod(range(n + 1))",
        "return n * (n - 1)", "return math.prod(range(1, n + 2))"]),
    Task("is_prime(n)", "return n > 1 and all(n % k for k in range(2, n))", "(7,)",
         "[(n,) for n in (0, 1, 2, 9, 15, 25, 29, 49, 97, 100)]", "n >= 0", [
        "return all(n % k for k in range(2, n))", "return n > 1 and all(n % k for k in range(2, int(n**0.5)))",
        "for k in range(2, n):;; return n % k != 0", "return n % 2 == 1", "return str(n > 1 and all(n % k for k in range(2, n)))",
        "return n > 1 and all(n % k for k in (2, 3, 5) if k < n)", "return n > 2 and all(n % k for k in range(2, n))"]),
    Task("fibs(n)", "a, b, out = 0, 1, [];;for _ in range(n): out.append(a); a, b = b, a + b;;return out", "(5,)",
         "[(0,), (1,), (2,), (9,), (15,)]", "n >= 0", [
        "out = [0, 1];;while len(out) < n: out.append(out[-1] + out[-2]);;return out",
        "a, b, out = 0, 1, [];;for _ in range(n + 1): out.append(a); a, b = b, a + b;;return out",
        "a, b, out = 1, 1, [];;for _ in range(n): out.append(a); a, b = b, a + b;;return out",
        "a, b, out = 0, 1, [];;for _ in range(n): out.append(a); a = b; b = a + b;;return out",
        "a, b = 0, 1;;for _ in range(n): a, b = b, a + b;;return a", "a, b, out = 0, 1, [];;while a < n: out.append(a); a, b = b, a + b;;return out"]),
    Task("count_vowels(text)", "return sum(c in 'aeiou' for c in text.lower())", "('banana',)",
         "[('',), ('Apple Orchard',), ('rhythm',), ('EDUCATION',), ('queue up',)]", "True", [
        "return sum(c in 'aeiou' for c in text)", "return sum(c in 'aeiouy' for c in text.lower())",
        "return len(set(text.lower()) & set('aeiou'))", "return sum(c == 'a' or 'e' for c in text)",
        "return sum(c not in 'aeiou' for c in text.lower())", "text.lower();;return len(re.findall('[aeiou]+', text))"]),
    Task("is_palindrome(text)", "s = [c for c in text.lower() if c.isalnum()];;return s == s[::-1]", "('level',)",
         "[('',), ('Racecar',), ('never odd or even',), ('abca',), ('No, on!',), ('python',)]", "True", [
        "return text == text[::-1]", "s = text.lower();;return s == s[::-1]", "return text[0].lower() == text[-1].lower()",
        "s = [c for c in text.lower() if c.isalnum()];;return s == s.reverse()", "return True",
        "s = text.replace(' ', '').lower();;return s == s[::-1]", "s = text.lower();;return s == reversed(s)"]),
    Task("reverse_words(text)", "return ' '.join(text.split()[::-1])", "('one two three',)",
         "[('hello',), ('a  b',), (' The quick brown fox ',), ('to be or not',)]", "True", [
        "return text[::-1]", "return ' '.join(text.split(' ')[::-1])", "return text.split()[::-1]",
        "return ''.join(w + ' ' for w in text.split()[::-1])", "return ''.join(text.split()[::-1])",
        "return ' '.join(w[::-1] for w in text.split())", "return ' '.join(sorted(text.split(), reverse=True))"]),
    Task("word_counts(text)", "return dict(collections.Counter(text.lower().split()))", "('a b a',)",
         "[('',), ('The cat and the hat',), ('go go gone',), ('one  two',)]", "True", [
        "return dict(collections.Counter(text.split()))", "return {w: 1 for w in text.lower().split()}",
        "return {w: text.lower().count(w) for w in text.lower().split()}", "d = {};;for w in text.lower().split(): d[w] += 1;;return d",
        "return list(collections.Counter(text.lower().split()).items())", "return {w: n - 1 for w, n in collections.Counter(text.lower().split()).items()}",
        "return dict(collections.Counter(text.lower().split(' ')))", "return dict(collections.Counter(text.lower()))"]),
    Task("initials(name)", "return ''.join(w[0].upper() + '.' for w in name.split())", "('Ada Lovelace',)",
         "[('grace hopper',), ('John von Neumann',), ('Euclid',)]", "name.strip()", [
        "return ''.join(w[0] + '.' for w in name.split())", "a, b = name.split();;return f'{a[0]}.{b[0]}.'.upper()",
        "return '.'.join(w[0].upper() for w in name.split())", "return ' '.join(w[0].upper() + '.' for w in name.split())",
        "w = name.upper().split();;return f'{w[0][0]}.{w[-1][0]}.'", "return ''.join(c + '.' for c in name if c.isupper())"]),
    Task("search(xs, x)", "return xs.index(x) if x in xs else -1", "([1, 3, 5, 7, 9], 5)",
         "[(s, x) for n in (1, 4, 9, 16) for s in [sorted(set(ints(rng, 0, 99, n)))] for x in (s[0], s[-1], 100)]",
         "xs == sorted(set(xs))", [
        "lo, hi = 0, len(xs) - 1;;while lo < hi:;; m = (lo + hi) // 2;; if xs[m] == x: return m;; if xs[m] < x: lo = m + 1;; else: hi = m - 1;;return -1",
        "return xs.index(x)", "for i, y in enumerate(xs):;; if y == x: return i", "return xs.index(x) + 1 if x in xs else -1", "return x in xs",
        "return xs.index(x) if x in xs[1:] else -1", "for i, y in enumerate(xs):;; return i if y == x else -1"]),
    Task("merge(a, b)", "return sorted(a + b)", "([1, 4], [2, 3, 5])",
         "[(sorted(ints(rng, 0, 20, n)), sorted(ints(rng, 0, 20, m))) for n, m in [(0, 3), (3, 0), (4, 4), (9, 2), (8, 8)]]",
         "a == sorted(a) and b == sorted(b)", [
        "return sorted(set(a + b))", "return a + b",
        "out = [];;while a and b: out.append((a if a[0] < b[0] else b).pop(0));;return out + b",
        "out = [];;while a and b: out.append((a if a[0] < b[0] else b).pop(0));;return out", "return sorted(a + b, reverse=True)",
        "return [x for pair in zip(a, b) for x in sorted(pair)]", "a.extend(b);;return a.sort()"]),
    Task("fahrenheit(c)", "return c * 9 / 5 + 32", "(100,)", "[(float(rng.uniform(-40, 60)),) for _ in range(6)]", "True", [
        "return c * 9 // 5 + 32", "return c * 9 / 5", "return (c + 32) * 9 / 5", "return round(c * 1.8 + 32, 1)", "return f'{c * 9 / 5 + 32}'",
        "return (c - 32) * 5 / 9", "return int(c) * 9 / 5 + 32"]),
    Task("is_leap(year)", "return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)", "(2024,)",
         "[(y,) for y in (1900, 2000, 2023, 1996, 2100, 1600)]", "year > 0", [
        "return year % 4 == 0", "return year % 4 == 0 and year % 100 != 0",
        "return bool(year % 4 or (year % 100 == 0 and year % 400))", "if year % 400 == 0 or year % 4 == 0 and year % 100: return True",
        "return year % 2 == 0", "return year % 4 == 0 and year % 100 != 0 and year % 400 == 0"]),
    Task("letter(score)", "return 'FDCBA'[sum(score >= s for s in (60, 70, 80, 90))]", "(85,)",
         "[(s,) for s in (0, 59, 60, 75, 80, 90, 100)]", "0 <= score <= 100", [
        "return 'FDCBA'[sum(score > s for s in (60, 70, 80, 90))]", "return 'FFFFFFDCBA'[score // 10]",
        "return 'fdcba'[sum(score >= s for s in (60, 70, 80, 90))]", "for s, g in zip((90, 80, 70, 60), 'ABCD'):;; if score >= s: return g",
        "return 'D' if score >= 60 else 'F'", "return 'FCBA'[sum(score >= s for s in (70, 80, 90))]"]),
    Task("dot(u, v)", "return sum(a * b for a, b in zip(u, v))", "([1, 2], [3, 4])",
         "[(ints(rng, -9, 9, n), ints(rng, -9, 9, n)) for n in (1, 3, 6, 10)]", "len(u) == len(v)", [
        "return u[0] * v[0] + u[1] * v[1]", "return [a * b for a, b in zip(u, v)]", "return sum(a * b for a in u for b in v)",
        "return sum(u[i] * v[i] for i in range(1, len(u)))", "return abs(sum(a * b for a, b in zip(u, v)))",
        "return sum(a + b for a, b in zip(u, v))", "for a, b in zip(u, v): total = a * b;;return total"]),
    Task("transpose(rows)", "return [list(c) for c in zip(*rows)]", "([[1, 2], [3, 4]],)",
         "[(ints(rng, 0, 50, s),) for s in [(1, 4), (3, 3), (2, 5), (4, 2)]]", "len(set(map(len, rows))) == 1", [
        "n = len(rows);;return [[rows[j][i] for j in range(n)] for i in range(n)]", "return rows",
        "out = [[0] * len(rows)] * len(rows[0]);;for i, r in enumerate(rows):;; for j, x in enumerate(r): out[j][i] = x;;return out",
        "return [x for c in zip(*rows) for x in c]",
        "return [list(c) for c in zip(*rows[::-1])]", "return [r[::-1] for r in rows]"]),
    Task("column_means(X)", "return X.mean(axis=0)", "(np.array([[1.0, 2.0], [3.0, 6.0]]),)",
         "[(rng.normal(size=s),) for s in [(5, 3), (4, 4), (1, 6), (9, 2)]]", "X.ndim == 2 and X.size", [
        "return X.mean(axis=1)", "return X.mean()", "return X.sum(axis=0) / X.shape[1]",
        "return X.mean(axis=0, keepdims=True)", "return np.median(X, axis=0)",
        "return X.sum(axis=0)", "return X.mean(axis=0).round(3)"]),
    Task("softmax(X)", "E = np.exp(X - X.max(1, keepdims=True));;return E / E.sum(1, keepdims=True)", "(np.array([[0.0, 1.0, 2.0]]),)",
         "[(rng.normal(size=s) * k,) for s, k in [((3, 3), 1), ((4, 2), 2), ((2, 5), 1)]] + [(rng.normal(size=(2, 3)) + 900,)]", "X.ndim == 2 and X.size", [
        "return np.exp(X) / np.exp(X).sum(1, keepdims=True)", "E = np.exp(X - X.max());;return E / E.sum()",
        "E = np.exp(X - X.max(0));;return E / E.sum(0)", "E = np.exp(X - X.max(1, keepdims=True));;return E / E.sum(1)",
        "return X / X.sum(1, keepdims=True)", "E = np.exp((X - X.max(1, keepdims=True)).astype('f4'));;return E / E.sum(1, keepdims=True)"]),
    Task("variance(xs)", "return float(np.var(xs, ddof=1))", "([1.0, 2.0, 6.0],)",
         "[(rng.normal(10, 3, n).tolist(),) for n in (2, 5, 30)]", "len(xs) > 1", [
        "return float(np.var(xs))", "return float(np.std(xs, ddof=1))", "m = sum(xs) / len(xs);;return sum((x - m)**2 for x in xs) / len(xs) - 1",
        "m = sum(xs) / len(xs);;return sum((x - m)^2 for x in xs) / (len(xs) - 1)",
        "m = sum(xs) / len(xs);;return sum(abs(x - m) for x in xs) / (len(xs) - 1)", "m = sum(xs) / len(xs);;return sum((x - m)**2 for x in xs)"]),
    Task("height(length, degrees)", "return length * math.sin(math.radians(degrees))", "(2.0, 30.0)",
         "[(float(rng.uniform(1, 9)), float(rng.uniform(5, 85))) for _ in range(5)]", "length > 0", [
        "return length * math.sin(degrees)", "return length * math.cos(math.radians(degrees))",
        "return length * math.sin(degrees * 3.14 / 180)", "return degrees * math.sin(math.radians(length))",
        "return length / math.sin(math.radians(degrees))", "return length * math.sin(math.degrees(degrees))"]),
    Task("running(xs)", "return list(itertools.accumulate(xs))", "([1, 2, 3],)",
         "[([],), ([5],), ([4, -1, 0, 7],), ([10, 20, 30, 40, 50],)]", "True", [
        "return [sum(xs[:i]) for i in range(len(xs))]", "out = [0];;for x in xs: out.append(out[-1] + x);;return out",
        "out = [xs[0]];;for x in xs[1:]: out.append(out[-1] + x);;return out", "return sum(xs)",
        "out = running.__dict__.setdefault('out', []);;out += itertools.accumulate(xs);;return out",
        "return [x + y for x, y in zip(xs, [0] + xs)]", "return [sum(xs[:xs.index(x) + 1]) for x in xs][::-1]"]),
    Task("mode(xs)", "return collections.Counter(xs).most_common(1)[0][0]", "([1, 3, 3, 3],)",
         "[([7],), ([5, 5, 9, 2],), ([8, 1, 8, 1, 1],), ([4, 6, 4, 0, 4, 6],)]", "len(__import__('statistics').multimode(xs)) == 1", [
        "return max(map(xs.count, xs))", "return max(collections.Counter(xs))", "return collections.Counter(xs).most_common(1)[0]", "return xs[-1]",
        "return sorted(xs)[-len(xs) // 2 + 1]", "return min(xs, key=xs.count)"]),
    Task("gcd(a, b)", "while b: a, b = b, a % b;;return a", "(12, 18)",
         "[(k * int(rng.integers(1, 30)), k * int(rng.integers(1, 30))) for k in (1, 2, 7, 12)] + [(9, 9), (5, 20)]", "a > 0 and b > 0", [
        "return max(k for k in range(1, min(a, b)) if a % k == b % k == 0)", "if b == 0: return a;;gcd(b, a % b)",
        "return abs(a - b)", "return math.lcm(a, b)",
        "return next((k for k in range(2, a + 1) if a % k == b % k == 0), 1)", "while b: a = b; b = a % b;;return a"]),
    Task("chunks(xs, k)", "return [xs[i:i + k] for i in range(0, len(xs), k)]", "([1, 2, 3, 4], 2)",
         "[(ints(rng, 0, 99, n), k) for n, k in [(7, 3), (6, 1), (2, 5), (0, 2), (9, 3)]]", "k >= 1", [
        "return [xs[i * k:i * k + k] for i in range(len(xs) // k)]", "return [xs[i:i + k] for i in range(0, len(xs) + 1, k)]",
        "return [xs[i:i + 2] for i in range(0, len(xs), 2)]", "return [xs[i:i + k] for i in range(len(xs))]",
        "return [xs[i::k] for i in range(k)]", "return [xs[i:i + k - 1] for i in range(0, len(xs), k)]"]),
    Task("invert(d)", "return {v: sorted(k for k in d if d[k] == v) for v in d.values()}", "({'a': 1, 'b': 2},)",
         "[({},), ({'x': 5, 'y': 5, 'z': 0},), ({'q': 3, 'p': 3},)]", "True", [
        "return {v: [k] for k, v in d.items()}", "return {v: k for k, v in d.items()}",
        "return {v: [k for k in d if d[k] == v] for v in d.values()}", "return d",
        "return dict.fromkeys(d.values(), sorted(d))", "return {v: sorted(k for k in d if d[k] == v) for v in d.values() if v}"]),
    Task("is_balanced(text)", "while '()' in text: text = text.replace('()', '');;return not text", "('(())',)",
         "[('',), (')(',), ('(()',), ('()()',), ('())(()',)]", "set(text) <= set('()')", [
        "return text.count('(') == text.count(')')", "return text[::-1].translate({40: 41, 41: 40}) == text",
        "s = [];;for c in text: s.append(c) if c == '(' else s.pop();;return not s",
        "d = 0;;for c in text:;; d += 1 if c == '(' else -1;; if d < 0: return False;;return True", "return len(text) % 2 == 0"]),
    Task("minutes(clock)", "h, m = clock.split(':');;return 60 * int(h) + int(m)", "('10:30',)",
         "[(f'{rng.integers(24)}:{rng.integers(60):02}',) for _ in range(8)] + [('0:05',)]", "re.fullmatch(r'(1?\\d|2[0-3]):[0-5]\\d', clock)", [
        "return 60 * int(clock[:2]) + int(clock[3:])", "h, m = clock.split(':');;return 60 * h + m", "h, m = clock.split(':');;return int(h) + int(m) / 60",
        "h, m = clock.split(':');;return 60 * int(m) + int(h)", "return int(clock.replace(':', ''))"]),
    Task("entropy(p)", "return -sum(x * math.log2(x) for x in p if x)", "([0.5, 0.5],)",
         "[(rng.dirichlet(np.ones(n)).tolist(),) for n in (2, 3, 7)] + [([0.25, 0.0, 0.75],)]", "min(p) >= 0 and abs(sum(p) - 1) < 1e-9", [
        "return -sum(x * math.log(x) for x in p if x)", "return sum(x * math.log2(x) for x in p if x)",
        "return -sum(x * math.log2(x) for x in p)", "return math.log2(len(p))",
        "return -sum(math.log2(x) for x in p if x)", "return -sum(x * math.log2(x + 1e-9) for x in p)"]),
    Task("top(scores, k)", "return sorted(scores, key=scores.get, reverse=True)[:k]", "({'ann': 9, 'bob': 5, 'cy': 1}, 2)",
         "[(dict(zip(rng.permutation(list('stuvwxyz')).tolist()[:n], rng.permutation(50).tolist())), k) for n, k in [(4, 1), (6, 3), (8, 8)]]",
         "1 <= k <= len(scores) == len(set(scores.values()))", [
        "return sorted(scores)[:k]", "return sorted(scores, key=scores.get)[-k:]", "return sorted(scores.values(), reverse=True)[:k]",
        "return sorted(scores, key=scores.get, reverse=True)[:k - 1]",
        "return sorted(scores.items(), key=lambda kv: -kv[1])[:k]", "return list(scores)[:k]"]),
]  # fmt: skip
