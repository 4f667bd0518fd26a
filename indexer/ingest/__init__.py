"""Merging records into papers, and storing them."""
