"""Only the migrations of `integrations`, at the path where they were released."""
