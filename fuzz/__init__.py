"""Feeds spoilt files to Eyeline's readers. Nothing but a SceneError may come out, and nothing small may hang."""
