"""PyMuPDF's small layout model. It says where a page's tables are, and never supplies text.

The model is barely public, so pyproject.toml bounds PyMuPDF's version, and a test covers each name used here.
"""

from __future__ import annotations

import functools
from typing import Any
from unittest import mock

import pymupdf

from inspector.model import Box


def _session(path: str, providers: list[str]) -> Any:
    """A session on one thread, as the other cores have workers of their own."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    return onnxruntime.InferenceSession(path, options, providers=providers)


@functools.cache
def _model() -> Any:
    # Importing the package loads its large model, unless one seems to be active already.
    with mock.patch.object(pymupdf, "_get_layout", print):
        from pymupdf.layout.onnx import BoxRFDGNN as network

    # Cells come from our own rules, which also know the page's lines, so the grid model stays unloaded.
    with mock.patch.multiple(network, make_session=_session, TableGridExtractorV2=lambda *_, **__: None):
        return network.BoxRFDGNN(feature_set_name="rf", imf_model_path="")


def detect_tables(page: pymupdf.Page) -> list[Box]:
    """The boxes of the tables on an upright page. There are none if the model fails on it."""
    try:
        found = _model().predict(page)
    except Exception:  # The model reads the file with code of its own, and no fault in that may cost the page.
        return []
    return [Box(*map(float, box)) for *box, name in found if name == "table"]
