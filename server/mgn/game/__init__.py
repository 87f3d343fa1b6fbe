"""The state of a game, what each verb does to it, and the difference between two states."""
