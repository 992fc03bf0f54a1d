"""The pages' files: kept by their content, compressed, and joined into bundles."""
