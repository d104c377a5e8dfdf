"""WTForms and Flask-WTF."""

FAMILIES = ("python",)
