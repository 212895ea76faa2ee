"""Reading a person's number from digit keys."""

from PySide6.QtGui import QKeyEvent

PAUSE = 900  # milliseconds, after which a digit starts a new number


class TypedNumber:
    """The number that digit keys spell. 0 is the tenth, and 1 then 1 is the eleventh, if there is one."""

    def __init__(self) -> None:
        self.continued = False  # whether the last digit lengthened a number
        self._first = 0
        self._at = 0

    def read(self, event: QKeyEvent, count: int) -> int | None:
        """Return the place among `count` people, from 0; or None for any other key, which ends the number."""
        first = self._first if event.timestamp() - self._at <= PAUSE else 0
        self._first = 0
        if event.text() not in tuple("0123456789"):
            return None
        digit = int(event.text())
        self.continued = first > 0 and first * 10 + digit <= count
        if self.continued:
            return first * 10 + digit - 1
        self._first = digit
        self._at = event.timestamp()
        return (digit or 10) - 1
