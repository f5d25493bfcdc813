{name: Lame, recovery: A week in bed.}
