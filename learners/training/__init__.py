"""The one training loop, with its history, snapshots and saved files."""
