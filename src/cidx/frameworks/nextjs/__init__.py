"""Next.js: its routes, which are files, and `dynamic`."""

FAMILIES = ("javascript",)
