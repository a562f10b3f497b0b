"""The recorded output of each section: where it is, how it is checked, and how it is regenerated."""
