"""Installed dependencies: reading them safely and lazily, and the cache of their facts that all projects share."""
