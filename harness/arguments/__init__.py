"""The kinds of value that verbs and scenario fields take, and their checking and schema."""
