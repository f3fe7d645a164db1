"""The players' page and its small server."""
