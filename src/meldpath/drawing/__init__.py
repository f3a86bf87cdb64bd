"""SVG and HTML from plain numbers and strings. Whatever text comes in stays text."""
