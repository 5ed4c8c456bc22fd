"""The challenges on screen: the list of levels, a level in play, its brief and its result."""
