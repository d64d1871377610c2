"""The odds explorer: `forms` reads what to show, `figures` works it out and `charts` lays it out."""
