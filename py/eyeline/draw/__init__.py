"""Pictures and markup. Knows no rule.

Start with `markup`, which all else is written in, and `picture`, which is what a system draws. A finding points with
`marks`. `hex_map` and `tokens` draw grids, the `table_` files draw tables, and `sheet` makes a file of a picture.
"""
