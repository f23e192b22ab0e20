"""Geometry that knows no game.

On hexes, start with `hexes`: `hex_line` follows one line, and `hex_field` finds a whole field of view. On a table,
start with `plane` and `shapes`: `lanes`, `glimpses` and `light` are sight, and `routes` is movement. `prisms` and
`exposure` add height.
"""
