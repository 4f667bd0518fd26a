"""Papers and covers to trees of clusters, named by phrases. Knows no engine."""
