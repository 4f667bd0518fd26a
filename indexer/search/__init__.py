"""All that reads a generation for pages, the API and the command line. Each function takes a `View`."""
