"""Spring MVC and WebFlux, and the annotations of Jakarta REST."""

FAMILIES = ("java", "html")
