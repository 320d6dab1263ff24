"""From a map picture and one pin in each room to floors, passages and a floor plan. Start at `tracer.py`.

This package loads Pillow, NumPy and OpenCV, so it is imported only where tracing begins.
"""
