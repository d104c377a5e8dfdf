"""What Razor's extractor writes, and its meaning reads."""

from typing import Final

MODEL, MODEL_FIELD = "Model", "__model"  # what `@model` declares, and the nameless field that has its type
IMPORTS: Final = {".razor": "_Imports.razor", ".cshtml": "_ViewImports.cshtml"}  # whose directives a folder inherits

# The kinds of `Link`. Those of tag helpers are named after their attributes, such as `asp-action`.
COMPONENT: Final = "component"
PARAMETER: Final = "parameter"  # its `value` is the component's name
PAGE: Final = "page"  # the route after `@page`, which may be empty
PARTIAL: Final = "partial"
VIEW_COMPONENT: Final = "view component"
# The `value` of each of these is what the same element gives for the one that it depends on.
DEPENDS_ON: Final = {"asp-action": "asp-controller", "asp-page-handler": "asp-page"}
HELPERS: Final = frozenset({*DEPENDS_ON, *DEPENDS_ON.values(), "asp-route"})
