"""Makes requests as the student, asking for their token when it is needed."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click

from grader.errors import GraderError
from grader.handout.public import PublicCourse
from grader.messages import Message, Words, show
from grader.student import tokens
from grader.student.client import Client, Refused


class Account:
    def __init__(self, client: Client, handout: Path, login: bool) -> None:
        self.client = client
        self.handout = handout
        given = "" if login else os.environ.get(tokens.VARIABLE, "")
        self.saved = "" if login or given else tokens.saved_token(client.server)
        self.token = given or self.saved

    def request[Answer](self, make: Callable[[str], Answer]) -> Answer:
        """Call `make` with the token. One that was typed is saved once the server takes it."""
        typed = not self.token
        self.token = _tidy(self.token or self._ask())
        try:
            answer = make(self.token)
        except Refused as refusal:
            if refusal.status != 401 or self.token != self.saved:
                raise
            _tell(Message("Your saved token no longer works."), self.client.language)
            tokens.save_token(self.client.server, "", self.handout)
            self.token = self.saved = ""
            return self.request(make)
        if typed and tokens.save_token(self.client.server, self.token, self.handout):
            saved = Message("Your token is saved on this computer, until `grader logout`.")
            _tell(saved, self.client.language)
        return answer

    def _ask(self) -> str:
        try:
            prompt = Message("Your token for {server} (it stays hidden)", server=self.client.server)
            return str(click.prompt(show(prompt, self.client.language), hide_input=True, err=True))
        except click.Abort, NotImplementedError:
            raise GraderError(
                Message(
                    "No token was given. Type it when asked, or set {variable}.",
                    variable=tokens.VARIABLE,
                )
            ) from None


def _tell(words: Words, language: str) -> None:
    click.echo(show(words, language), err=True)


def _tidy(token: str) -> str:
    """Forgive what copying from an email adds. Anything else, such as a password, is not sent."""
    if found := re.search(r"student[0-9a-f]{40}(?![0-9a-f])", token.lower()):
        return found[0]
    raise GraderError(
        Message("That is not a token. Yours is `student` and 40 more letters and digits.")
    )


@contextmanager
def open_account(public: PublicCourse, handout: Path, login: bool) -> Iterator[Account]:
    def waiting() -> None:
        again = Message("{server} does not answer yet. Trying again...", server=public.server)
        _tell(again, public.language)

    with closing(Client(public.server, public.assignment, waiting, public.language)) as client:
        yield Account(client, handout, login)
