"""xUnit, NUnit and MSTest, as dotnet test runs them."""

FAMILIES = ("csharp",)
