"""Cards from a book's stat blocks, from our own Markdown, and from a spreadsheet's cells."""
