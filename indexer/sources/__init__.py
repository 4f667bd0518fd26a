"""PubMed and Europe PMC to papers."""
