"""litgrove: a library of biology papers that sorts itself."""
