"""Listing and reading files: a working tree, a revision, an archive or a URL."""
