"""Requests for the board beside the text."""
