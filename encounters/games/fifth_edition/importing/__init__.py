"""Other people's stat blocks as bestiary entries: `formats` finds their parts, and `prose` reads their sentences."""
