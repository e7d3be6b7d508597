"""Devices that stand in front of MuPDF's own, and change or leave out what passes."""
