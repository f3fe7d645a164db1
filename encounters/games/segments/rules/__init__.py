"""The segment game's rules, a file for each part."""
