"""Everything between a file of papers and a searchable taxonomy. `indexer.library` is the way in."""
