"""A reader for each format. Each gives a `Monster`, and leaves its sentences unread."""
