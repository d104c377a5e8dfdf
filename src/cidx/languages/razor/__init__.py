"""Razor: the views and pages of ASP.NET, and Blazor's components."""

from cidx.languages.policy import Language

LANGUAGES = (Language(name="razor", grammar="csharp", suffixes=(".cshtml", ".razor"), family="csharp"),)
