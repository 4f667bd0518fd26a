"""The embedded search server: install, start, stop."""
