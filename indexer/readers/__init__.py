"""Files to papers. `files.read` is the way in."""
