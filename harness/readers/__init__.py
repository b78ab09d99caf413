"""Reads players' files: logs, configs, mod lists and DLLs. It runs nothing."""
