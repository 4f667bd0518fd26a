"""What curators decide: verdicts, edits to clusters, and saved searches."""
