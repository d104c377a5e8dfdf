"""Twig and Thymeleaf, whose templates read `getName()` as `name`."""

FAMILIES = ("java", "php")
