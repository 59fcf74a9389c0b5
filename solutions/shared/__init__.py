"""Mathematics that several references use."""
