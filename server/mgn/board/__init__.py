"""A state drawn as text, as plain data, or for the viewer."""
