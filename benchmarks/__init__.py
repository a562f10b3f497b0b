"""Benchmarks: `make bench`. They print Markdown, and assert nothing about time."""
