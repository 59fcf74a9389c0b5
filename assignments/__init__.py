"""What students are given: each assignment's hookspecs, checks, handout and experiment."""
