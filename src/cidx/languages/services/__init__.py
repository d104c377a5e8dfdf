"""The lists of classes that the JVM's service loader and Spring Boot read."""

from cidx.languages.policy import Language

LANGUAGES = (Language(name="services", folders=("META-INF/services",), suffixes=(".imports",), content="config"),)
