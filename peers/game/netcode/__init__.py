"""Connections, RPCs, and the replication and ownership of records."""
