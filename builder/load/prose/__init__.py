"""The links, embeds and pictures in prose."""
