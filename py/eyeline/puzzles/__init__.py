"""Puzzles made from a seed. Each is aimed at one mistake, and is written as a step of a lesson."""
