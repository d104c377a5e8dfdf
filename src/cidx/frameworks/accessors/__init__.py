"""Twig, Thymeleaf and MyBatis, which read `getName()` as `name`."""

FAMILIES = ("java", "php")
