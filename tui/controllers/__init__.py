"""What each screen holds and what its keys do, with no terminal. The Textual screens show these."""
