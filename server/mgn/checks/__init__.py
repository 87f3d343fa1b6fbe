"""The diagnostics: structure, time, clocks and keyframes, and their catalogue."""
