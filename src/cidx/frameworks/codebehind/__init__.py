"""What the build adds to a partial class of .NET: the members of its markup, and those of the MVVM Toolkit."""

FAMILIES = ("csharp",)
