"""The parts of the board. Each is a function from the state and a size to lines."""
