"""The SQLite index. All SQL is here."""
