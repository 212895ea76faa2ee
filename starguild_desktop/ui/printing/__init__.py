"""Sheets on paper. One layout feeds the preview, the PDF and the printer."""
