"""Layout analysis: turns the text of a judged page into blocks in reading order.

`analysis.lay_out` does this for one page, and `document.last_pass.finish` revises the blocks with all pages in view.
An em is the font size of the text in question, and a rule (or ruling) is a line that is drawn on the page.
"""
