"""The keys of i18next, next-intl, Vue I18n and their kin."""

FAMILIES = ("javascript", "json", "html")
