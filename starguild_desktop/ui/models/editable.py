"""What the models that can be edited share."""

from starguild_desktop.errors import Refusal
from starguild_desktop.ui.models.roles import EDIT, Index


class Editable:
    """A model that hands an edited value on to be stored. Its rows change only when they are next shown."""

    refusal = Refusal("That cannot be changed here.")  # why `setData` last failed

    def write(self, index: Index, value: object) -> None:
        """Store the value, or refuse."""
        raise NotImplementedError

    def setData(self, index: Index, value: object, /, role: int = EDIT) -> bool:
        if not index.isValid() or role != EDIT:
            return False
        try:
            self.write(index, value)
        except Refusal as refusal:
            self.refusal = refusal
            return False
        return True
