"""Right scripts in the styles that learners hand in. `mistakes.toml` makes wrong ones of them."""
