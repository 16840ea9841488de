"""Play from an operator's own wallet. Begin with `play`, which has the four steps of a stake."""
