"""Repairs a PDF. Implements `Repairer`."""

from inspector.repairs.pdf.proof import changed_looks, stored_content
from inspector.repairs.pdf.writer import write_copy

__all__ = ["changed_looks", "stored_content", "write_copy"]
