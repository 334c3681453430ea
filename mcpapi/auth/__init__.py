"""Who may use /mcp: everyone on this machine, holders of the secret URL, or of a token."""
