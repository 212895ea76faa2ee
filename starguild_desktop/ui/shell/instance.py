"""One writer to a library. A second launch raises the first window, and hands it any file."""

import ctypes
import hashlib
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from starguild_desktop.errors import Refusal, StorageError


class InUse(Refusal):
    """The refusal given when another process is writing to this library."""


def _take(lock: QLockFile, folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise StorageError(f"The data folder {folder} cannot be made: {error.strerror}.") from error
    # A holder keeps the file open under the system's own lock, and Qt removes only one that is not so held.
    if lock.tryLock(0) or (lock.removeStaleLockFile() and lock.tryLock(0)):
        return
    if lock.error() == QLockFile.LockError.LockFailedError and os.access(folder, os.W_OK):
        raise InUse("Starguild Desktop has this library open. Do this in its window, or close it first.")
    raise StorageError(f"The data folder {folder} is read-only or full. Allow writing, or use --data-dir.")


@contextmanager
def sole_writer(folder: Path) -> Iterator[Callable[[], None]]:
    """Hold the library's lock, and yield a function that takes it anew.

    That function is for when the lock's file has gone with the folder.
    """
    lock = QLockFile(str(folder / "library.lock"))
    lock.setStaleLockTime(0)  # a lock is stale when its process has gone, however old it is

    def renew() -> None:
        lock.unlock()
        _take(lock, folder)

    _take(lock, folder)
    try:
        yield renew
    finally:
        lock.unlock()


def _address(folder: Path) -> str:
    return f"starguild-{hashlib.sha256(bytes(folder)).hexdigest()[:16]}"


def listen(folder: Path, parent: QObject, called: Callable[[Path | None], object]) -> QLocalServer:
    """Call only while holding the lock. This is a local pipe, open to this user alone."""
    server = QLocalServer(parent)
    server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
    QLocalServer.removeServer(_address(folder))
    server.listen(_address(folder))

    def hung_up(caller: QLocalSocket) -> None:
        given = bytes(caller.readAll().data())
        caller.deleteLater()
        called(Path(os.fsdecode(given)) if given else None)

    def answer() -> None:
        while caller := server.nextPendingConnection():
            if caller.state() == QLocalSocket.LocalSocketState.UnconnectedState:
                hung_up(caller)
            else:
                caller.disconnected.connect(partial(hung_up, caller))

    server.newConnection.connect(answer)
    return server


def call(folder: Path, file: Path | None = None) -> bool:
    """Ask the open window to come forward, and to preview importing that file. False if none answers."""
    if sys.platform == "win32":
        # Only the program just launched may take the foreground, unless it passes that right to any other.
        ctypes.windll.user32.AllowSetForegroundWindow(-1)
    socket = QLocalSocket()
    socket.connectToServer(_address(folder))
    if not socket.waitForConnected(2000):
        return False
    if file:
        socket.write(os.fsencode(file.absolute()))
        socket.waitForBytesWritten(2000)
    socket.disconnectFromServer()
    return True
