"""Classes that stand in for those of the other end. Each use of one becomes a request."""

import types
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Protocol

from .values import DATA

COMPARISONS = frozenset(f"__{name}__" for name in ("eq", "ne", "lt", "le", "gt", "ge"))
_BINARY = "add sub mul matmul truediv floordiv mod divmod pow lshift rshift and or xor"
OPERATORS = frozenset(f"__{side}{name}__" for name in _BINARY.split() for side in ("", "r", "i"))
_OTHERS = (
    "call repr str format bytes hash bool len iter next reversed contains getitem setitem delitem "
    "enter exit neg pos abs invert int float complex index round trunc floor ceil array fspath"
)
SPECIALS = COMPARISONS | OPERATORS | {f"__{name}__" for name in _OTHERS.split()}
# Of the other names with two underscores, only these are looked up at the other end.
_DESCRIPTIVE = frozenset(
    f"__{name}__" for name in ("name", "qualname", "doc", "dict", "all", "wrapped", "slots")
)


class Link(Protocol):
    def use(self, proxy: Any, verb: str, /, *arguments: Any, **options: Any) -> Any:
        """`verb` is a special method's name, or `getattr`, `setattr`, `delattr` or `dir`."""


def is_dunder(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def _forwarding(verb: str) -> Callable[..., Any]:
    def forward(self: Any, /, *arguments: Any, **options: Any) -> Any:
        return link_of(self).use(self, verb, *arguments, **options)

    return forward


def _is_local(proxy: Any, name: str) -> bool:
    """A subclass of a list or an exception keeps what it inherits, unless it replaces that."""
    if is_dunder(name):
        return name not in _DESCRIPTIVE
    kind = type(proxy)
    if isinstance(kind, ProxyClass) and (base := local_base(kind)):
        return hasattr(base, name) and name not in kind.__replaced__
    return False


class _Attributes:
    def __getattribute__(self, name: str) -> Any:
        if _is_local(self, name):
            return super().__getattribute__(name)
        return link_of(self).use(self, "getattr", name)

    def __setattr__(self, name: str, value: Any) -> None:
        if _is_local(self, name):
            super().__setattr__(name, value)
        else:
            link_of(self).use(self, "setattr", name, value)

    def __delattr__(self, name: str) -> None:
        link_of(self).use(self, "delattr", name)

    __dir__ = _forwarding("dir")


class _ClassDict(Mapping[str, Any]):
    """Libraries search it for the special methods, and mocks for what to put back."""

    def __init__(self, kind: type, local: Mapping[str, Any]) -> None:
        self.local = local
        self.remote: Callable[[], Mapping[str, Any]] = lambda: link_of(kind).use(
            kind, "getattr", "__dict__"
        )

    def __getitem__(self, name: str) -> Any:
        return (self.local if is_dunder(name) else self.remote())[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.remote())

    def __len__(self) -> int:
        return len(self.remote())


class ProxyClass(type):
    __link__: Link
    __replaced__: frozenset[str]
    __is_own__: bool  # the other end's own files define it, not a library
    __call__ = _forwarding("__call__")

    def __init__(cls, name: str, bases: tuple[type, ...], names: dict[str, Any]) -> None:
        if "__link__" not in names:
            cls.__link__.use(cls, "subclass")

    def __getattribute__(cls, name: str) -> Any:
        if name == "__dict__":
            return _ClassDict(cls, super().__getattribute__(name))
        if name == "mro" or (is_dunder(name) and name not in ("__doc__", "__members__")):
            return super().__getattribute__(name)
        return cls.__link__.use(cls, "getattr", name)

    def __setattr__(cls, name: str, value: Any) -> None:
        cls.__link__.use(cls, "setattr", name, value)

    def __delattr__(cls, name: str) -> None:
        cls.__link__.use(cls, "delattr", name)

    __dir__ = _forwarding("dir")


class _ProxyEnum(ProxyClass):
    __iter__, __len__ = _forwarding("__iter__"), _forwarding("__len__")
    __getitem__ = _forwarding("__getitem__")


def link_of(proxy: Any) -> Link:
    link: Link = (proxy if is_class(proxy) else type(proxy)).__link__
    return link


def is_class(value: Any) -> bool:
    return type.__subclasscheck__(type, type(value))


def is_proxy(value: Any) -> bool:
    return isinstance(value if is_class(value) else type(value), ProxyClass)


def local_base(kind: type) -> Any:
    """The nearest real class, of data or of exceptions, that a stand-in derives from."""
    real = (one for one in kind.__mro__ if not isinstance(one, ProxyClass))
    return next((one for one in real if one not in (_Attributes, object)), None)


def describe_class(kind: type) -> tuple[Any, ...]:
    names = vars(kind)
    specials = tuple((name, names[name] is not None) for name in sorted(SPECIALS & names.keys()))
    has_base = issubclass(kind, (*DATA, BaseException))
    replaced = tuple(name for name in names if has_base and not is_dunder(name))
    return kind.__bases__, specials, replaced, hasattr(type(kind), "__iter__")


def new_class(
    link: Link,
    name: str,
    module: str,
    is_own: bool,
    bases: tuple[type, ...],
    specials: tuple[tuple[str, bool], ...],
    replaced: tuple[str, ...],
    is_iterable: bool,
) -> type:
    names: dict[str, Any] = {
        special: _forwarding(special) if is_defined else None
        for special, is_defined in specials
        if special in SPECIALS
    }
    inherited = [base for base in bases if isinstance(base, ProxyClass)]
    if not inherited:
        names = {"__repr__": _forwarding("__repr__")} | names
    if "__eq__" in names and "__ne__" not in names and any(issubclass(b, DATA) for b in bases):
        names["__ne__"] = _forwarding("__ne__")
    if (module, name) == ("builtins", "generator"):
        names["__class__"] = types.GeneratorType
    names |= {"__link__": link, "__module__": module, "__is_own__": is_own}
    names["__replaced__"] = frozenset(replaced).union(*(one.__replaced__ for one in inherited))
    bases = tuple(base for base in bases if base is not object)
    maker = _ProxyEnum if is_iterable else ProxyClass
    return maker(name, bases if inherited else (_Attributes, *bases), names)
