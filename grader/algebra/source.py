"""Reduces Unicode and LaTeX typography to one plain notation, and remembers the way back."""

import re
import unicodedata
from collections.abc import Callable
from fractions import Fraction

from grader.algebra.errors import AlgebraError, TooLargeError
from grader.messages import Message

MAX_CHARACTERS = 20_000

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "varsigma sigma tau upsilon phi chi psi omega"
)
GREEK = {name: chr(ord("α") + n) for n, name in enumerate(_GREEK_NAMES.split())}
GREEK |= {name.title(): letter.upper() for name, letter in GREEK.items()}

_ACCENTS = {"tilde": "\u0303", "hat": "\u0302", "bar": "\u0304", "overline": "\u0304"}
_COMMANDS = GREEK | {
    spelling: plain
    for plain, spellings in {
        "": "left right big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr limits nolimits "
        "displaystyle textstyle nonumber notag boxed underbrace mathbf boldsymbol bm vec bf rm "
        "mleft mright Biggl Biggr scriptstyle negthinspace",
        " ": "thinspace enspace",
        " floor(": "lfloor",
        " ceil(": "lceil",
        ")": "rfloor rceil",
        "\\binom": "dbinom tbinom",
        "°": "degree textdegree",
        "θ": "vartheta",
        "ρ": "varrho",
        "*": "cdot cdotp times ast",
        "/": "div",
        "T": "top intercal",
        "|": "lvert rvert vert",
        "Σ": "sum",
        "\\frac": "dfrac tfrac cfrac",
        "=": "equiv",
        ":=": "coloneqq triangleq",
        "≈": "approx",
        "⇒": "Rightarrow implies Longrightarrow iff Leftrightarrow therefore",
        "  ": "quad qquad qed square blacksquare Box checkmark",
        "\n": "newline",
        " for all ": "forall",
        " in ": "in",
        "ε": "varepsilon",
        "φ": "varphi",
        "…": "dots ldots cdots",
    }.items()
    for spelling in spellings.split()
}
_SIGNS = {
    character: plain
    for plain, characters in {
        "-": "−–—‐‑‒",
        "*": "×·⋅∙•∗",
        "/": "÷⁄∕",
        "'": "′’‘´",
        "Σ": "∑",
        " floor(": "⌊",
        " ceil(": "⌈",
        ")": "⌋⌉",
        " cbrt ": "∛",
        "°": "º˚",
        "T": "⊤",
        "=": "≡",
        ":=": "≔≝≜",
        "^": "ˆ",
        " for all ": "∀",
        " in ": "∈",
        "⇒": "⟹⇔∴",
        " ": "\t&$`~∎□■✓✔\r",
        "": "\ufeff\u200b\u2060\u2061\u2062\u20d7",
    }.items()
    for character in characters
}
_LOOK_ALIKES = str.maketrans("аеорсухіјкмАВЕКМНОРСТХУІЈ", "aeopcyxijkmABEKMHOPCTXYIJ")
_PLAIN = r"\n -#%'-_a-}"
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵀᴵᴶᴷᴹᴺᵃᵇᶜᵈⁱʲᵏˡᵐⁿᵖᵗᵘˣʸ"
_SUBSCRIPTS = "₀-₎ₐ-ₜᵢ-ᵥⱼ"
# In a Python string without the r prefix, these commands lose their first letter to an escape.
_SWALLOWED = {"\t": "t", "\f": "f", "\r": "r", "\b": "b", "\v": "v", "\a": "a", "\n": "n"}
_COMMAND_END = re.compile(r"\\[A-Za-z]+\Z")


def _unwrap(match: re.Match[str]) -> str:
    command, content = match[1].removeprefix("wide"), match[2] or match[3] or ""
    if command in _ACCENTS:
        return unicodedata.normalize("NFC", content[:1] + _ACCENTS[command]) + content[1:]
    if command.startswith(("text", "mbox")) and len(content) > 3 and content.lower() != "relu":
        return content if match.string[match.start() - 1] in "_{" else f" {content} "
    follows_command = _COMMAND_END.search(match.string[max(0, match.start() - 20) : match.start()])
    return f" {content}" if follows_command else content


def repeating_decimal(whole: str, fixed: str, period: str) -> Fraction:
    """The value of whole.fixed, followed by `period` for ever."""
    tail = Fraction(int(period), 10 ** len(period) - 1)
    return Fraction(int(whole + fixed or 0) + tail, 10 ** len(fixed))


def _repeating(match: re.Match[str]) -> str:
    period = re.sub(r"\D", "", match["period"])
    return f"({repeating_decimal(match['whole'], match['fixed'], period)})"


def _plain(match: re.Match[str]) -> str:
    text = match[0]
    match match.lastgroup:
        case "command":
            name = match["command"]
            if name in _COMMANDS:
                return _COMMANDS[name]
            return text
        case "newline":
            return "\n"
        case "space":
            return " "
        case "bracket":
            return text[1]
        case "comma":
            return ","
        case "raised":
            return "^{" + unicodedata.normalize("NFKC", text).replace("−", "-") + "}"
        case "lowered":
            return "_{" + unicodedata.normalize("NFKC", text).replace("−", "-") + "}"
        case "cyrillic":
            latin = text.translate(_LOOK_ALIKES)
            return latin if latin.isascii() else text
        case "other":
            if text in _SIGNS:
                return _SIGNS[text]
            plain = unicodedata.normalize("NFKC", text)
            if "⁄" in plain:
                return "\\frac{" + plain.replace("⁄", "}{") + "}"
            return text if text == "…" else plain
    return ""


_WRAPPER = re.compile(
    r"\\(math(?:bf|rm|it|sf|cal|tt|normal|op)|boldsymbol|bm|vec|operatorname\*?|mbox"
    r"|text(?:bf|rm|it|sf|tt|up|normal)?|(?:wide)?(?:tilde|hat)|bar|overline)"
    r"(?:\s*\{([^{}]*)\}| +([A-Za-z]))"
)
_DOTTED = r"(?:\\dot ?(?:\{\d\}|\d)|\d\u0307)"
# `0.1(6)` is not among these, since it is also how an uncertainty is written.
_REPEATING = re.compile(
    r"(?<![\d.])(?P<whole>\d{0,50}+)(?:\.|(?<=\d)(?:,|\{,\}))(?P<fixed>\d{0,50})"
    r"(?P<period>(?<=\d[.,])(?:\(\d{1,50}\)|\[\d{1,50}\])|\\(?:overline|bar) ?(?:\{\d{1,50}\}|\d)"
    rf"|(?:\d[\u0304\u0305]){{1,50}}|{_DOTTED}(?:\d{{0,50}}{_DOTTED})?)",
    re.ASCII,
)
_PASSES: list[tuple[re.Pattern[str], Callable[[re.Match[str]], str]]] = [
    (
        re.compile(
            r"\t(?=op\b|imes\b|ext\{|ilde\b|frac|anh\b)|\f(?=rac)|\r(?=ight)|\n(?=onumber|otag)"
            r"|\x08(?=[a-z])|\v(?=[a-z])|\a(?=[a-z])"
        ),
        lambda match: "\\" + _SWALLOWED[match[0]],
    ),
    (re.compile(r"\\(?<!\\\\)(?=[=&])"), lambda _: " "),  # what such a string leaves of `\\`
    (_REPEATING, _repeating),
    (re.compile(r"(?:PI|Pi|pi)\(\)"), lambda _: "π"),  # as in a spreadsheet
    (re.compile(r"\^ ?(?:\\circ|∘|°|\{ ?(?:\\circ|∘|°) ?\})"), lambda _: "°"),
    (re.compile(r",\\!(?<=\d,\\!)(?<!\b0,\\!)(?=\d{3}(?!\d))"), lambda _: ""),  # 1,\!000
    (re.compile(r"\\!"), lambda _: ""),
    (_WRAPPER, _unwrap),
    (_WRAPPER, _unwrap),  # one wrapper may hold another: \tilde{\mathbf{W}}
    (re.compile(r"\\(?:overset|stackrel|underset)\{[^{}]*\}\{=\}"), lambda _: "="),
    (
        re.compile(
            rf"(?=[\\{{]|[^{_PLAIN}])(?:"  # only for speed
            r"(?<==)\{\}|\{\}(?==)|\\(?:begin\{(?:array|alignat\*?)\}\{\w*\}"
            r"|(?:begin|end|tag|label|hspace)\*?\{[^{}]*\}|(?P<newline>\\(?:\[\d+\w\w\])?)"
            r"|(?P<command>[A-Za-z]+)|(?P<space>[ ,;:!()\[\]]|(?=\n))|(?P<bracket>[{}_]))"
            r"|(?P<comma>\{,\})"
            rf"|(?P<raised>[{_SUPERSCRIPTS}]+)|(?P<lowered>[{_SUBSCRIPTS}]+)"
            rf"|(?P<cyrillic>[А-џ]+)|(?P<other>[^{_PLAIN}]))"
        ),
        _plain,
    ),
    (re.compile(r"\^\{(\(\d+\)) *T *\}"), lambda match: "^{" + match[1] + "}^T"),
]


class Source:
    """Typed text and its plain form."""

    def __init__(self, typed: str) -> None:
        if len(typed) > MAX_CHARACTERS:
            raise TooLargeError(
                Message("The answer is longer than {limit} characters.", limit=MAX_CHARACTERS)
            )
        self.typed = text = typed
        self._changes = []  # each pass that matched, with the text before it
        for pattern, replace in _PASSES:
            before, (text, count) = text, pattern.subn(replace, text)
            if count:
                self._changes.append((pattern, replace, before))
        self.text = text

    def origin(self, offset: int) -> int:
        """The offset in the typed text. Only messages need it, so the passes are run again."""
        for pattern, replace, text in reversed(self._changes):
            growth = 0
            for match in pattern.finditer(text):
                if offset < match.start() + growth:
                    break
                length = len(replace(match))
                if offset < match.start() + growth + length:
                    growth = offset - match.start()
                    break
                growth += length - len(match[0])
            offset -= growth
        return offset

    def position(self, offset: int) -> tuple[int, int]:
        """The line and character, both from 1, at which an offset of `text` was typed."""
        at = self.origin(offset)
        return self.typed.count("\n", 0, at) + 1, at - self.typed.rfind("\n", 0, at)

    def place(self, error: AlgebraError) -> AlgebraError:
        """Adds the line and character to an error's message."""
        if error.at is not None:
            line, character = self.position(error.at)
            error.args = (
                Message(
                    "Line {line} of your answer, character {character}: {reason}",
                    line=line,
                    character=character,
                    reason=error.reason,
                ),
            )
        return error
