"""The PP-OCR models in rapidocr's wheel, run directly. This avoids rapidocr's downloads and its slow import."""

from __future__ import annotations

import functools
import importlib.util
import threading
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from inspector.model import DocumentReadError
from inspector.ocr.engines.onnx_format import INPUT
from inspector.ocr.engines.quantisation import quantised
from inspector.ocr.results import Grey

LOADING_LOCK = threading.Lock()


def model(task: str) -> Any:
    """The session of the model that detects (`det`) or recognises (`rec`). Threads share it."""
    with LOADING_LOCK:
        return _session(task)


@functools.cache
def _session(task: str) -> Any:
    spec = importlib.util.find_spec("rapidocr")
    paths = sorted(Path(spec.origin).parent.glob(f"models/PP-OCR*_{task}_*.onnx")) if spec and spec.origin else []
    if not paths:
        raise DocumentReadError("The OCR models are missing.", "Install the rapidocr package again.")
    return session(quantised(paths[-1].read_bytes()))


def session(model: bytes) -> Any:
    import onnxruntime

    settings = onnxruntime.SessionOptions()
    # Pages are spread over processes and lines over threads, so more threads would only compete.
    settings.intra_op_num_threads = settings.inter_op_num_threads = 1
    # Every picture has another size, so an arena would only grow.
    settings.enable_cpu_mem_arena = False
    return onnxruntime.InferenceSession(model, settings, providers=["CPUExecutionProvider"])


def run(task: str, picture: Grey) -> NDArray[np.float32]:
    scaled = picture.astype(np.float32) / 127.5 - 1
    result: NDArray[np.float32] = model(task).run(None, {INPUT: np.repeat(scaled[None, None], 3, axis=1)})[0][0]
    return result
