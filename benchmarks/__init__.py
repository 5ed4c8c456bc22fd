"""Speed, measured beside the peers. Not part of the package."""
