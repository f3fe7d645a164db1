"""Exact odds and the forecast, both through the rules."""
