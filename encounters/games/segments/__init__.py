"""The segment game: rounds of five segments, two pools and mortal wounds."""
