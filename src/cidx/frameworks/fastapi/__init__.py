"""FastAPI and Starlette."""

FAMILIES = ("python", "html")
