"""What a terminal sends, turned into keys: whole, in order, and never one for another."""
