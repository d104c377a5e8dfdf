"""ASP.NET: controllers, minimal APIs, Razor Pages and Blazor's routes."""

FAMILIES = ("csharp",)
