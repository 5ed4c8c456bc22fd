"""Training on the grid."""
