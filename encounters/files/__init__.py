"""Reading and writing encounters, bestiaries and campaigns."""
