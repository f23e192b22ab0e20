"""What all rule systems share: reading files, rules and findings, steps and scenes.

Start with `rules` and `steps`, in which a system is written, and then `system` and `editor`, which it fills in. `scene`
and `verdict` are what a program sees. All input is read through `values`, and the `house` files hold house rules.
`grid` and `tabletop` have what only the systems with a grid share, and only those with none.
"""
