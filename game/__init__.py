"""All that a person touches: the command line, the window, reports and Gymnasium environments."""
