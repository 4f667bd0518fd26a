"""The weekly run: fetch, classify, cluster, check, publish; and its schedule."""
