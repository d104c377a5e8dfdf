"""How text becomes the keys that the index posts, for writing and reading alike."""
