"""The party as it stands, worked out from the logs."""
