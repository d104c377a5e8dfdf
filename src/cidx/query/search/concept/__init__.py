"""Ranked search for questions and bug reports: query, candidates, evidence, features, weights, ranking."""
