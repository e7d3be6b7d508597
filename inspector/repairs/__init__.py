"""Writes a copy of a document with its findings mended, and proves the copy before it is kept."""

from inspector.repairs.repair import Repair
from inspector.repairs.repairers import copy_name, mendable_findings
from inspector.repairs.results import Change, RepairedCopy, RepairError

__all__ = ["Change", "Repair", "RepairError", "RepairedCopy", "copy_name", "mendable_findings"]
