"""Registers the server and the Agent Skill with coding agents, and takes them out again."""
