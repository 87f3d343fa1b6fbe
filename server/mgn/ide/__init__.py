"""One editor feature a file, with plain data in and out. Lines and columns count from 0, in code points."""
