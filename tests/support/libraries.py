"""Checks of where uses lead in installed libraries."""


def assert_leads(project, **expected):
    """Each marked name leads to the definition that its label is the key of, as `path:symbol`, or to none."""
    found = {}
    for marker in (each for each in project.markers if each.label in expected):
        results = project.call("find_definition", symbol=marker.name, at=marker.at)["results"]
        first = next((each for each in results[:1] if each["file_role"] == "dependency"), None)
        place = first and f"{first['path']}:{first['symbol']}"
        wanted = expected[marker.label]
        found[marker.label] = wanted if place and wanted and place.endswith(wanted) else place
    assert found == expected


def uses(project, symbol, at=""):
    results = project.everything("find_references", symbol=symbol, at=at)
    return {f"{each['path']}:{each['line']}": each["confidence"] for each in results}
