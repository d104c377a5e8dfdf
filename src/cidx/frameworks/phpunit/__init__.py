"""PHPUnit, and Pest on top of it."""

FAMILIES = ("php",)
