"""The value and policy network: its weights, and inference. It knows no tree."""
