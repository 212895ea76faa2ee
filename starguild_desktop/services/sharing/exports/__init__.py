"""The app's own files, `.starguild` and `.zip`, and the lineage of what goes out in them."""
