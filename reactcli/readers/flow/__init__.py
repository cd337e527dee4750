"""What the formats with no fixed pages share."""
