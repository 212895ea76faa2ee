"""The pack editor. It is drawn from the pack’s model, so it serves every game."""
