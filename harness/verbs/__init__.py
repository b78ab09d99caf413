"""The verbs, one topic a module. `Peer` and `World` inherit them."""
