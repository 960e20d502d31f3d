"""Other people's players: how they are named, called, and kept in processes of their own."""
