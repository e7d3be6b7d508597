import gc
import threading

from inspector.gui.state.memory import GarbageCollector, free_gradually, small_pieces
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


def test_young_objects_do_not_pile_up_while_as_many_old_ones_are_freed():
    was_enabled, old, new = gc.isenabled(), [[] for _ in range(150_000)], []
    try:
        collector = GarbageCollector()
        while old:
            new += [[] for _ in range(10_000)]
            del old[-15_000:]
            collector.collect()
        assert len(gc.get_objects(0)) < 10_000
    finally:
        gc.unfreeze()
        if was_enabled:
            gc.enable()
