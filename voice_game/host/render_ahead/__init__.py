"""Has lines rendered before they are needed, by imagining how the evening will go on."""
