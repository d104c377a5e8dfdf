"""What depends on what, estimated from names and imports for all languages at once. It ranks the repository map."""
