"""One module for each family of nets. `catalogue` lists them."""
