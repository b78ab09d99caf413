"""Explaining a run: its cause in words, a report, a capture, logs, a trace file, and a diff of two runs.

Nothing is imported here, so that a run pays only for the outputs that it asks for.
"""
