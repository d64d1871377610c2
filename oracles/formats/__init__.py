"""Readers and writers of table files, as pure Python."""
