"""Items and inventories."""
