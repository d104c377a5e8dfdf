"""Making the index equal its source."""
