"""The routes of net/http, gin, chi, echo, gorilla/mux and Fiber."""

FAMILIES = ("go",)
