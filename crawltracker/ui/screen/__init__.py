"""This package lays out the GM's screen: the header, the banner, the panes and the drawer."""
