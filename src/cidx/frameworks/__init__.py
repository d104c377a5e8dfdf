"""What frameworks add to their languages: one plugin in each folder."""
