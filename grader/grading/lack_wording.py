"""Tells a student what their code needed, and the grader did not have."""

from grader.messages import Message, Words, sentences
from grader.sandbox.failures import Lack, LackKind


def held_for(code: Words, lack: Lack) -> Words:
    """`code` is a place, or a function's name."""
    said = (lack.name and _named(code, lack)) or _unnamed(code, lack.kind)
    return sentences(said, Message("Points that are lost this way wait for a member of staff."))


def _named(code: Words, lack: Lack) -> Words:
    match lack:
        case LackKind.IMPORT, name:
            return Message(
                "{code} needs to import {name}, which is not available here.", code=code, name=name
            )
        case LackKind.REMOVED, name:
            return Message(
                "{code} uses `{name}`, which worked only in older versions of the library.",
                code=code,
                name=name,
            )
        case LackKind.FILE, name:
            return Message(
                "{code} needs the file {name}, which is not there or may not be used here.",
                code=code,
                name=name,
            )
        case LackKind.VARIABLE, name:
            return Message(
                "{code} needs the environment variable {name}, which is not set here.",
                code=code,
                name=name,
            )
        case LackKind.SHELL, name:
            return Message(
                "{code} has the shell command `{name}`, which is not run here.",
                code=code,
                name=name,
            )
    return ""


def _unnamed(code: Words, kind: LackKind) -> Words:
    match kind:
        case LackKind.IMPORT:
            return Message("{code} needs a module that is not available here.", code=code)
        case LackKind.REMOVED:
            return Message(
                "{code} uses something that worked only in older versions of a library.", code=code
            )
        case LackKind.FILE | LackKind.DISK:
            return Message(
                "{code} needs a file that is not there or may not be used here.", code=code
            )
        case LackKind.VARIABLE:
            return Message("{code} needs an environment variable that is not set here.", code=code)
        case LackKind.NETWORK:
            return Message("{code} needs the network, which is not available here.", code=code)
        case LackKind.GPU:
            return Message("{code} needs a GPU, which is not available here.", code=code)
        case LackKind.PROCESS | LackKind.SHELL:
            return Message("{code} needs another process, which cannot start here.", code=code)
