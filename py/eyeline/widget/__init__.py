"""The Python half of `<eyeline-scene>`. The site build and the browser's engine both make their frames here."""
