"""Boards, lexicons and rules."""
