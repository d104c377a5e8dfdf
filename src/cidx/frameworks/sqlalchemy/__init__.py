"""SQLAlchemy, with Flask-SQLAlchemy and SQLModel."""

FAMILIES = ("python",)
