"""The kinds of link that Blade's syntax itself makes."""

VIEW, COMPONENT, TRANSLATION = "view", "component", "translation"
