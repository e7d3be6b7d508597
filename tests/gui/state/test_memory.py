import threading

from inspector.gui.state.memory import free_gradually, small_pieces
from inspector.model import DOCUMENT, Block, BlockKind, Part, Run


def test_a_dropped_document_is_freed_on_another_thread(qtbot):
    threads = []

    class Text(str):
        def __del__(self):
            threads.append(threading.current_thread())

    blocks = (Block(BlockKind.PARAGRAPH, tuple(Run(Text("word")) for _ in range(runs))) for runs in (1, 2000))
    free_gradually(small_pieces([Part(DOCUMENT, "", blocks=tuple(blocks))]))
    assert not threads
    qtbot.waitUntil(lambda: len(threads) == 2001, timeout=60_000)
    assert threading.main_thread() not in threads
