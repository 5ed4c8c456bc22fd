"""Learners and supervisors that know no world. They go by a world's coding, `sim/coding.py`."""
