"""What leaves the instructor's hands: the student kit, platforms' bundles and new assignments."""
