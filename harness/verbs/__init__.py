"""A peer's verbs, one topic a module. `Peer` inherits them."""
