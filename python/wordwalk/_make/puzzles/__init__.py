"""Finished puzzles: word searches and Strands, and their files."""
