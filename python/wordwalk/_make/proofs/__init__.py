"""Proofs of the best board."""
