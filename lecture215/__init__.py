"""Recomputes and checks a Korean lecture on nearest neighbours and kernel regression."""
