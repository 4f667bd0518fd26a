"""A generation in use: its models, a reader's view of it, and the sync that keeps it up to date."""
