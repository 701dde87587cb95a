"""What lasts between runs: automatic results, and manual marks kept apart from them."""
