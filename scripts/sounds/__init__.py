"""Makes every sound effect from arithmetic alone: no recording goes in."""
