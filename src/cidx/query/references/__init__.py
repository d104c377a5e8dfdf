"""Every use of a name, each with its verdict, and the hierarchies of types and members."""
