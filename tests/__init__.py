import os

# As the program does, before Textual is imported. Otherwise each look at the screen would wait for a frame.
os.environ.setdefault("TEXTUAL_FPS", "1000")
