"""From the IR to code that can stop at a decision. Only `emit` and `link` know that the target is Python."""
