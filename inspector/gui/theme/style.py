"""The palette, the fonts and the style rules."""

from __future__ import annotations

import functools

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

from inspector.gui.theme.icons import refresh_icons
from inspector.gui.theme.scheme import DARK, LIGHT, Colours, colours

APPEARANCES = "System", "Light", "Dark"
# Some desktops default to 9 points, which is small for reading.
_SMALLEST_POINTS = 10.0

_RULES = """
QMenuBar {{ background: {c.chrome}; border: 0; padding: 2px 4px 0; }}
QMenuBar::item {{ padding: 4px 9px; border-radius: 4px; }}
QMenuBar::item:selected, QToolButton:hover, QPushButton:hover {{ background: {c.canvas}; }}
QMenu {{ background: {c.base}; border: 1px solid {c.line}; padding: 4px; }}
QMenu::item {{ padding: 5px 20px 5px 12px; border-radius: 4px; }}
QMenu::item:selected {{ background: {c.accent.background}; }}
QMenu::separator {{ background: {c.line}; height: 1px; margin: 4px 8px; }}
QToolBar {{ border: 0; border-bottom: 1px solid {c.line}; padding: 2px 8px 5px; spacing: 6px; }}
QToolButton {{ border: 1px solid transparent; border-radius: 6px; padding: 4px 5px; }}
QToolButton::menu-indicator {{ image: none; }}
QLineEdit QToolButton {{ padding: 0; }}
QPushButton, QLineEdit {{ background: {c.base}; border: 1px solid {c.line}; border-radius: 6px; padding: 5px 6px; }}
QPushButton {{ padding: 6px 16px; }}
QComboBox, QSpinBox {{ background: {c.base}; min-height: 24px; }}
#bar QPushButton, #bar QLineEdit {{ padding: 3px 8px; }}
QPushButton:focus, QToolButton:focus, QLineEdit:focus {{ border-color: {c.accent.foreground}; outline: 0; }}
QPushButton[primary=true] {{ background: {c.button}; border-color: {c.button}; color: white; font-weight: 600; }}
QPushButton[primary=true]:hover {{ border-color: {c.text}; }}
QPushButton[primary=true]:focus {{ border: 3px solid {c.text}; padding: 4px 14px; }}
QPushButton[primary=true]:disabled {{ background: {c.line}; border-color: {c.line}; color: {c.muted.foreground}; }}
QTabWidget::pane {{ border: 0; border-top: 1px solid {c.line}; }}
QTabBar::tab {{ color: {c.muted.foreground}; height: 32px; margin: 0 6px 0 12px; padding: 0 3px; font-weight: 500;
    border: 0; border-bottom: 2px solid transparent; }}
QTabBar::tab:selected {{ color: {c.text}; border-color: {c.accent.foreground}; }}
QTabBar::tab:selected:focus {{ background: {c.accent.background}; }}
QTabWidget#documents::pane {{ border: 0; }}
QTabBar#documents::tab {{ height: 28px; margin: 0; padding: 0 4px 0 14px; border-right: 1px solid {c.line};
    border-bottom-color: transparent; }}
QTabBar#documents::tab:selected {{ background: {c.base}; border-bottom-color: {c.accent.foreground}; }}
QTabBar#documents::tab:selected:focus {{ background: {c.accent.background}; }}
QTabBar QToolButton {{ background: {c.chrome}; padding: 0; }}
QSplitter::handle {{ background: {c.line}; }}
QStatusBar {{ border-top: 1px solid {c.line}; color: {c.muted.foreground}; }}
QStatusBar::item {{ border: 0; }}
QHeaderView::section {{ background: {c.base}; color: {c.muted.foreground}; border: 0; border-bottom: 1px solid {c.line};
    padding: 4px; }}
QProgressBar {{ background: {c.line}; border: 0; border-radius: 3px; max-height: 6px; }}
QProgressBar::chunk {{ background: {c.button}; border-radius: 3px; }}
QScrollBar {{ background: {c.base}; }}
QScrollBar:vertical {{ width: 12px; }}
QScrollBar:horizontal {{ height: 12px; }}
QScrollBar::handle {{ background: {c.line}; border-radius: 3px; margin: 3px; }}
QScrollBar::handle:vertical {{ min-height: 30px; }}
QScrollBar::handle:horizontal {{ min-width: 30px; }}
QScrollBar::handle:hover {{ background: {c.muted.foreground}; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
#padded {{ background: {c.base}; border: 0; padding-top: 5px; }}
#target {{ border: 2px dashed {c.line}; border-radius: 12px; background: {c.chrome}; }}
#bar {{ border-bottom: 1px solid {c.line}; }}
"""


@functools.cache
def font(scale: float = 1.0, *, bold: bool = False, mono: bool = False) -> QFont:
    """The window's font, scaled. The result is shared, so copy it before changing it."""
    result = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
    points = max(result.pointSizeF(), _SMALLEST_POINTS)
    if mono:
        result = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        result.setStyleHint(QFont.StyleHint.Monospace)
    elif QFontDatabase.hasFamily("Inter"):
        result.setFamily("Inter")
    result.setPointSizeF(points * scale)
    result.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return result


def _palette(scheme: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(scheme.chrome), QColor(scheme.chrome))
    texts = role.Text, role.WindowText, role.ButtonText, role.HighlightedText, role.ToolTipText
    for colour, roles in (
        (scheme.text, texts),
        (scheme.base, (role.Base, role.ToolTipBase)),
        (scheme.chrome, (role.AlternateBase,)),
        (scheme.muted.foreground, (role.PlaceholderText,)),
        (scheme.selection, (role.Highlight,)),
        (scheme.accent.foreground, (role.Link, role.Accent)),
        (scheme.line, (role.Mid,)),
    ):
        for one in roles:
            palette.setColor(one, QColor(colour))
    faded = QColor(scheme.muted.foreground)
    faded.setAlphaF(0.6)
    for one in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, one, faded)
    return palette


def _scheme(appearance: str) -> Colours:
    system_is_dark = QApplication.styleHints().colorScheme() is Qt.ColorScheme.Dark
    return DARK if appearance == "Dark" or (appearance == "System" and system_is_dark) else LIGHT


def prepare(appearance: str) -> None:
    """Set the application's style, palette and font, before a window is built."""
    QApplication.setStyle("Fusion")
    QApplication.setFont(font())
    colours.cache_clear()
    QApplication.setPalette(_palette(_scheme(appearance)))


def apply(appearance: str) -> None:
    """Give the prepared application and its windows one of `APPEARANCES`."""
    scheme = _scheme(appearance)
    if scheme is not colours():
        colours.cache_clear()
        QApplication.setPalette(_palette(scheme))
        refresh_icons()
    # With the rules on the application, a new tab's widgets would be styled again each time that they are nested.
    rules = _RULES.format(c=scheme)
    for window in QApplication.topLevelWidgets():
        if not window.parent() and window.styleSheet() != rules:
            window.setStyleSheet(rules)
