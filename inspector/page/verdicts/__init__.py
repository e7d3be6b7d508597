"""Judging a page: functions of its evidence."""
