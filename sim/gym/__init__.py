"""Any Gymnasium environment, as a world. Gymnasium itself is loaded only once one is made."""
