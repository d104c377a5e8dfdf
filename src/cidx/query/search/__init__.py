"""Finding code: by text, by name, by stack trace and by meaning."""
