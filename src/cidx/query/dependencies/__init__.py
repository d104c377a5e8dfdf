"""Questions about installed libraries themselves."""
