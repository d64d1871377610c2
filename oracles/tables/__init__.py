"""What the player's pages, the admin and `import_tables` share: editing, importing and exporting tables."""
