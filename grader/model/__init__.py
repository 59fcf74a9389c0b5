"""What every other part speaks in: results, records, errors, and how files are stored."""
