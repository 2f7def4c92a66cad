"""The search for the best clustering. It only repeats, batches and speeds up the methods."""
