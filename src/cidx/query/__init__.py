"""The read side: questions answered from one snapshot of the index."""
