"""A general model behind a loopback relay, on tasks that their own sites judge."""
