"""What games of single rolls share: people, a scene with turns, rolls that are due, and a ledger."""
