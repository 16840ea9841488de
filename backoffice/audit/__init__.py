"""Only the migrations of `audit`, at the path where they were released."""
