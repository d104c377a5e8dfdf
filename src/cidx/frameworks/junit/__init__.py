"""JUnit and TestNG, as Maven, Gradle and sbt run them."""

FAMILIES = ("java",)
