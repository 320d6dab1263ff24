"""Hex crawls, journeys and days on the road."""
