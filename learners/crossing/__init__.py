"""Drivers and supervisors. They see observations and nothing else of the road."""
