"""Parsers that misbehave. This module is also a paged extractor, for files of one word a line after `PAGES`."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil

from inspector.formats.registry import Format
from inspector.model import Block, BlockKind, Limits, Page, Properties, Run, Verdict
from inspector.page.content import Overview, PageContent

FORMAT = Format(
    "words", "Words", "text/x-words", (".words",), lambda p: p.head[:5] == b"PAGES", paged=True, module=__name__
)


def hang(marker=None):
    if marker:
        Path(marker).write_text(str(os.getpid()))
    while True:
        pass


def crash():
    os.kill(os.getpid(), signal.SIGSEGV)


def vanish():
    psutil.Process().kill()


def swell():
    hoard = b"x" * 400_000_000
    time.sleep(60)
    return hoard


def swell_in_a_program():
    subprocess.run([sys.executable, "-c", "import time; hoard = b'x' * 400_000_000; time.sleep(60)"])


def hoard(kept=[]):  # noqa: B006 - it is meant to stay
    kept.append(b"x" * 230_000_000)
    time.sleep(0.2)
    return os.getpid()


def leave():
    sys.exit(7)


def unsendable():
    return lambda: None


def chatter():
    print("noise", flush=True)
    os.write(1, b"more noise")
    return "result"


def stuck():
    raise Limits().exceeded("max_page_seconds")


class Reader:
    def __init__(self, words):
        self.words = words

    def overview(self):
        return Overview(Properties(), (None,) * len(self.words))

    def read_page(self, number, prior, recognise):
        word = self.words[number - 1]
        {"hang": hang, "crash": crash, "vanish": vanish, "fail": lambda: 1 / 0, "stuck": stuck}.get(word, str)()
        block = Block(BlockKind.PARAGRAPH, (Run(f"This page says {word}."),))
        return PageContent(Page(number, verdict=Verdict.OK), (block,))


def open_pages(source, options):
    return Reader(source.path.read_text().split()[1:])
