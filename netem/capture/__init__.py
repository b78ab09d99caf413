"""Captures of the stream's datagrams. scapy is imported only by `files` and `layers`."""

from netem.capture.reassembly import Reassembler

__all__ = ["Reassembler"]
