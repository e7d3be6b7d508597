"""Reading order, paragraphs, headings and tables: functions of a sheet."""
