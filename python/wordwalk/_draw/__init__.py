"""The pictures, imported only when one is asked for.

They use no script, no id and nothing from the network, so they survive export and cannot disturb
each other. Tiles carry their own colours, and text takes the page's, which suits any theme.
"""
