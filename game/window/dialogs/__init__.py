"""What opens in front of the panels."""
