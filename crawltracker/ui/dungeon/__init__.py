"""Rooms: moving between them, reading, editing and sharing them."""
