"""The tools. Each has a module of its name, with `run(context, request) -> Answer`."""
