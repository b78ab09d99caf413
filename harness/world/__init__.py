"""World and Peer, the objects that a test holds."""
