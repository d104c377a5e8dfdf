"""What differs between two snapshots, and which lines that breaks."""
