"""The protocol for small models, whose replies a grammar holds."""
