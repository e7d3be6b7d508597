"""The report to hand to someone who does not have the tool: one page that needs no other file."""

from inspector.report.files import FileReport, check_page, file_report
from inspector.report.templating import render_page

__all__ = ["FileReport", "check_page", "file_report", "render_page"]
