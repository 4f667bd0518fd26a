"""Papers and tables to files."""
