"""Text that has been typed, and is not stored until its box is left."""

from PySide6.QtWidgets import QAbstractSpinBox, QApplication


def land_typing() -> None:
    """Call before the page changes, so that it lands on the document that it was typed in."""
    focused = QApplication.focusWidget()
    if isinstance(focused, QAbstractSpinBox):
        focused.interpretText()
