"""What a file in kinds/ declares: fields, their formulas, and budgets."""
