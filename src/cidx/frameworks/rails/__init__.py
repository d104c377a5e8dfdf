"""Ruby on Rails."""

FAMILIES = ("ruby",)

DEFINING_CALLS = {
    **dict.fromkeys(("belongs_to", "has_one", "has_many", "has_and_belongs_to_many"), "field"),
    **{f"{scope}attr_{way}": "fields" for scope in "cm" for way in ("reader", "writer", "accessor")},
    "class_attribute": "fields",
    "scope": "class method",
}
