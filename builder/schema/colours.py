"""Colours, as a designer types them."""


def hex_colour(typed: str) -> str:
    """Read a colour as CSS has it. The result is empty if it is none."""
    from PIL import ImageColor  # slow to import

    try:
        red, green, blue, *_ = ImageColor.getcolor(typed.replace(" ", ""), "RGB")  # type: ignore[misc]
    except ValueError:
        return ""
    return f"#{min(red, 255):02x}{min(green, 255):02x}{min(blue, 255):02x}"


def colour_hint(typed: str) -> str:
    """Say what to write where only a colour's code will do."""
    code = hex_colour(typed) or hex_colour(f"#{typed}")
    if code:
        return f'type this colour\'s code, with the quotes: "{code}"'
    return 'type the colour\'s code, which any colour picker shows, with the quotes: "#8a3324" is a brick red'
