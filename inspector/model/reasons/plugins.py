"""What went wrong with a plug-in."""

from inspector.model.reasons import Reason


class PluginFault(Reason):
    CHECK_FAILED = "plug-in-check-failed", "A plug-in's check failed on this file, and was skipped."
