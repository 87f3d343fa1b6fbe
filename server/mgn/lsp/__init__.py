"""The language server. It converts types and positions, and leaves the rest to `ide`."""
