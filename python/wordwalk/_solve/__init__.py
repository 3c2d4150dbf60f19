"""The two questions: which words are on a board, and in how many ways one can be walked."""
