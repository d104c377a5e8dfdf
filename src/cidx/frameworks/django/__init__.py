"""Django and Django REST framework."""

FAMILIES = ("python", "html")
