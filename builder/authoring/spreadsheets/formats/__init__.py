"""What a workbook's cell shows, from its value and its format code. Separators and names are those of English."""
