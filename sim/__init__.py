"""The worlds, their scenarios and their files. Nothing here learns or draws."""
