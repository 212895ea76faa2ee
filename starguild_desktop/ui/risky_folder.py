"""Noticing that the library is somewhere that SQLite is not safe."""

from pathlib import Path

from PySide6.QtCore import QStorageInfo

_NETWORK_SYSTEMS = ("nfs", "cifs", "smb", "afpfs", "webdav", "9p", "fuse.sshfs", "fuse.rclone", "fuse.gvfsd")
_SYNCED_NAMES = ("dropbox", "onedrive", "google drive", "my drive", "nextcloud", "icloud")
_SYNCED_ON_MACOS = ("CloudStorage", "Mobile Documents")


def _is_on_a_network(folder: Path) -> bool:
    if folder.drive.startswith("\\\\"):  # Windows; a mapped drive resolves to such a path too
        return True
    system = QStorageInfo(str(folder)).fileSystemType().toStdString()
    return system.casefold().startswith(_NETWORK_SYSTEMS)


def _is_synced(folder: Path) -> bool:
    return any(part.casefold().startswith(_SYNCED_NAMES) or part in _SYNCED_ON_MACOS for part in folder.parts)


def warning(folder: Path) -> str:
    """Return a warning if the folder is synced or on a network, or else an empty string.

    A synced folder is known only by its name.
    """
    folder = folder.resolve()
    if _is_on_a_network(folder):
        place = "on a network drive"
    elif _is_synced(folder):
        place = "in a synced folder"
    else:
        return ""
    return (
        f"The library is {place}, where it can be damaged while open. Keep it on this computer’s own disk, "
        "and name that place as the second folder for backups."
    )
