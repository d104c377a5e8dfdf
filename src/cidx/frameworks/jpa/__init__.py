"""Jakarta Persistence, and the repositories of Spring Data."""

FAMILIES = ("java",)
