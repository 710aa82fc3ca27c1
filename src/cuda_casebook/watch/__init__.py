"""Being there when the user's own command or cell fails."""
