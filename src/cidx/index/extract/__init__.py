"""Bytes to records: decoding, parsing, and the worker processes that do both."""
