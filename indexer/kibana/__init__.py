"""What Kibana shows of a library, and loading it there."""
