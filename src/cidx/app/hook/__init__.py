"""What `cidx hook` tells an agent, and when."""
