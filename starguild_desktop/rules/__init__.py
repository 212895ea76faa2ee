"""The games as pure functions over immutable values: no Qt, SQL, files, clock or global random."""
