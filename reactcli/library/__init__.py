"""Ingest, the catalog and the vector index."""
