"""From HTML to PDF. WeasyPrint needs Pango, so only `typeset` imports it, and only in a worker."""
