"""Flask and Quart, with Flask-RESTful and Flask-RESTX."""

FAMILIES = ("python", "html")
