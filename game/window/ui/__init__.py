"""Drawing and widgets that know nothing of a run."""
