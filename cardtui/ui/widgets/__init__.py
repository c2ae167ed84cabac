"""The parts of a screen. Each holds a little state and paints it."""
