"""From the IR to code that can stop at a decision."""
