"""The statements of MyBatis, as Java and Kotlin name them. Its XML is a language."""

FAMILIES = ("java",)
