"""What the sentences of a stat block say. Each reader takes `monster.plain` text, and gives only what is certain."""
