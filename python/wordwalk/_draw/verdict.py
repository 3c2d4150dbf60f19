"""Draws a verdict: a tick or a cross, and its sentence."""

from __future__ import annotations

from .markup import panel, tag


def verdict_html(reason: str | None, message: str) -> str:
    mark = tag("b", "✗" if reason else "✓", style=f"color:{'#ef4444' if reason else '#16a34a'}")
    return panel(tag("div", mark, tag("span", message), tag("small", reason or " ")))
