"""The party, its marching order and its supplies."""
