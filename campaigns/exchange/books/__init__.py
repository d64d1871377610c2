"""The exports that are for reading. All four draw on one `Book`."""
