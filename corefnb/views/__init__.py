"""What readers see: highlighted text, plots, source code and the playground."""
