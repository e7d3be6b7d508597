"""Reasons of spreadsheets. Those for which a cell is not seen are in `visibility`."""

from inspector.model.reasons import Reason


class SheetText(Reason):
    """Why a block or run of a sheet has its kind or layer."""

    NAME = "sheet-name", "The text is the sheet's name."
    TITLE_ROW = "sheet-title-row", "The text stands alone in a row above the table."
    COMMENT = "cell-comment", "The text is a comment on a cell."
    PRINTED_MARGIN = "sheet-header-footer", "The text is a header or footer of the printed sheet."


class FormulaResult(Reason):
    """What is wrong with the results that a file stores for its formulas."""

    MISSING = "formula-without-result", "The file stores no result for a formula, so its cell is empty in the text."
    PLACEHOLDER = "formula-placeholder", "The file stores 0 for every formula, and asks to be calculated when opened."
