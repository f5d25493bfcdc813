"""From the files in rules/ to chapters, in order."""
