"""The JVM's classes, as reflection and files of settings name them."""

FAMILIES = ("java", "xml", "yaml", "properties", "services")
