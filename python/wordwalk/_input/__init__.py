"""Checks and reads what users pass: arguments, arrays and files."""
