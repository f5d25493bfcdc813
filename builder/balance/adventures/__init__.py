"""Questions about whole adventures."""
