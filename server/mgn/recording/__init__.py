"""A whole file as matches, games and turns: edits, diagnostics, and the state at any line."""
