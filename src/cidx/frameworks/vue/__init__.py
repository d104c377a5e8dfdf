"""Vue, and Nuxt, which imports its functions unasked."""

FAMILIES = ("javascript",)
