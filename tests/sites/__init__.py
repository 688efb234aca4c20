"""Small sites with realistic delays, each with a journey through it that its server judges."""
