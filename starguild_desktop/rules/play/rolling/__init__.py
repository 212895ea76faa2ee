"""An action and its dice as plain values: what is offered, what was declared, and the roll that waits."""
